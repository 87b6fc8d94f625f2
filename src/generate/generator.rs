//! The public face of the generator.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use super::attempt::Worker;
use super::criteria::Criteria;
use super::stream::SharedRun;
use super::{ConstraintError, Constraints, Generated, Progress};
use crate::solver::Solver;

/// Makes puzzles that have one solution and meet some [`Constraints`].
///
/// A run is a sequence of attempts, numbered from 0, each of which gives a puzzle or nothing. What
/// it gives depends only on the seed, the constraints and its number: not on the CPU, the number
/// of threads or the release. The work is done on the current [rayon] pool.
///
/// ```
/// use std::time::Duration;
///
/// use ninefold::{Constraints, Generator, Level, Symmetry};
///
/// let constraints = Constraints::new().level(Level::Hard).symmetry(Symmetry::Rotate180);
/// let generator = Generator::new(&constraints, 42)?.rated(true);
/// let book = generator.generate(20, Duration::from_secs(60));
/// assert_eq!(book.len(), 20);
/// assert!(book[0].solution.solves(&book[0].puzzle));
/// assert_eq!(book[0].rating.unwrap().level(), Level::Hard);
///
/// // Machines can share a run.
/// let shared = [generator.attempts(0..400), generator.attempts(400..1000)].concat();
/// assert!(shared.starts_with(&book));
/// # Ok::<(), ninefold::ConstraintError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    criteria: Criteria,
    seed: u64,
    rates: bool,
    solver: Solver,
}

impl Generator {
    /// A generator, unless the constraints are known to be impossible.
    pub fn new(constraints: &Constraints, seed: u64) -> Result<Self, ConstraintError> {
        let criteria = Criteria::new(constraints).map_err(ConstraintError)?;
        Ok(Self { criteria, seed, rates: false, solver: Solver::new() })
    }

    /// Whether each puzzle comes with its rating, which can take far longer than making it. The
    /// puzzles are the same either way.
    #[must_use]
    pub fn rated(self, rates: bool) -> Self {
        Self { rates, ..self }
    }

    /// Uses clones of this solver, and so its back end.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The first `count` puzzles, or as many as are found before `timeout` has passed.
    /// [`Duration::MAX`] waits for ever.
    pub fn generate(&self, count: usize, timeout: Duration) -> Vec<Generated> {
        let (start, mut found) = (Instant::now(), Vec::new());
        self.stream(0..u64::MAX, |progress| {
            found.extend(progress.puzzles.iter().take(count - found.len()).cloned());
            match found.len() < count && start.elapsed() < timeout {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        found
    }

    /// The puzzles of these attempts, in order. Every attempt ends, though one in 512 may search
    /// for many seconds.
    pub fn attempts(&self, attempts: Range<u64>) -> Vec<Generated> {
        let mut found = Vec::new();
        self.stream(attempts, |progress| {
            found.extend_from_slice(progress.puzzles);
            ControlFlow::Continue(())
        });
        found
    }

    /// Hands the puzzles of these attempts to `listener`, in order, until it breaks off.
    ///
    /// The listener is called on the pool's threads, one at a time, and many times a second even
    /// if there is nothing new, so it can show progress or keep a deadline. A puzzle is left out
    /// if an earlier one of the same call has its solution; knowing that takes 10 to 20 bytes a
    /// puzzle.
    pub fn stream(
        &self,
        attempts: Range<u64>,
        mut listener: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) {
        let run = SharedRun::new(attempts, &mut listener);
        let work = || {
            let mut worker =
                Worker::new(&self.criteria, self.seed, self.rates, self.solver.clone());
            let _ = run.work(&mut worker);
        };
        rayon::scope(|scope| {
            (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }
}
