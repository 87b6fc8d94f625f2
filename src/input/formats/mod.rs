//! A parser for each family of formats.

mod fast;
pub mod grid;
pub mod json;
pub mod lines;
mod single;
pub mod table;
pub mod xml;

#[cfg(feature = "parquet")]
pub(super) use single::parse_bytes;
pub use single::{parse_prediction, parse_puzzle};

use self::fast::Shortcut;
use super::text::boundary;
use super::{ReadError, Records};

/// What is known of an input's records once its first is found.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub has_solutions: bool,
    pub has_marks: bool,
    pub columns: Vec<String>,
}

/// A format that can be cut between any two records, and parsed in parallel.
pub enum Layout {
    Lines(lines::Lines),
    Table(table::Table),
    JsonLines(json::Keys),
}

impl Layout {
    /// The delimiter after which a quote may carry a record over several lines.
    pub fn delimiter(&self) -> Option<u8> {
        match self {
            Self::Lines(lines) => lines.delimiter.filter(|&delimiter| delimiter != b' '),
            Self::Table(table) => Some(table.delimiter),
            Self::JsonLines(_) => None,
        }
    }

    fn shortcut(&self) -> Option<Shortcut> {
        match self {
            Self::Lines(lines) => lines.shortcut(),
            Self::Table(table) => table.shortcut(),
            Self::JsonLines(_) => None,
        }
    }

    /// Adds the records of `text`, which is whole records from `line` on.
    pub fn parse(&self, mut text: &[u8], mut line: u64, records: &mut Records) {
        let (shortcut, delimiter) = (self.shortcut(), self.delimiter());
        let (mut fields, mut found) = (Vec::new(), Vec::new());
        loop {
            if let Some(shortcut) = shortcut {
                (text, line) = shortcut.parse(text, line, records);
            }
            let empty_lines = text.iter().take_while(|&&byte| byte == b'\n').count();
            (text, line) = (&text[empty_lines..], line + empty_lines as u64);
            let span = boundary::record(text, delimiter, true).filter(|_| !text.is_empty());
            let Some(span) = span else { return };
            let record = &text[..span.end];
            match self {
                Self::Lines(lines) => lines.parse(record, span, line, records),
                Self::Table(table) => table.parse(record, span, line, &mut fields, records),
                Self::JsonLines(keys) => keys.parse_line(record, line, &mut found, records),
            }
            (text, line) = (&text[span.next..], line + span.lines);
        }
    }
}

/// A format in which a record depends on what came before, so that it is parsed serially.
pub trait Document: Send {
    /// Parses what it can of `text`, which starts on `line`, and tells how many bytes that was.
    /// `at_end` says that the input ends with the text, all of which must then be used.
    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError>;

    /// What the first record showed.
    fn schema(&self) -> Schema;

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}

/// Turns rising offsets in a text into line numbers.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a [u8], line: u64) -> Self {
        Self { text, offset: 0, line }
    }

    fn line_at(&mut self, offset: usize) -> u64 {
        self.line += boundary::count_lines(&self.text[self.offset..offset]);
        self.offset = offset;
        self.line
    }
}

/// `text` without a last CR that may be half of a CRLF, which must not be counted twice.
fn without_split_ending(text: &[u8], at_end: bool) -> &[u8] {
    text.strip_suffix(b"\r").filter(|_| !at_end).unwrap_or(text)
}
