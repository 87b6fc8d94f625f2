//! Givens and pencil marks, seen alike.

use crate::grid::{Candidates, CellSet, DigitSet, Grid};
use crate::solver::Puzzle;

/// What an audit asks of a puzzle. In pencil marks, a clue is a cell with one candidate.
pub trait Board: Puzzle + Copy {
    /// The clues.
    fn to_givens(&self) -> Grid;

    /// The pencil marks, if there are any.
    fn as_marks(&self) -> Option<&Candidates>;

    /// This puzzle with nothing known of `cells`.
    fn without(&self, cells: CellSet) -> Self;
}

impl Board for Grid {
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

impl Board for Candidates {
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
