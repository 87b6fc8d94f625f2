//! Cutting bytes into records and fields, as a plan says. What those mean is left to `record`.

mod alone;
mod chunk;
mod fast;
pub mod grids;
pub mod json;
mod lines;
pub mod numpy;
mod parallel;
#[cfg(feature = "parquet")]
pub mod parquet;
mod sample;
mod serial;
mod stencil;
mod table;
pub mod text_line;
mod typed;
pub mod xml;

pub use alone::{Alone, parse_puzzle};
pub use chunk::{Cutter, Fill};
pub use parallel::{ParallelCutter, parse_lines};
pub use sample::Sample;
pub use serial::{Passage, serial_cutter};
