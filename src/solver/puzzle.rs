//! The two forms in which the solver takes a puzzle.

use fearless_simd::Simd;

use super::board::{self, Board};
use crate::grid::{Candidates, Cell, Clues, Grid};

/// What the solver takes: a [`Grid`] of givens, or [`Candidates`].
pub trait Puzzle: Sealed + Clues + Sync {}

impl Puzzle for Grid {}
impl Puzzle for Candidates {}

/// Cannot be named outside the crate, which keeps [`Puzzle`] to the two types.
pub trait Sealed: Sized {
    #[doc(hidden)]
    fn candidates(&self) -> Candidates;
    #[doc(hidden)]
    fn as_batch(puzzles: &[Self]) -> Puzzles<'_>;
}

impl Sealed for Grid {
    fn candidates(&self) -> Candidates {
        self.into()
    }

    fn as_batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Grids(puzzles)
    }
}

impl Sealed for Candidates {
    fn candidates(&self) -> Candidates {
        *self
    }

    fn as_batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Marks(puzzles)
    }
}

/// A batch of either form, so that the search is compiled once for both.
#[derive(Clone, Copy, Debug)]
pub enum Puzzles<'a> {
    Grids(&'a [Grid]),
    Marks(&'a [Candidates]),
}

impl Puzzles<'_> {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
        }
    }

    #[inline(always)]
    pub(super) fn board(self, simd: impl Simd, index: usize) -> Board {
        match self {
            Self::Grids(grids) => board::from_grid(simd, &grids[index]),
            Self::Marks(marks) => board::from_candidates(&marks[index]),
        }
    }

    #[inline(always)]
    pub(super) fn clue_count(self, index: usize) -> u8 {
        match self {
            Self::Grids(grids) => grids[index].clue_count() as u8,
            Self::Marks(marks) => {
                let is_given = |cell| u8::from(marks[index][cell].len() == 1);
                Cell::all().map(is_given).fold(0, u8::wrapping_add)
            }
        }
    }
}
