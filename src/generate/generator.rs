//! The public face of the generator.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use super::attempt::{SEARCH_PERIOD, Worker};
use super::criteria::Criteria;
use super::stream::{Attempts, Checkpoint};
use super::{ConstraintError, Constraints, Generated, fingerprint};
use crate::clock::Instant;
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

/// What [`Generator::stream`] has to report.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The puzzles found since the last report, in order. There may be none.
    pub puzzles: &'a [Generated],
    /// The first attempt that is not yet finished, from which a later run could go on.
    pub next_attempt: u64,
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
        self.share_out(attempts, &mut |puzzles, next_attempt| {
            listener(Progress { puzzles, next_attempt })
        });
    }
}

impl Attempts for Generator {
    type Made = Generated;

    /// Shares start small, so that a short run does little in vain, and grow to fill the solver's
    /// lanes. An attempt that may search is a share of its own, and holds up none before it.
    fn share(start: u64, taken: u64) -> u64 {
        (16 + taken / 8).min(SEARCH_PERIOD - 1 - start % SEARCH_PERIOD)
    }

    fn fingerprint(made: &Generated) -> u64 {
        fingerprint(&made.solution)
    }

    fn worker(&self) -> impl FnMut(Range<u64>, Checkpoint) -> ControlFlow<(), Vec<Generated>> {
        let mut worker = Worker::new(&self.criteria, self.seed, self.rates, self.solver.clone());
        move |attempts, checkpoint| worker.run(attempts, checkpoint)
    }
}
