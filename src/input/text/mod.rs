//! Characters, words, record boundaries, fields, column names and JSON values.

pub mod boundary;
pub mod fields;
pub mod json;
pub mod names;
pub mod unicode;
pub mod words;
