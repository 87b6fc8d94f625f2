//! When two puzzles count as the same.

use std::array;
use std::str::FromStr;

use crate::canon::representative;
use crate::grid::{Candidates, Grid};
use crate::solver::{Outcome, Puzzle, Status};

/// When two puzzles count as the same. Each kind takes in all that the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Equivalence {
    /// They have the same clues, or the same pencil marks, in the same cells.
    Exact,
    /// A [`Transform`](crate::Transform) turns one into the other.
    #[default]
    Symmetry,
    /// A [`Transform`](crate::Transform) turns the solution of one into that of the other.
    /// Puzzles without a unique solution are compared as by [`Equivalence::Symmetry`].
    Solution,
}

impl Equivalence {
    /// Every kind, by the name that `--by` takes.
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("symmetry", Self::Symmetry), ("exact", Self::Exact), ("solution", Self::Solution)];
}

/// Takes `symmetry`, `exact` or `solution`.
#[doc(hidden)]
impl FromStr for Equivalence {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::NAMES.into_iter().find(|it| it.0 == name).map(|it| it.1);
        known.ok_or_else(|| format!("by is {name:?}: expected symmetry, exact or solution"))
    }
}

/// A puzzle in a form that exactly its equivalents share. It is the whole puzzle, never a hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// Four bits a cell.
    Givens(Packed),
    /// Pencil marks that say more than their givens do.
    Marks(Box<Candidates>),
}

pub(super) type Packed = [u8; 41];

impl Key {
    /// The keys of some puzzles. Only [`Equivalence::Solution`] needs their `outcomes`.
    pub fn of_all<P: Puzzle>(puzzles: &[P], by: Equivalence, outcomes: &[Outcome]) -> Vec<Self> {
        let key = |(index, puzzle)| Self::new(puzzle, by, outcomes.get(index));
        puzzles.iter().enumerate().map(key).collect()
    }

    /// The key of one.
    #[inline]
    pub fn new(puzzle: &impl Puzzle, by: Equivalence, outcome: Option<&Outcome>) -> Self {
        let unique = outcome.filter(|outcome| outcome.status() == Status::Unique);
        if let (Equivalence::Solution, Some(solution)) = (by, unique.and_then(Outcome::solution)) {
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
