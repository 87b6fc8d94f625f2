//! Grids of nine rows, of givens or of pencil marks.

mod divide;
mod format;
mod pair;
mod piece;
mod style;

pub use self::format::GridFormat;
pub use self::style::GridStyle;
