//! Finding a table's header among the titles, and with it the delimiter.

use super::preamble::{Line, Preamble, is_heading};
use crate::input::board::words::{is_comment, is_decoration, is_digits};
use crate::input::plan::{Layout, Named, Plan};
use crate::input::text::{boundary, likely_delimiter, names::same_name, normalize, split};
use crate::input::{SAMPLED_RECORDS, formats::Sample};

/// How many of the last titles and comments may be the header.
const MOST_TRIED: usize = 50;

type Fields = Vec<Vec<u8>>;
/// Whether a header has several columns, a known name and the width of the rows, and is no comment.
type Fit = [bool; 4];

/// The plan for a table, and its first rows.
pub type TableStart = (Plan, Sample);

/// The table under the title that fits its rows best as a header.
pub fn with_header(text: &[u8], preamble: &Preamble, base: &Plan) -> Option<TableStart> {
    let last = preamble.titles.iter().rfind(|it| !it.is_comment()).map(|it| it.start);
    let table = |line: &Line| under(*line, Some(line.start) == last, text, base);
    let tables = preamble.titles.iter().rev().take(MOST_TRIED).filter_map(table);
    tables.max_by_key(|(fit, table)| (*fit, table.0.start)).map(|it| it.1)
}

/// The table whose rows start at `first`. Its columns go by number.
pub fn without_header(text: &[u8], first: Line, delimiter: u8, base: &Plan) -> TableStart {
    let rows = rows(&text[first.start.0..], delimiter);
    let mut widths = Vec::from_iter(rows.iter().map(Vec::len));
    widths.sort_unstable();
    let names = (1..=*widths.get(widths.len() / 2).unwrap_or(&1)).map(|it| it.to_string());
    let layout = Layout::Lines(Some(delimiter));
    let sample = Sample { layout, ..Sample::of_table(names.collect(), rows) };
    (Plan { delimiter: Some(delimiter), start: first.start, ..base.clone() }, sample)
}

/// The table under `line` if that can be its header, and how well it fits.
fn under(line: Line, is_last: bool, text: &[u8], base: &Plan) -> Option<(Fit, TableStart)> {
    let header = line.content().strip_prefix(b"# ").unwrap_or(line.content());
    let is_spaced = base.options.columns().next().is_some() && header.trim_ascii().contains(&b' ');
    let delimiter = likely_delimiter(header).unwrap_or(if is_spaced { b' ' } else { b',' });
    let written = |it: &[u8]| String::from_utf8_lossy(it).into_owned();
    let mut columns = Vec::from_iter(split(header, delimiter).map(|it| written(&it.content())));
    let (rows, count) = (rows(&text[line.end().0..], delimiter), columns.len());
    // R leaves out the name over its row numbers.
    let is_wider = |row: &&Fields| row.len() == count + 1 && !row[count].is_empty();
    let is_number = |row: &Fields| row[0].len() < 20 && is_digits(&normalize(&row[0]));
    let is_known = count >= 81 || Named::of(&columns[0]) != Named::None;
    if is_known && rows.first().filter(is_wider).is_some_and(is_number) {
        columns.insert(0, String::new());
    }
    let names = Vec::from_iter(columns.iter().map(|it| normalize(it.as_bytes()).trim().to_owned()));
    let fit = fit(line, &names, &rows, is_last && delimiter != b':', base)?;
    let ending: &[u8] = if line.bytes.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
    let layout = Layout::Table(delimiter, [line.content(), ending].concat());
    let sample = Sample { columns, layout, ..Sample::of_table(names, rows) };
    Some((fit, (Plan { delimiter: Some(delimiter), start: line.end(), ..base.clone() }, sample)))
}

/// How well a line with these `names` fits as a header, if it does. Without a known name, it must
/// be `in_place`, and only its shape tells it from a title.
fn fit(line: Line, names: &[String], rows: &[Fields], in_place: bool, base: &Plan) -> Option<Fit> {
    let (text, all, is_title) = (line.text(), names.len(), !line.is_comment());
    let is_wanted = names.iter().any(|name| base.options.columns().any(|it| same_name(it, name)));
    let is_known = |claim| matches!(claim, Named::Puzzle | Named::Marks | Named::Solution);
    let is_named = is_wanted || names.iter().any(|name| is_known(Named::of(name)));
    let named = names.iter().filter(|name| !name.is_empty()).count();
    let has_all = |row: &Fields| names.iter().skip(row.len()).all(String::is_empty);
    let fits = |row: &Fields| has_all(row) && row.iter().skip(all).all(Vec::is_empty);
    let is_as_wide = rows.iter().take(5).any(fits);
    let has_shape = named > 1 && named + 2 >= all || all == 2 && names[0].is_empty();
    let is_first = is_title && line.start.0 == 0 && text != "Puzzles" && !text.contains(':');
    let is_header = match rows.first() {
        None => is_title && (is_named && !text.contains(": ") || all >= 81),
        _ if is_wanted => is_title || is_as_wide,
        _ if all == 1 => is_named && is_as_wide && is_first,
        Some(first) if is_named => is_as_wide || is_title && first.len() > 1,
        _ => in_place && is_as_wide && (has_shape || is_heading(&text)),
    };
    is_header.then_some([all > 1, is_named, is_as_wide, is_title])
}

/// The fields of the first rows.
fn rows(text: &[u8], delimiter: u8) -> Vec<Fields> {
    let records = boundary::rows(text, Some(delimiter), true).map(|row| row.content);
    let mark = char::from(delimiter);
    let is_aside = |it: &str| is_decoration(it) || is_comment(it) && !it.contains(mark);
    let fields = |row| split(row, delimiter).map(|it| it.content().into_owned()).collect();
    records.filter(|row| !is_aside(&normalize(row))).take(SAMPLED_RECORDS).map(fields).collect()
}
