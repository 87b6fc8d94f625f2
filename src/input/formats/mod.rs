//! The list of the formats. Each only cuts bytes into records and fields, as a plan says, and
//! leaves their meaning to `record`.
//!
//! A new format takes a file of its own, a variant of [`InputFormat`], and one of these:
//!
//! - A binary format, after the model of `numpy`, has a row in [`BINARY_FORMATS`].
//! - A document of text, after the model of `xml.rs`, is named in [`InputFormat::is_document`],
//!   [`InputFormat::of_document`] and [`parser_for`].

mod alone;
#[cfg(feature = "io")]
mod binary;
mod by_line;
#[cfg(feature = "io")]
mod cutter;
mod grids;
mod json;
mod lines;
#[cfg(feature = "io")]
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;
mod sample;
mod stencil;
mod table;
mod text_line;
mod xml;

use std::str::FromStr;

pub use alone::parse_puzzle;
use by_line::ByLine;
pub use grids::Grids;
pub use sample::Sample;
pub use text_line::{MOST_NUMBERED_TITLES, TextLine, puzzle_outside};
#[cfg(feature = "io")]
pub use {binary::*, cutter::*};

use self::InputFormat::*;
use super::{Edge, Plan, Result, record::Filer, text::boundary::count_lines};
use crate::named::named_enum;

named_enum! {
    /// A family of formats. Each has many dialects, which are always told from the content.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub enum InputFormat {
        /// One puzzle a line, with any text around it.
        #[default]
        Line = "line" | "lines" | "golf" | "serate" | "iss",
        /// A table with a header.
        Csv = "csv" | "tsv" | "table",
        /// Nine rows a puzzle.
        Grid = "grid" | "pretty",
        /// Nine rows of pencil marks a puzzle.
        Candidates = "candidates",
        /// JSON or JSON Lines.
        Json = "json",
        /// A value of JSON on each line. Either name reads both.
        JsonLines = "jsonl",
        /// OpenSudoku XML.
        Xml = "xml",
        /// Apache Parquet.
        Parquet = "parquet",
        /// NumPy arrays.
        Npy = "npy" | "npz",
    }
}

/// Also takes the names of the output formats, so that what `-f` wrote can be named alike.
impl FromStr for InputFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(name).ok_or_else(|| format!("expected one of {}", Self::names()))
    }
}

impl InputFormat {
    /// Whether it is a text whose records name their own fields.
    pub(super) fn is_document(self) -> bool {
        matches!(self, Json | JsonLines | Xml)
    }

    /// Whether a field may stand within a column, and be named by a path such as `doc.level`.
    pub(super) fn has_paths(self) -> bool {
        self.is_document() || self == Parquet
    }

    /// The kind of document that a text may be by its `start`, and whether no other starts so.
    pub(super) fn of_document(start: &str) -> Option<(Self, bool)> {
        let label = start.split_once(']').unwrap_or_default().0.trim_start_matches('[');
        let is_label = !label.is_empty() && !label.contains([',', '"', '\'', '[', '{', ' ', '\n']);
        let mut symbols = start.chars().filter(|symbol| !symbol.is_whitespace());
        match (symbols.next()?, symbols.next()) {
            ('<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => Some((Xml, true)),
            ('{', Some('"' | '\'' | '}')) | ('[', Some('{' | ']')) => Some((Json, true)),
            ('[', Some('"')) => Some((Json, start.split('"').nth(1)?.len() > 25)),
            ('[', _) if is_label => None,
            ('{' | '[', _) => Some((Json, false)),
            _ => None,
        }
    }
}

/// The parser for the text that `plan` describes.
pub fn parser_for(plan: &Plan) -> Box<dyn Parser> {
    match plan.format {
        _ if plan.is_size_open => Box::new(alone::OneRecord),
        Grid | Candidates => Box::new(Grids::new(plan)),
        Json => Box::new(json::JsonDocument::default()),
        Xml => Box::new(xml::OpenSudoku::default()),
        _ => Box::new(ByLine::default()),
    }
}

/// The fifth byte of Parquet starts a page's header, or the footer of a file without pages.
#[cfg(feature = "io")]
pub const BINARY_FORMATS: &[BinaryFormat] = &[
    BinaryFormat { format: Parquet, title: "Parquet", magic: b"PAR1\x15", open: parquet::open },
    BinaryFormat { format: Npy, title: "NumPy", magic: b"\x93NUMP", open: numpy::open },
];

#[cfg(all(feature = "io", not(feature = "parquet")))]
mod parquet {
    use crate::input::{Contents, ReadError, ReadOptions};

    pub fn open(_: Contents, _: &ReadOptions, _: super::Decide) -> super::Opened {
        Err(ReadError::unsupported(crate::stored::NO_PARQUET))
    }
}

/// Some text, with its first line and what follows it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a [u8],
    pub line: u64,
    pub edge: Edge,
}

impl<'a> Passage<'a> {
    /// An input's `text` from its first record on.
    pub fn of(text: &'a [u8], plan: &Plan, edge: Edge) -> Self {
        Self { text: &text[plan.start.0..], line: plan.start.1, edge }
    }

    /// What turns rising offsets into line numbers.
    pub fn lines(self) -> impl FnMut(usize) -> u64 {
        let (mut last, mut line) = (0, self.line);
        move |offset| {
            line += count_lines(&self.text[last..offset.max(last)]);
            last = offset.max(last);
            line
        }
    }
}

/// A format of text, with all that it must remember of the text so far.
pub trait Parser: Send {
    /// Adds what records it can, and tells how many bytes it used. At the end, that must be all.
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize>;

    /// The bytes and the lines of some first records that another thread can parse, and its parser.
    fn split_off(&self, _: Passage, _: &Filer) -> Option<(usize, u64, Box<dyn Parser>)> {
        None
    }

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}
