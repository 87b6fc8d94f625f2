//! Reading puzzles from files as people keep them.
//!
//! ```text
//! Source -> Contents -> detect -> Chunker -> Chunk -> Records
//!           bytes/      detect/   serial     parallel, formats/
//! ```
//!
//! Three rules shape the code. What is read never depends on how the bytes arrive or where chunks
//! are cut. Where a text has two readings, it gets a [`Fault`] rather than the likelier one.
//! And no board is passed over in silence: see `boards/account.rs`.

mod boards;
mod bytes;
mod carried;
mod chunk;
mod chunker;
mod detect;
mod error;
mod fault;
mod folders;
mod formats;
mod numpy;
mod options;
mod outline;
#[cfg(feature = "parquet")]
mod parquet;
mod reader;
mod records;
mod source;
mod text;
#[allow(missing_docs)]
mod variants;

pub use self::bytes::{Encoding, Zipped};
#[cfg(feature = "parquet")]
pub use self::parquet::is_decoding;
pub use chunk::Chunk;
pub use chunker::Chunker;
pub use error::{ReadError, ReadErrorKind, Warning};
pub use fault::Fault;
pub use folders::is_passed_over;
pub use formats::reply::{Extract, parse_prediction};
pub use formats::single::{parse_bytes, parse_puzzle};
pub use options::{InputFormat, ReadOptions};
pub use outline::Layout;
pub use reader::{Reader, ReaderBuilder, Record};
pub use records::{Entry, Malformed, Records, Solution, VariantRecord};
pub use source::Source;
pub use variants::{
    BoxShape, Dialect, Poll, RuleList, VariantOptions, Written, parse_board_prediction,
};
