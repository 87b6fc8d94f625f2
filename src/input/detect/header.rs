//! Finding a table's header among the titles, and with it the delimiter.

use super::damaged::{first_record, is_damaged_row, is_number, is_numbered_row};
use super::head::HeadLine;
use super::lines::{Learnt, blank};
use super::opening::{Opening, is_wide_header};
use crate::input::boards::scan::{library_field, scan};
use crate::input::formats::parallel::ParallelFormat;
use crate::input::formats::table::{ChosenColumns, GridColumn, TableFormat};
use crate::input::text::fields::{DELIMITERS, RawField, likely_delimiter, split};
use crate::input::text::names::{Role, numbers, same_name};
use crate::input::text::unicode::normalize;
use crate::input::{InputFormat, Layout, ReadError, ReadOptions};

struct Header {
    delimiter: u8,
    names: Vec<String>,
    /// Where the rows under it start.
    rows: (usize, u64),
    /// Its text, unless the names are only numbers.
    text: Option<Vec<u8>>,
}

/// The table that the opening begins, if it does.
pub fn table(opening: &Opening, options: &ReadOptions) -> Result<Option<Learnt>, ReadError> {
    let is_library =
        opening.sample().is_some_and(|it| library_field(&normalize(&it.bytes)).is_some());
    if (is_library || options.format == Some(InputFormat::Line))
        && options.columns().next().is_none()
    {
        return Ok(None);
    }
    let Some(header) = written(opening, options).or_else(|| numbered(opening, options)) else {
        return Ok(None);
    };
    let Header { delimiter, names, rows, text } = header;
    let sample = opening.sample().map_or(&[][..], |sample| &sample.bytes);
    let row: Vec<RawField> = split(sample, delimiter).filter(|_| !sample.is_empty()).collect();
    let columns = ChosenColumns::choose(&names, &row, options)?;
    let mut outline =
        columns.outline(if text.is_some() || options.all_fields { &names } else { &[] });
    outline.layout =
        text.map_or(Layout::Lines(Some(delimiter)), |text| Layout::Table(delimiter, text));
    let blank = blank(&normalize(sample));
    let format =
        ParallelFormat::Table(TableFormat { delimiter, names, columns, blank, places: Vec::new() });
    Ok(Some((format, outline, rows)))
}

/// The line before the records that best fits them as a header. The later wins a tie.
fn written(opening: &Opening, options: &ReadOptions) -> Option<Header> {
    let mut lines: Vec<_> = opening.preamble.iter().collect();
    lines.retain(|(line, _)| !is_numbered_row(line, opening) && !is_damaged_row(line, opening));
    let last_title = lines.iter().rposition(|(_, is_comment)| !is_comment);
    let space = options.columns().next().map(|_| b' ');
    let mut best = None;
    for delimiter in space.into_iter().chain(DELIMITERS.into_iter().rev()) {
        let row: Option<Vec<_>> = opening.sample().map(|it| split(&it.bytes, delimiter).collect());
        for (index, (line, is_comment)) in lines.iter().enumerate() {
            let names = names(line, delimiter, row.as_deref());
            let fit = Fit {
                has_columns: names.len() > 1,
                is_named: is_named(&names, options),
                is_as_wide: row.as_ref().is_some_and(|row| is_as_wide(&names, row)),
                is_title: !is_comment,
                index,
            };
            let is_header = match &row {
                None => fit.is_title && is_bare_header(line, fit.is_named),
                Some(_) if fit.is_named && space.is_some() => fit.is_title || fit.is_as_wide,
                Some(_) if !fit.has_columns => fit.is_named && is_lone_column(line, opening),
                Some(row) if fit.is_named => fit.is_as_wide || fit.is_title && row.len() > 1,
                // Without a known name, only its place and its shape tell a header from a title.
                Some(_) => {
                    Some(index) == last_title
                        && fit.is_as_wide
                        && b",;\t|".contains(&delimiter)
                        && is_all_named(&names)
                }
            };
            if is_header && best.as_ref().is_none_or(|(best, _)| fit >= *best) {
                let ending: &[u8] = if line.next.0 - line.start.0 == line.bytes.len() + 2 {
                    b"\r\n"
                } else {
                    b"\n"
                };
                let text = Some([&line.bytes, ending].concat());
                best = Some((fit, Header { delimiter, names, rows: line.next, text }));
            }
        }
    }
    best.map(|(_, header)| header)
}

/// How well a line fits as the header, in order of weight.
#[derive(PartialEq, PartialOrd)]
struct Fit {
    has_columns: bool,
    is_named: bool,
    is_as_wide: bool,
    is_title: bool,
    index: usize,
}

fn names(line: &HeadLine, delimiter: u8, row: Option<&[RawField]>) -> Vec<String> {
    let bytes = line.bytes.strip_prefix(b"# ").unwrap_or(&line.bytes);
    let name = |field: RawField| normalize(field.text().as_bytes()).trim().to_owned();
    let mut names: Vec<_> = split(bytes, delimiter).map(name).collect();
    // R leaves out the name over its row numbers.
    if let Some([first, .., last]) = row.filter(|row| row.len() == names.len() + 1)
        && is_number(first)
        && !last.bytes.is_empty()
        && (names.len() >= 81 || Role::of(&names[0]) != Role::Unknown)
    {
        names.insert(0, String::new());
    }
    names
}

fn is_named(names: &[String], options: &ReadOptions) -> bool {
    let is_wanted = |name| options.columns().any(|wanted| same_name(wanted, name));
    let is_known = |name| matches!(Role::of(name), Role::Puzzle | Role::Marks | Role::Solution);
    names.iter().any(|name| is_known(name) || is_wanted(name))
}

/// Whether they have as many fields, give or take empty ones at the end.
fn is_as_wide(names: &[String], row: &[RawField]) -> bool {
    names.iter().skip(row.len()).all(String::is_empty)
        && row.iter().skip(names.len()).all(|field| field.bytes.is_empty())
}

/// Whether there are names enough for a header, rather than a title padded with separators.
fn is_all_named(names: &[String]) -> bool {
    let named = names.iter().filter(|name| !name.is_empty()).count();
    named > 1 && named + 2 >= names.len() || named == 1 && names.len() == 2 && names[0].is_empty()
}

/// Whether a line with no record under it is a header, and not a remark such as `Puzzle: none`.
fn is_bare_header(line: &HeadLine, is_named: bool) -> bool {
    let text = normalize(&line.bytes);
    is_named && !text.contains(": ") || is_wide_header(&text)
}

/// Whether a line heads a column of bare puzzles, rather than being the title of a list.
fn is_lone_column(line: &HeadLine, opening: &Opening) -> bool {
    let is_bare = opening.sample().is_some_and(|it| likely_delimiter(&it.bytes).is_none());
    let is_title = line.bytes.starts_with(b"#") || line.bytes.ends_with(b"Puzzles");
    line.start.0 == 0 && is_bare && !is_title && !line.bytes.contains(&b':')
}

/// Numbers for the columns of a table without a header, where reading it as lines would not do.
fn numbered(opening: &Opening, options: &ReadOptions) -> Option<Header> {
    let sample = opening.sample()?;
    let is_asked = options.columns().next().is_some() || options.format == Some(InputFormat::Csv);
    let delimiter = likely_delimiter(&sample.bytes).or(is_asked.then_some(b' '))?;
    let row: Vec<_> = split(&sample.bytes, delimiter).collect();
    let grids = (0..row.len()).filter(|&at| GridColumn::One(at).read(&row).is_ok()).count();
    let found = scan(&normalize(&sample.bytes)).filter(|found| found.puzzle.is_ok());
    let is_paired = grids > 1 && found.as_ref().is_some_and(|it| it.label.is_some());
    let lost = opening.titles().find(|title| is_numbered_row(title, opening));
    let is_table = is_asked || is_paired || grids > 0 && (found.is_none() || lost.is_some());
    let names = numbers(row.len());
    let rows = lost.map(|line| line.start).into_iter().chain(first_record(opening)).min()?;
    is_table.then_some(Header { delimiter, names, rows, text: None })
}
