//! Givens and pencil marks, seen alike.

use std::fmt;

use super::{Candidates, Grid, Transform};

/// One puzzle as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyPuzzle {
    /// Digits and blanks.
    Givens(Grid),
    /// The candidates of every cell.
    Marks(Candidates),
}

impl AnyPuzzle {
    /// The givens. Of pencil marks, those are the cells with one candidate.
    #[inline]
    pub fn givens(&self) -> Grid {
        match self {
            Self::Givens(grid) => *grid,
            Self::Marks(marks) => marks.givens(),
        }
    }

    /// The pencil marks, if there are any.
    #[inline]
    pub fn marks(&self) -> Option<&Candidates> {
        match self {
            Self::Givens(_) => None,
            Self::Marks(marks) => Some(marks),
        }
    }

    /// The puzzle in a disguise.
    pub(crate) fn transformed(&self, transform: &Transform) -> Self {
        match self {
            Self::Givens(grid) => Self::Givens(transform.apply(grid)),
            Self::Marks(marks) => Self::Marks(transform.apply_to_candidates(marks)),
        }
    }

    pub(crate) fn is_marks(&self) -> bool {
        self.marks().is_some()
    }
}

impl fmt::Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Givens(grid) => grid.fmt(f),
            Self::Marks(marks) => marks.fmt(f),
        }
    }
}

/// A slice of puzzles in any form, so that the search is compiled once for all.
#[derive(Clone, Copy, Debug)]
pub enum Puzzles<'a> {
    /// Only givens.
    Grids(&'a [Grid]),
    /// Only pencil marks.
    Marks(&'a [Candidates]),
    /// Either.
    Mixed(&'a [AnyPuzzle]),
}

impl Puzzles<'_> {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
            Self::Mixed(puzzles) => puzzles.len(),
        }
    }
}
