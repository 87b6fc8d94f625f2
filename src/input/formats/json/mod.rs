//! JSON and JSON Lines. `tree` finds what each value holds, `collection` cuts that into records,
//! and `record` cuts each into fields.

mod collection;
mod container;
mod document;
mod lines;
mod record;
mod tree;

pub use document::JsonDocument;
pub use lines::{read_alone, read_line};
