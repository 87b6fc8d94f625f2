//! Finding a table's header among the titles, and with it the delimiter.

use super::preamble::{Line, Preamble, is_heading};
use crate::input::board::words::{is_comment, is_decoration, is_digits};
use crate::input::formats::Sample;
use crate::input::options::ReadOptions;
use crate::input::plan::{Claim, Layout};
use crate::input::text::boundary;
use crate::input::text::fields::{likely_delimiter, split};
use crate::input::text::names::{numbers, same_name};
use crate::input::text::unicode::normalize;

/// How many of the last titles and comments may be the header.
const MOST_TRIED: usize = 50;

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
        let space = options.columns().next().map(|_| b' ');
        let table = |&line: &Line| {
            let bytes = line.content().strip_prefix(b"# ").unwrap_or(line.content());
            let delimiter =
                likely_delimiter(bytes).or(space.filter(|it| bytes.trim_ascii().contains(it)));
            let table = Self::under(line, bytes, delimiter.unwrap_or(b','), text);
            Some((table.fit(line, Some(line.start) == last, options)?, line.start, table))
        };
        let tables = preamble.titles.iter().rev().take(MOST_TRIED).filter_map(table);
        tables.max_by_key(|(fit, start, _)| (*fit, *start)).map(|it| it.2)
    }

    /// That which starts at `first`. Its columns go by number.
    pub fn without_header(text: &[u8], first: Line, delimiter: u8) -> Self {
        let rows = rows(&text[first.start.0..], delimiter);
        let mut widths = Vec::from_iter(rows.iter().map(Vec::len));
        widths.sort_unstable();
        let mut sample = Sample::of_table(numbers(*widths.get(widths.len() / 2).unwrap_or(&1)));
        rows.into_iter().for_each(|row| sample.push_row(row));
        (sample.has_names, sample.layout) = (false, Layout::Lines(Some(delimiter)));
        Self { delimiter, start: first.start, sample }
    }

    fn under(line: Line, header: &[u8], delimiter: u8, text: &[u8]) -> Self {
        let rows = rows(&text[line.end().0..], delimiter);
        let mut names = Vec::from_iter(
            split(header, delimiter).map(|it| normalize(&it.content()).trim().to_owned()),
        );
        // R leaves out the name over its row numbers.
        let is_numbered = |row: &Vec<Vec<u8>>| {
            row.len() == names.len() + 1
                && row[0].len() < 20
                && is_digits(&normalize(&row[0]))
                && !row[names.len()].is_empty()
        };
        if rows.first().is_some_and(is_numbered)
            && (names.len() >= 81 || Claim::of(&names[0]) != Claim::None)
        {
            names.insert(0, String::new());
        }
        let mut sample = Sample::of_table(names);
        let written = Vec::from_iter(
            split(header, delimiter).map(|it| String::from_utf8_lossy(&it.content()).into_owned()),
        );
        sample.columns.splice(sample.names.len() - written.len().., written);
        sample.widths = rows
            .iter()
            .map(|row| {
                [row.iter().rposition(|it| !it.is_empty()).map_or(0, |at| at + 1), row.len()]
            })
            .collect();
        rows.into_iter().for_each(|row| sample.push_row(row));
        let ending: &[u8] = if line.bytes.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
        sample.layout = Layout::Table(delimiter, [line.content(), ending].concat());
        Self { delimiter, start: line.end(), sample }
    }

    /// How well `line` fits as its header, if it does: by its columns, names, width and kind.
    fn fit(&self, line: Line, is_last: bool, options: &ReadOptions) -> Option<[bool; 4]> {
        let (Sample { names, widths, .. }, text) = (&self.sample, line.text());
        let is_wanted = names.iter().any(|name| options.columns().any(|it| same_name(it, name)));
        let is_named = is_wanted
            || names
                .iter()
                .any(|it| matches!(Claim::of(it), Claim::Puzzle | Claim::Marks | Claim::Solution));
        let named = names.iter().filter(|name| !name.is_empty()).count();
        let needed = names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        let is_as_wide =
            widths.iter().take(5).any(|&[filled, all]| filled <= names.len() && all >= needed);
        let is_title = !is_comment(&text);
        let is_header = match names.len() {
            _ if widths.is_empty() => {
                is_title && (is_named && !text.contains(": ") || names.len() >= 81)
            }
            _ if is_wanted => is_title || is_as_wide,
            1 => {
                is_named
                    && is_as_wide
                    && line.start.0 == 0
                    && is_title
                    && text != "Puzzles"
                    && !text.contains(':')
            }
            _ if is_named => is_as_wide || is_title && widths[0][1] > 1,
            // Without a known name, only its place and its shape tell a header from a title.
            all => {
                is_last
                    && is_as_wide
                    && self.delimiter != b':'
                    && (named > 1 && named + 2 >= all
                        || all == 2 && names[0].is_empty()
                        || is_heading(&text))
            }
        };
        is_header.then_some([names.len() > 1, is_named, is_as_wide, is_title])
    }
}

/// The fields of the first rows.
fn rows(mut text: &[u8], delimiter: u8) -> Vec<Vec<Vec<u8>>> {
    let records = std::iter::from_fn(|| {
        let span = boundary::record(text, Some(delimiter), true).filter(|_| !text.is_empty())?;
        Some(&text.split_off(..span.next)?[..span.end])
    });
    let is_row = |row: &&[u8]| {
        !is_decoration(&normalize(row))
            && (row.contains(&delimiter) || !is_comment(&normalize(row)))
    };
    let fields = |row| split(row, delimiter).map(|it| it.content().into_owned()).collect();
    records.filter(is_row).take(crate::input::error::SAMPLED_RECORDS).map(fields).collect()
}
