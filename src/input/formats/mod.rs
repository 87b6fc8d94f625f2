//! Cutting bytes into records and fields, as a plan says. What those mean is left to `record`.

mod alone;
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
mod typed;
mod xml;

pub use alone::parse_puzzle;
use by_line::ByLine;
#[cfg(feature = "io")]
pub use cutter::{Cut, Cutter, Fill, text_cutter};
pub use grids::Grids;
pub use sample::Sample;
pub use text_line::{MOST_NUMBERED_TITLES, TextLine, puzzle_outside};

use super::InputFormat::{Candidates, Grid, Json, Xml};
use super::{Edge, Plan, Result, record::Filer, text::boundary::count_lines};

/// Some text, with its first line and what follows it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a [u8],
    pub line: u64,
    pub edge: Edge,
}

impl<'a> Passage<'a> {
    /// That from the first record of an input's `text` on.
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
pub trait Format: Send {
    /// Adds what records it can, and tells how many bytes it used. At the end, that must be all.
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize>;

    /// The bytes and the lines of some first records that another thread can parse, and its parser.
    fn split_off(&self, _: Passage, _: &Filer) -> Option<(usize, u64, Box<dyn Format>)> {
        None
    }

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}

pub fn format_of(plan: &Plan) -> Box<dyn Format> {
    match plan.format {
        _ if plan.is_size_open => Box::new(alone::Typed),
        Grid | Candidates => Box::new(Grids::new(plan)),
        Json => Box::new(json::JsonDocument::default()),
        Xml => Box::new(xml::OpenSudoku::default()),
        _ => Box::new(ByLine::default()),
    }
}
