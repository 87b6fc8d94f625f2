//! Characters, record boundaries, fields, names and JSON values. Nothing here knows of Sudoku.

pub mod boundary;
mod fields;
pub mod json;
pub mod names;
mod unicode;

pub use fields::{RawField, likely_delimiter, split};
pub use unicode::{BYTE_ORDER_MARK, normalize};

/// Where `part` stands in `whole`, if it is a slice of that.
pub fn range_in(whole: &[u8], part: &[u8]) -> Option<std::ops::Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|range| range.end <= whole.len())
}

/// Where a slice of `whole` starts.
pub fn offset_in(whole: impl AsRef<[u8]>, part: impl AsRef<[u8]>) -> usize {
    range_in(whole.as_ref(), part.as_ref()).unwrap_or_default().start
}
