//! Finding a table's header among the titles, and with it the delimiter.

use super::preamble::{Line, Preamble, is_heading};
use crate::input::board::words::{is_comment, is_decoration, is_digits};
use crate::input::plan::{Claim, Layout};
use crate::input::text::names::{numbers, same_name};
use crate::input::text::{boundary, likely_delimiter, normalize, split};
use crate::input::{ReadOptions, error::SAMPLED_RECORDS, formats::Sample};

/// How many of the last titles and comments may be the header.
const MOST_TRIED: usize = 50;

type Row = Vec<Vec<u8>>;

pub struct Table {
    pub delimiter: u8,
    /// Where the rows start.
    pub start: (usize, u64),
    pub sample: Sample,
}

impl Table {
    /// That under the title which fits its rows best as a header.
    pub fn with_header(text: &[u8], preamble: &Preamble, options: &ReadOptions) -> Option<Self> {
        let last = preamble.titles.iter().rfind(|it| !it.is_comment()).map(|it| it.start);
        let table = |line: &Line| Self::under(*line, Some(line.start) == last, text, options);
        let tables = preamble.titles.iter().rev().take(MOST_TRIED).filter_map(table);
        tables.max_by_key(|(fit, table)| (*fit, table.start)).map(|it| it.1)
    }

    /// That which starts at `first`. Its columns go by number.
    pub fn without_header(text: &[u8], first: Line, delimiter: u8) -> Self {
        let rows = rows(&text[first.start.0..], delimiter);
        let mut widths = Vec::from_iter(rows.iter().map(Vec::len));
        widths.sort_unstable();
        let mut sample =
            Sample::of_table(numbers(*widths.get(widths.len() / 2).unwrap_or(&1)), rows);
        (sample.is_numbered, sample.layout) = (true, Layout::Lines(Some(delimiter)));
        Self { delimiter, start: first.start, sample }
    }

    /// The table under `line` if that can be its header, and how well it fits.
    fn under(
        line: Line,
        is_last: bool,
        text: &[u8],
        options: &ReadOptions,
    ) -> Option<([bool; 4], Self)> {
        let header = line.content().strip_prefix(b"# ").unwrap_or(line.content());
        let is_spaced = options.columns().next().is_some() && header.trim_ascii().contains(&b' ');
        let delimiter = likely_delimiter(header).unwrap_or(if is_spaced { b' ' } else { b',' });
        let written = |it: &[u8]| String::from_utf8_lossy(it).into_owned();
        let mut columns = Vec::from_iter(split(header, delimiter).map(|it| written(&it.content())));
        let (rows, count) = (rows(&text[line.end().0..], delimiter), columns.len());
        // R leaves out the name over its row numbers.
        let is_wider = |row: &&Row| row.len() == count + 1 && !row[count].is_empty();
        let is_number = |row: &Row| row[0].len() < 20 && is_digits(&normalize(&row[0]));
        let is_known = count >= 81 || Claim::of(&columns[0]) != Claim::None;
        if is_known && rows.first().filter(is_wider).is_some_and(is_number) {
            columns.insert(0, String::new());
        }
        let names =
            Vec::from_iter(columns.iter().map(|it| normalize(it.as_bytes()).trim().to_owned()));
        let fit = fit(line, &names, &rows, is_last && delimiter != b':', options)?;
        let ending: &[u8] = if line.bytes.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let layout = Layout::Table(delimiter, [line.content(), ending].concat());
        let sample = Sample { columns, layout, ..Sample::of_table(names, rows) };
        Some((fit, Self { delimiter, start: line.end(), sample }))
    }
}

/// How well a line with these `names` fits as a header, if it does: by its columns, names, width and
/// kind. Without a known name, it must be `in_place`, and only its shape tells it from a title.
fn fit(
    line: Line,
    names: &[String],
    rows: &[Row],
    in_place: bool,
    options: &ReadOptions,
) -> Option<[bool; 4]> {
    let (text, all, is_title) = (line.text(), names.len(), !line.is_comment());
    let is_wanted = names.iter().any(|name| options.columns().any(|it| same_name(it, name)));
    let is_known =
        |name: &String| matches!(Claim::of(name), Claim::Puzzle | Claim::Marks | Claim::Solution);
    let (is_named, named) =
        (is_wanted || names.iter().any(is_known), names.iter().filter(|it| !it.is_empty()).count());
    let fits = |row: &Row| {
        row.iter().skip(all).all(Vec::is_empty)
            && names.iter().skip(row.len()).all(String::is_empty)
    };
    let is_as_wide = rows.iter().take(5).any(fits);
    let has_shape =
        named > 1 && named + 2 >= all || all == 2 && names[0].is_empty() || is_heading(&text);
    let is_first = is_title && line.start.0 == 0 && text != "Puzzles" && !text.contains(':');
    let is_header = match rows.first() {
        None => is_title && (is_named && !text.contains(": ") || all >= 81),
        _ if is_wanted => is_title || is_as_wide,
        _ if all == 1 => is_named && is_as_wide && is_first,
        Some(first) if is_named => is_as_wide || is_title && first.len() > 1,
        _ => in_place && is_as_wide && has_shape,
    };
    is_header.then_some([all > 1, is_named, is_as_wide, is_title])
}

/// The fields of the first rows.
fn rows(mut text: &[u8], delimiter: u8) -> Vec<Row> {
    let records = std::iter::from_fn(|| {
        let span = boundary::record(text, Some(delimiter), true).filter(|_| !text.is_empty())?;
        Some(&text.split_off(..span.next)?[..span.end])
    });
    let is_row = |row: &str| {
        !is_decoration(row) && (row.contains(char::from(delimiter)) || !is_comment(row))
    };
    let fields = |row| split(row, delimiter).map(|it| it.content().into_owned()).collect();
    records.filter(|row| is_row(&normalize(row))).take(SAMPLED_RECORDS).map(fields).collect()
}
