//! Reading: every format, every diagnosis, and the limits.

mod accounting;
mod archives;
mod carrying;
mod collections;
mod edits;
mod forms;
mod grids;
mod json;
mod limits;
mod lines;
mod properties;
pub mod support;
mod tables;
mod xml;
