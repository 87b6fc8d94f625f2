//! Writing results: rows become bytes in a [`Buffer`], and bytes go to a [`Destination`].

mod board;
mod buffer;
mod column;
mod compress;
mod destination;
mod format;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod selection;
mod table;
mod text;
mod value;

pub use buffer::Buffer;
pub use column::{Column, Field, Kind};
pub use destination::{Destination, WriteError};
pub use format::Format;
pub use selection::{ColumnError, Selection};
pub use table::Table;
pub use text::Printable;
pub use value::Value;
