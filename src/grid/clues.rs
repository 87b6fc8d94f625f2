//! Givens and pencil marks, seen alike.

use super::{Candidates, CellSet, DigitSet, Grid};

/// What a puzzle of either form gives. In pencil marks, a clue is a cell with one candidate.
///
/// It cannot be named outside the crate.
pub trait Clues: Copy {
    /// The clues.
    #[doc(hidden)]
    fn to_givens(&self) -> Grid;

    /// The pencil marks, if there are any.
    #[doc(hidden)]
    fn as_marks(&self) -> Option<&Candidates>;

    /// This puzzle with nothing known of `cells`.
    #[doc(hidden)]
    fn without(&self, cells: CellSet) -> Self;
}

impl Clues for Grid {
    #[inline]
    fn to_givens(&self) -> Grid {
        *self
    }

    #[inline]
    fn as_marks(&self) -> Option<&Candidates> {
        None
    }

    #[inline]
    fn without(&self, cells: CellSet) -> Self {
        let mut grid = *self;
        cells.iter().for_each(|cell| grid.set(cell, None));
        grid
    }
}

impl Clues for Candidates {
    fn to_givens(&self) -> Grid {
        self.givens()
    }

    fn as_marks(&self) -> Option<&Candidates> {
        Some(self)
    }

    fn without(&self, cells: CellSet) -> Self {
        let mut marks = *self;
        cells.iter().for_each(|cell| marks[cell] = DigitSet::ALL);
        marks
    }
}
