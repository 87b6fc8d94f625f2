//! Reading puzzles from files as people keep them.
//!
//! ```text
//! Source -> bytes -> detect -> Plan -> formats -> fields -> record -> Records
//!                   (once)            (text)               (board)
//! ```
//!
//! Each folder imports only from those before it in this list: `text`, `bytes`, `board`, `plan`,
//! `record`, `formats`, `detect`. Only the list of the formats, in `formats/mod.rs`, is known to
//! all. Whatever does not fit the plan is a malformed record or an error.

mod board;
#[cfg(feature = "io")]
mod bytes;
#[cfg(feature = "io")]
mod chunker;
#[cfg(feature = "io")]
mod detect;
mod error;
mod fault;
mod formats;
mod options;
mod plan;
#[cfg(feature = "io")]
mod reader;
mod record;
mod stated;
mod text;

pub(crate) use board::{counts_up, lone_board, words};
pub use board::{exact_grid, one_hot_choices, spell_cells, spell_numbers};
use error::{DEPTH_LIMIT, DOCUMENT_LIMIT, GAP_LIMIT, RECORD_LIMIT, Result, SAMPLED_RECORDS};
pub use error::{ReadError, ReadErrorKind};
pub use fault::Fault;
use fault::Flaw;
#[cfg(feature = "parquet")]
pub use formats::parquet::is_decoding;
pub use formats::{InputFormat, parse_puzzle};
pub use options::ReadOptions;
pub use plan::{Layout, Plan, Role};
pub use record::{Entry, Malformed, Records, Solution, VariantRecord};
pub use stated::{BoxShape, RuleList, VariantOptions};
use text::boundary::Edge;
pub(crate) use text::{json, names, normalize, offset_in};
#[cfg(feature = "io")]
pub use {bytes::*, chunker::*, reader::*};
