//! The board and its parts: small `Copy` types that everything else is built on.

mod any;
mod candidates;
mod cell;
mod digit;
mod digits;
mod house;
mod set;
mod symmetry;
mod transform;

pub use any::{AnyPuzzle, Puzzles};
pub use candidates::Candidates;
pub use cell::Cell;
pub use digit::Digit;
pub(crate) use digits::cell_value;
pub use digits::{Conflict, Grid, ParseGridError};
pub use house::{House, HouseKind};
pub use set::{CellSet, DigitSet, Members};
pub use symmetry::{ParseSymmetryError, Symmetry};
pub use transform::Transform;
pub(crate) use transform::{draw_lines, in_order};

/// Makes `Debug` show what `Display` does, for types whose fields would mean little to a reader.
macro_rules! debug_as_display {
    ($($Type:ty),+) => {$(
        impl std::fmt::Debug for $Type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )+};
}
pub(crate) use debug_as_display;

debug_as_display!(Candidates, Cell, Digit, Grid, House);

/// McGuire, Tugemann and Civario proved in 2012 that no puzzle with 16 clues has one solution.
pub(crate) const FEWEST_CLUES: usize = 17;
