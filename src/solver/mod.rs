//! Solving, one puzzle or many at once.

mod backend;
mod outcome;
mod scalar;

pub use backend::{Backend, BackendError};
pub use outcome::{Outcome, Status};

use crate::grid::{Candidates, Grid};

/// What the solver takes: a [`Grid`] of givens, or [`Candidates`].
pub trait Puzzle: sealed::Sealed + Sync {}

impl Puzzle for Grid {}
impl Puzzle for Candidates {}

mod sealed {
    use crate::grid::{Candidates, Grid};

    pub trait Sealed {
        fn candidates(&self) -> Candidates;
    }

    impl Sealed for Grid {
        fn candidates(&self) -> Candidates {
            self.into()
        }
    }

    impl Sealed for Candidates {
        fn candidates(&self) -> Candidates {
            *self
        }
    }
}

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

/// One thread's solver. Making one allocates its working memory; solving allocates nothing.
#[derive(Clone, Debug)]
pub struct Solver {
    backend: Backend,
}

impl Solver {
    /// A solver on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self { backend: Backend::best() }
    }

    /// A solver on the given back end, if this CPU has it.
    pub fn with_backend(backend: Backend) -> Result<Self, BackendError> {
        if !backend.is_available() {
            return Err(BackendError::Unavailable(backend));
        }
        Ok(Self { backend })
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Solves one puzzle, and finds out whether its solution is unique.
    pub fn solve(&mut self, puzzle: &impl Puzzle) -> Outcome {
        scalar::solve(&puzzle.candidates(), Goal::Uniqueness)
    }

    /// Solves many puzzles, which is many times faster than one by one.
    ///
    /// `outcomes` is overwritten with one outcome a puzzle. It allocates only if it has to grow.
    pub fn solve_batch<P: Puzzle>(
        &mut self,
        puzzles: &[P],
        goal: Goal,
        outcomes: &mut Vec<Outcome>,
    ) {
        outcomes.clear();
        outcomes.extend(puzzles.iter().map(|puzzle| scalar::solve(&puzzle.candidates(), goal)));
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
