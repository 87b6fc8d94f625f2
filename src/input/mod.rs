//! Reading puzzles from files as people keep them.

mod chunker;
mod error;
mod fault;
mod options;
mod reader;
mod records;
mod source;

pub use chunker::{Chunk, Chunker, Warning, parse_puzzle};
pub use error::{ReadError, ReadErrorKind};
pub use fault::Fault;
pub use options::{Format, Options};
pub use reader::{Reader, Record};
pub use records::{Entry, Malformed, Position, Records, Solution};
pub use source::Source;
