//! The forms in which the solver takes a puzzle.

use fearless_simd::Simd;

use super::board::{self, PackedBoard};
use crate::grid::{AnyPuzzle, Candidates, CellSet, DigitSet, Grid, Puzzles};

/// What the solver takes: a [`Grid`] of givens, or [`Candidates`].
pub trait Puzzle: Sealed + Sync {}

impl Puzzle for Grid {}
impl Puzzle for Candidates {}
#[doc(hidden)]
impl Puzzle for AnyPuzzle {}

/// Cannot be named outside the crate, which keeps [`Puzzle`] to our types.
#[doc(hidden)]
pub trait Sealed: Copy {
    /// The clues. In pencil marks, a clue is a cell with one candidate.
    fn to_givens(&self) -> Grid;

    /// The pencil marks, if there are any.
    fn as_marks(&self) -> Option<&Candidates>;

    /// This puzzle with nothing known of `cells`.
    fn without(&self, cells: CellSet) -> Self;

    fn as_batch(puzzles: &[Self]) -> Puzzles<'_>;

    fn candidates(&self) -> Candidates {
        self.as_marks().copied().unwrap_or_else(|| (&self.to_givens()).into())
    }
}

impl Sealed for Grid {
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

    fn as_batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Grids(puzzles)
    }
}

impl Sealed for Candidates {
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

    fn as_batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Marks(puzzles)
    }
}

impl Sealed for AnyPuzzle {
    #[inline]
    fn to_givens(&self) -> Grid {
        self.givens()
    }

    #[inline]
    fn as_marks(&self) -> Option<&Candidates> {
        self.marks()
    }

    fn without(&self, cells: CellSet) -> Self {
        match self {
            Self::Givens(grid) => Self::Givens(grid.without(cells)),
            Self::Marks(marks) => Self::Marks(marks.without(cells)),
        }
    }

    fn as_batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Mixed(puzzles)
    }
}

impl<'a> Puzzles<'a> {
    #[inline(always)]
    pub(super) fn board(self, simd: impl Simd, index: usize) -> PackedBoard {
        match self.get(index) {
            Ok(grid) => board::from_grid(simd, grid),
            Err(marks) => board::from_candidates(marks),
        }
    }

    #[inline(always)]
    pub(super) fn clue_count(self, index: usize) -> u8 {
        match self.get(index) {
            Ok(grid) => grid.clue_count() as u8,
            Err(marks) => marks.givens().clue_count() as u8,
        }
    }

    /// The givens at `index`, or else the pencil marks.
    #[inline(always)]
    pub(super) fn get(self, index: usize) -> Result<&'a Grid, &'a Candidates> {
        match self {
            Self::Grids(grids) => Ok(&grids[index]),
            Self::Marks(marks) => Err(&marks[index]),
            Self::Mixed(puzzles) => match &puzzles[index] {
                AnyPuzzle::Givens(grid) => Ok(grid),
                AnyPuzzle::Marks(marks) => Err(marks),
            },
        }
    }
}
