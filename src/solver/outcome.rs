//! What the solver is asked of a puzzle, and what it says.

use crate::grid::{Cell, Grid};
use crate::named::named_enum;

/// How far to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Look for a second solution, to tell [`Status::Unique`] from [`Status::Multiple`].
    #[default]
    Uniqueness,
    /// Stop at the first solution, with [`Status::Solved`].
    FirstSolution,
}

named_enum! {
    /// The verdict on one puzzle. It displays as in the `status` column.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Status {
        /// It has exactly one solution.
        Unique = "unique",
        /// It has two solutions or more.
        Multiple = "multiple",
        /// It has a solution, and no second was looked for.
        Solved = "solved",
        /// It has no solution, though its givens obey the rules.
        Unsolvable = "unsolvable",
        /// Two equal givens share a house.
        Conflict = "conflict",
        /// The record is not a puzzle. Readers give this verdict; the solver never does.
        Malformed = "malformed",
        /// The time that was allowed for the puzzle ran out.
        Undecided = "undecided",
    }
}

impl Status {
    /// Whether a solution was found.
    #[inline]
    pub const fn has_solution(self) -> bool {
        matches!(self, Self::Unique | Self::Multiple | Self::Solved)
    }
}

/// The result of solving one puzzle.
///
/// One build gives the same outcome on every back end and in every batch. Between releases the
/// search statistics may change, and so may the solution that stands for a puzzle with several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(super) guesses: u64,
    pub(super) backtracks: u64,
    pub(super) solution: Grid,
    pub(super) status: Status,
    pub(super) ambiguous_cell: Option<Cell>,
    pub(crate) clues: u8,
    pub(super) propagated: u8,
    pub(super) depth: u8,
}

impl Outcome {
    pub(crate) const UNSOLVED: Self = Self {
        guesses: 0,
        backtracks: 0,
        solution: Grid::EMPTY,
        status: Status::Unsolvable,
        ambiguous_cell: None,
        clues: 0,
        propagated: 0,
        depth: 0,
    };

    /// The verdict.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, or one of them.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.status.has_solution().then_some(&self.solution)
    }

    /// For a puzzle with several solutions, a cell in which two of them differ.
    #[inline]
    pub fn ambiguous_cell(&self) -> Option<Cell> {
        self.ambiguous_cell
    }

    /// The number of blank cells that were filled before the first guess.
    #[inline]
    pub fn propagated(&self) -> usize {
        self.propagated.into()
    }

    /// The number of branch points in the whole search.
    #[inline]
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// The most branch points that were open at once.
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// The number of dead ends that guesses led to.
    #[inline]
    pub fn backtracks(&self) -> u64 {
        self.backtracks
    }
}
