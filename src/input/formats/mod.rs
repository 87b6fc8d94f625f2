//! Cutting bytes into records and fields, as a plan says. What those mean is left to `record`.

mod alone;
mod by_line;
mod cutter;
mod grids;
mod json;
mod lines;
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
pub use cutter::{Cut, Cutter, Fill, Format, Passage, format_of, text_cutter};
pub use grids::Grids;
pub use sample::Sample;
pub use text_line::{MOST_NUMBERED_TITLES, TextLine, puzzle_outside};
