//! What the formats share: characters, record boundaries, fields, column names and puzzles in text.

pub mod boundary;
pub mod fields;
pub mod json;
pub mod names;
pub mod scan;
pub mod spread;
pub mod unicode;
pub mod words;
