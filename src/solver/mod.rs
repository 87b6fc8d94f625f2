//! Solving, one puzzle or many at once.
//!
//! The [`kernel`] propagates in every lane of a vector, and [`search`] guesses and backtracks
//! between its rounds. [`parking`] and [`loans`] keep the lanes busy.
//! [`solving`] and [`shared`] are the two kinds of work that they get. A large count goes by
//! [`patterns`] instead.

mod backend;
mod board;
mod count;
mod kernel;
mod loans;
mod outcome;
mod parallel;
mod parking;
mod patterns;
mod puzzle;
mod search;
mod shared;
mod solving;
mod stacks;
mod task;
mod thrashing;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fmt, slice};

pub use backend::{Backend, BackendError};
pub(crate) use backend::{baseline, with_isa};
pub use count::{Count, Solutions, count_until};
use kernel::{Expect, Folded, Isa, Wide};
pub use outcome::{Goal, Outcome, Status};
pub use parallel::solve_all;
pub use puzzle::Puzzle;
use solving::Solving;
use stacks::Stacks;

use crate::grid::Puzzles;

/// So many puzzles are solved sooner folded than in a lane each.
const FEW: usize = 4;

/// One thread's solver. Making one allocates its working memory; solving allocates nothing.
///
/// ```
/// use ninefold::{Grid, Solver, Status};
///
/// let puzzle: Grid =
///     "061030020050008107000007034009006078003209500570300900190700000802400060040010250".parse()?;
/// let outcome = Solver::new().solve(&puzzle);
/// assert_eq!(outcome.status(), Status::Unique);
/// assert!(outcome.solution().unwrap().to_string().starts_with("761934825"));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub struct Solver {
    backend: Backend,
    stacks: Stacks,
}

impl Solver {
    /// A solver on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self { backend: Backend::best(), stacks: Stacks::new() }
    }

    /// A solver on the given back end, if this CPU has it.
    pub fn with_backend(backend: Backend) -> Result<Self, BackendError> {
        if !backend.is_available() {
            return Err(BackendError::Unavailable(backend));
        }
        Ok(Self { backend, stacks: Stacks::new() })
    }

    /// The solver that gives up once `stop` is set. From then on its results mean nothing.
    pub(crate) fn until(mut self, stop: Option<Arc<AtomicBool>>) -> Self {
        self.stacks.stop = stop;
        self
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Solves one puzzle, and finds out whether its solution is unique.
    pub fn solve<P: Puzzle>(&mut self, puzzle: &P) -> Outcome {
        let mut outcome = Outcome::UNSOLVED;
        let puzzles = P::as_batch(slice::from_ref(puzzle));
        self.fill(puzzles, Goal::Uniqueness, slice::from_mut(&mut outcome));
        outcome
    }

    /// Solves many puzzles. In batches of a thousand or more, that is many times faster than
    /// one by one.
    ///
    /// `outcomes` is overwritten with one outcome a puzzle. It allocates only if it has to grow.
    ///
    /// ```
    /// use ninefold::{Goal, Grid, Solver, Status};
    ///
    /// let two_ones: Grid = format!("{:.<81}", "11").parse()?;
    /// let mut outcomes = Vec::new();
    /// Solver::new().solve_batch(&[Grid::EMPTY, two_ones], Goal::Uniqueness, &mut outcomes);
    /// assert_eq!(outcomes[0].status(), Status::Multiple);
    /// assert_eq!(outcomes[1].status(), Status::Conflict);
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn solve_batch<P: Puzzle>(
        &mut self,
        puzzles: &[P],
        goal: Goal,
        outcomes: &mut Vec<Outcome>,
    ) {
        self.solve_any(P::as_batch(puzzles), goal, outcomes);
    }

    pub(crate) fn solve_any(&mut self, puzzles: Puzzles, goal: Goal, outcomes: &mut Vec<Outcome>) {
        outcomes.resize(puzzles.len(), Outcome::UNSOLVED);
        self.fill(puzzles, goal, outcomes);
    }

    /// Not generic, so that the kernel is compiled here and not again in every caller's crate.
    fn fill(&mut self, puzzles: Puzzles<'_>, goal: Goal, outcomes: &mut [Outcome]) {
        let is_few = puzzles.len() <= FEW;
        let backend =
            if is_few && self.backend == Backend::Avx512 { Backend::Avx2 } else { self.backend };
        let solving = &mut Solving::new(puzzles, goal, outcomes);
        if !self.stacks.is_stopped() {
            with_isa!(backend, |simd| self.search(simd, is_few, solving));
        }
        if self.stacks.is_stopped() {
            outcomes.fill(Outcome::UNSOLVED);
        }
    }

    #[inline(always)]
    fn search<S: Isa>(&mut self, simd: S, is_few: bool, solving: &mut Solving) {
        let wide = search::run::<S, Wide<S>>;
        let for_few = if S::FOLDS { search::run::<S, Folded<S>> } else { wide };
        (if is_few { for_few } else { wide })(simd, &mut self.stacks, Expect::DeadEnds, solving);
    }
}

/// The clone has the same back end and working memory of its own.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self { backend: self.backend, stacks: Stacks::new() }.until(self.stacks.stop.clone())
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("backend", &self.backend).finish_non_exhaustive()
    }
}
