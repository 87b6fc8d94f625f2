//! JSON and JSON Lines.

mod apart;
mod document;
mod found;
mod keys;
mod lesson;
mod lines;
mod pair;
mod search;
mod visitor;

pub use self::document::JsonDocument;
pub use self::keys::Keys;
pub use self::lesson::Lesson;
pub use self::lines::{is_whole_value, learn_line, parse_line};
