//! Removing the spare clues of given puzzles.

use super::fingerprint;
use super::removal::{ClueRemoval, ClueRemover, Groups};
use crate::grid::{Candidates, Grid, Symmetry};
use crate::random::Random;
use crate::solver::{Goal, Outcome, Puzzle, Solver, Status};

/// Puzzles that are minimized at once: enough for the solver's lanes, and few enough for the cache.
const BATCH: usize = 512;

/// Removes clues in a random order until each that is left is needed. It is one thread's, and
/// fastest on hundreds of puzzles at once.
///
/// The result depends only on the puzzle, the seed and the symmetry.
///
/// ```
/// use ninefold::{Grid, Minimizer, Solver, Symmetry};
///
/// let puzzle: Grid =
///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
/// let results = Minimizer::new(1).minimize(&[puzzle, Grid::EMPTY]);
/// let minimal = results[0].unwrap();
/// assert!(minimal.clue_count() < puzzle.clue_count());
/// assert_eq!(Solver::new().spare_clues(&[minimal], Symmetry::None), [None]);
/// assert_eq!(results[1], None);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minimizer {
    seed: u64,
    groups: Groups,
    remover: ClueRemover,
}

impl Minimizer {
    /// A minimizer whose orders come from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, groups: Groups::of(Symmetry::None), remover: ClueRemover::new(Solver::new()) }
    }

    /// Removes the clues of each group together or not at all, so a pattern that has this symmetry
    /// keeps it.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { groups: Groups::of(symmetry), ..self }
    }

    /// Uses this solver, and so its back end.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { remover: ClueRemover::new(solver), ..self }
    }

    /// A minimal form of each puzzle, or `None` for one without a unique solution.
    pub fn minimize(&mut self, puzzles: &[Grid]) -> Vec<Option<Grid>> {
        self.minimize_any(puzzles)
    }

    /// The same for pencil marks. A clue is a cell with one candidate, and removing it allows all
    /// nine. Other marks stay as they are.
    pub fn minimize_candidates(&mut self, puzzles: &[Candidates]) -> Vec<Option<Candidates>> {
        self.minimize_any(puzzles)
    }

    /// The same for puzzles of either form.
    pub(crate) fn minimize_any<P: Puzzle>(&mut self, puzzles: &[P]) -> Vec<Option<P>> {
        let (mut results, mut removals, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
        let is_unique = |outcome: &Outcome| outcome.status() == Status::Unique;
        for batch in puzzles.chunks(BATCH) {
            self.remover.solver.solve_batch(batch, Goal::Uniqueness, &mut outcomes);
            let unique = batch.iter().zip(&outcomes).filter(|(_, outcome)| is_unique(outcome));
            removals.extend(unique.map(|(puzzle, _)| self.start(puzzle.candidates())));
            self.remover.finish(&mut removals, &self.groups);
            let mut finished = removals.drain(..);
            results.extend(batch.iter().zip(&outcomes).map(|(puzzle, outcome)| {
                Some(puzzle.without(is_unique(outcome).then(|| finished.next())??.removed()))
            }));
        }
        results
    }

    fn start(&self, marks: Candidates) -> ClueRemoval {
        let givens = marks.givens();
        let mut random = Random::new(self.seed, fingerprint(&givens));
        ClueRemoval::new(&givens, &self.groups, None, &mut random).with_marks(marks)
    }
}
