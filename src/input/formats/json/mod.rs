//! JSON and JSON Lines.

mod document;
mod keys;

pub use self::document::JsonDocument;
pub use self::keys::{Keys, is_whole_value};
