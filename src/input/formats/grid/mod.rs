//! Grids of nine rows, of givens or of pencil marks.

mod divide;
mod format;
mod row;

pub use self::format::{GridFormat, GridStyle};
pub use self::row::GridRow;
