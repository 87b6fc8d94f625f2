//! Counting and listing all the solutions of a puzzle.

use std::{fmt, option, slice};

use fearless_simd::Fallback;

use super::board::{self, PackedBoard};
use super::shared::{Keep, SharedSearch};
use super::{Puzzle, Solver, patterns};
use crate::grid::{Grid, Puzzles};

/// Givens with more solutions than this are counted again by patterns, if the limit is much higher.
/// Pencil marks can leave too many patterns for that.
const MANY: u64 = 2048;

/// How many solutions a puzzle has, up to a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub(crate) solutions: u64,
    pub(crate) complete: bool,
}

impl Count {
    /// The number of solutions, or the limit if there are more.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Whether [`Count::solutions`] is all of them.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl Solver {
    /// Counts a puzzle's solutions, up to `limit`.
    ///
    /// A large count spreads over the threads of the current [rayon] pool.
    ///
    /// ```
    /// use ninefold::{Grid, Solver};
    ///
    /// let puzzle: Grid =
    ///     "..................928157634219546378483279516576381942195762483832495761647813259".parse()?;
    /// let mut solver = Solver::new();
    /// assert_eq!(solver.count(&puzzle, u64::MAX).solutions(), 4);
    /// assert!(!solver.count(&Grid::EMPTY, 1000).is_complete());
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn count<P: Puzzle>(&mut self, puzzle: &P, limit: u64) -> Count {
        self.count_batch(slice::from_ref(puzzle), limit)[0]
    }

    /// Counts the solutions of each puzzle, up to `limit`. It is much faster than one by one.
    pub fn count_batch<P: Puzzle>(&mut self, puzzles: &[P], limit: u64) -> Vec<Count> {
        count_until(self, P::as_batch(puzzles), limit, &|| false)
    }

    /// Every solution of a puzzle, once each, in constant memory.
    ///
    /// The order is the same on every back end and with any number of threads, but may change
    /// between releases. A long list spreads over the threads of the current [rayon] pool.
    ///
    /// ```
    /// use ninefold::{Grid, Solver};
    ///
    /// let grids: Vec<Grid> = Solver::new().solutions(&Grid::EMPTY).take(100).collect();
    /// assert!(grids.iter().all(|grid| grid.solves(&Grid::EMPTY)));
    /// assert_ne!(grids[0], grids[1]);
    /// ```
    pub fn solutions(&mut self, puzzle: &impl Puzzle) -> Solutions<'_> {
        let root = Some((0, board::from_candidates(&puzzle.candidates()))).into_iter();
        Solutions { solver: self, shared: SharedSearch::default(), root, task: 0, taken: 0 }
    }
}

/// As [`Solver::count_batch`], but it gives up within milliseconds once `is_stopped` holds.
pub fn count_until(
    solver: &mut Solver,
    puzzles: Puzzles<'_>,
    limit: u64,
    is_stopped: &dyn Fn() -> bool,
) -> Vec<Count> {
    let givens = |index| puzzles.get(index).ok().filter(|_| limit / 32 >= MANY);
    let limits = Vec::from_iter((0..puzzles.len()).map(|it| givens(it).map_or(limit, |_| MANY)));
    let found = count_by_search(solver, puzzles, &limits, is_stopped);
    let count = |(index, found)| {
        let found = match givens(index) {
            Some(givens) if found > MANY => {
                patterns::count(solver.backend, givens, limit, is_stopped)
            }
            _ => found,
        };
        Count { solutions: found.min(limit), complete: found <= limit }
    };
    found.into_iter().enumerate().map(count).collect()
}

/// The number of solutions of each puzzle, or some number above its limit.
fn count_by_search(
    solver: &mut Solver,
    puzzles: Puzzles<'_>,
    limits: &[u64],
    is_stopped: &dyn Fn() -> bool,
) -> Vec<u64> {
    let limit = limits.iter().copied().max().unwrap_or(0);
    // Long steps cost little less than these, and overshoot a limit by more.
    let quota = (limit / 8192).clamp(64, 512).min(limit.saturating_add(1)) as usize;
    let mut found = vec![0; puzzles.len()];
    let mut boards = (0..puzzles.len()).map(|index| (index, puzzles.board(Fallback::new(), index)));
    let mut shared = SharedSearch::default();
    while !is_stopped() && shared.share_out(&mut boards) {
        shared.step(solver, quota, Keep::Count);
        for task in &shared.tasks {
            found[task.puzzle] += task.found;
        }
        for task in shared.tasks.iter_mut().filter(|task| found[task.puzzle] > limits[task.puzzle])
        {
            task.untried.clear();
        }
    }
    found
}

/// The solutions of a puzzle, from [`Solver::solutions`].
#[must_use = "iterators are lazy"]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    shared: SharedSearch,
    root: option::IntoIter<(usize, PackedBoard)>,
    /// The task whose solutions are being handed out, and how many of them have been.
    task: usize,
    taken: usize,
}

impl Solutions<'_> {
    /// Keeps a step's solutions within a few megabytes.
    const QUOTA: usize = 64;

    /// Moves to the next task, by way of another step if need be. Returns whether there is one.
    fn advance(&mut self) -> bool {
        (self.task, self.taken) = (self.task + 1, 0);
        if self.task >= self.shared.tasks.len() {
            if !self.shared.share_out(&mut self.root) {
                self.task = self.shared.tasks.len();
                return false;
            }
            self.shared.step(self.solver, Self::QUOTA, Keep::Solutions);
            self.task = 0;
        }
        true
    }
}

impl Iterator for Solutions<'_> {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        loop {
            let task = self.shared.tasks.get(self.task);
            if let Some(&solution) = task.and_then(|task| task.solutions.get(self.taken)) {
                self.taken += 1;
                return Some(solution);
            }
            if !self.advance() {
                return None;
            }
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
