//! Characters, record boundaries, fields, names and JSON values. Nothing here knows of Sudoku.

pub mod boundary;
pub mod fields;
pub mod json;
pub mod names;
pub mod unicode;
