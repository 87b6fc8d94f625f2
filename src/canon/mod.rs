//! One form for all the disguises of a puzzle.
//!
//! [`minlex`] finds the smallest, which is promised and can be shown. [`representative`] finds
//! another, several times faster, for when forms are only compared.

mod colours;
mod lines;
pub(crate) mod minlex;
mod prefix;
pub(crate) mod representative;
#[cfg(test)]
pub(crate) mod samples;
mod solved;
mod tie_break;
