//! What either solver says of a puzzle.

use super::digits::Digits;
use crate::grid::{Cell, Grid};
use crate::rows::Value;
use crate::solver::{Outcome, Status};
use crate::variant::{Board, SearchEffort, VariantOutcome};

pub trait Answer: Clone + PartialEq + Send + Sync + 'static {
    type Board: Digits;

    fn status(&self) -> Status;

    /// The solution, or one of them.
    fn solution(&self) -> Option<&Self::Board>;

    /// A cell in which two solutions differ.
    fn ambiguous_cell(&self) -> Option<usize>;

    /// Which rule the puzzle's `givens` break.
    fn conflict(&self, givens: &Self::Board) -> Value<'_>;

    fn effort(&self) -> SearchEffort;

    /// The number of givens, if the solver has counted them.
    fn clues(&self) -> Option<usize> {
        None
    }

    /// The solution, if it is known to be the only one.
    fn unique_solution(&self) -> Option<&Self::Board> {
        self.solution().filter(|_| self.status() == Status::Unique)
    }
}

impl Answer for Outcome {
    type Board = Grid;

    #[inline(always)]
    fn status(&self) -> Status {
        self.status()
    }

    #[inline(always)]
    fn solution(&self) -> Option<&Grid> {
        self.solution()
    }

    fn ambiguous_cell(&self) -> Option<usize> {
        self.ambiguous_cell().map(Cell::index)
    }

    fn conflict(&self, givens: &Grid) -> Value<'_> {
        givens.conflict().into()
    }

    #[inline(always)]
    fn effort(&self) -> SearchEffort {
        let (propagated, depth) = (self.propagated(), self.depth());
        SearchEffort { propagated, guesses: self.guesses(), depth, dead_ends: self.backtracks() }
    }

    #[inline(always)]
    fn clues(&self) -> Option<usize> {
        Some(self.clues.into())
    }
}

impl Answer for VariantOutcome {
    type Board = Board;

    fn status(&self) -> Status {
        self.status()
    }

    fn solution(&self) -> Option<&Board> {
        self.solution()
    }

    fn ambiguous_cell(&self) -> Option<usize> {
        self.ambiguous_cell
    }

    fn conflict(&self, _: &Board) -> Value<'_> {
        self.conflict.as_ref().into()
    }

    fn effort(&self) -> SearchEffort {
        self.effort
    }
}
