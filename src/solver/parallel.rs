//! Solving a slice on all cores.

use rayon::prelude::*;

use super::{Goal, Outcome, Puzzle, Solver};

/// Solves `puzzles` on all cores, and returns an outcome for each, in order.
///
/// It runs on the current [rayon] pool, so [`rayon::ThreadPool::install`] sets the number of
/// threads. The outcomes are those of [`Solver::solve_batch`], whatever that number.
///
/// ```
/// use ninefold::{Goal, Grid, Status, solve_all};
///
/// let puzzle: Grid =
///     "061030020050008107000007034009006078003209500570300900190700000802400060040010250".parse()?;
/// let outcomes = solve_all(&[puzzle, Grid::EMPTY], Goal::Uniqueness);
/// assert_eq!(outcomes[0].status(), Status::Unique);
/// assert!(outcomes[0].solution().unwrap().solves(&puzzle));
/// assert_eq!(outcomes[1].status(), Status::Multiple);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn solve_all<P: Puzzle>(puzzles: &[P], goal: Goal) -> Vec<Outcome> {
    // Several batches a thread even out their costs; large ones keep the solver's lanes full.
    let size = puzzles.len().div_ceil(4 * rayon::current_num_threads()).clamp(32, 4096);
    let mut all: Vec<_> = rayon::iter::repeat_n(Outcome::UNSOLVED, puzzles.len()).collect();
    let batches = all.par_chunks_mut(size).zip(puzzles.par_chunks(size));
    batches.for_each_init(Solver::new, |solver, (outcomes, batch)| {
        solver.fill(P::as_batch(batch), goal, outcomes);
    });
    all
}
