//! When two puzzles count as the same.

use std::array;
use std::str::FromStr;

use crate::canon::representative;
use crate::grid::{Candidates, Grid};
use crate::named::named_enum;
use crate::solver::{Outcome, Puzzle, Status};

named_enum! {
    /// When two puzzles count as the same. Each kind takes in all that the one before it does.
    /// [`Variant::canonical`](crate::Variant::canonical) has the disguises of other sizes and rules.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Equivalence {
        /// They have the same clues, or the same pencil marks, in the same cells.
        Exact = "exact",
        /// A [`Transform`](crate::Transform) turns one into the other.
        #[default]
        Symmetry = "symmetry",
        /// A [`Transform`](crate::Transform) turns the solution of one into that of the other.
        /// Puzzles without a unique solution are compared as by [`Equivalence::Symmetry`].
        Solution = "solution",
    }
}

/// Takes `symmetry`, `exact` or `solution`.
#[doc(hidden)]
impl FromStr for Equivalence {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(name).ok_or_else(|| format!("by is {name:?}; choose from {}", Self::names()))
    }
}

/// A puzzle in a form that exactly its equivalents share. It is the whole puzzle, never a hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// Four bits a cell.
    Givens(Packed),
    /// Pencil marks that say more than their givens do.
    Marks(Box<Candidates>),
    /// A puzzle of another size or with other rules.
    Variant(Box<[u8]>),
}

pub(super) type Packed = [u8; 41];

impl Key {
    /// The key of a puzzle. Only [`Equivalence::Solution`] needs its `outcome`.
    #[inline]
    pub fn new(puzzle: &impl Puzzle, by: Equivalence, outcome: Option<&Outcome>) -> Self {
        let unique = outcome.filter(|outcome| outcome.status() == Status::Unique);
        Self::of(puzzle, by, unique.and_then(Outcome::solution))
    }

    /// The same, given its `solution` if that is unique.
    #[inline]
    pub fn of(puzzle: &impl Puzzle, by: Equivalence, solution: Option<&Grid>) -> Self {
        if let (Equivalence::Solution, Some(solution)) = (by, solution) {
            return Self::pack(&solution.canonical());
        }
        let givens = puzzle.to_givens();
        match (puzzle.as_marks().filter(|&marks| *marks != Candidates::from(&givens)), by) {
            (None, Equivalence::Exact) => Self::pack(&givens),
            (None, _) => Self::pack(&representative::of_grid(&givens)),
            (Some(marks), Equivalence::Exact) => Self::Marks(Box::new(*marks)),
            (Some(marks), _) => Self::Marks(Box::new(representative::of_candidates(marks))),
        }
    }

    #[inline]
    fn pack(grid: &Grid) -> Self {
        let values = grid.values();
        // The middle cell is in both halves.
        Self::Givens(array::from_fn(|at| values[at] | values[40 + at] << 4))
    }
}
