//! Whether every clue is needed.

use crate::grid::{CellSet, Symmetry};
use crate::solver::{Goal, Puzzle, Solver, Status};

/// Enough trials to keep the solver's lanes full.
const TRIALS_AT_ONCE: usize = 1024;

impl Solver {
    /// For each puzzle, the first clues in reading order without which its solution is unique.
    /// A puzzle with a unique solution and no spare clues is *minimal*.
    ///
    /// The clues that `symmetry` groups are removed together. In pencil marks a clue is a cell with
    /// one candidate, and removing it allows all nine.
    ///
    /// ```
    /// use ninefold::{Grid, Solver, Symmetry};
    ///
    /// let puzzle: Grid =
    ///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    ///         .parse()?;
    /// let spare = Solver::new().spare_clues(&[puzzle], Symmetry::None);
    /// assert_eq!(format!("{spare:?}"), "[Some({r1c2})]");
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn spare_clues<P: Puzzle>(
        &mut self,
        puzzles: &[P],
        symmetry: Symmetry,
    ) -> Vec<Option<CellSet>> {
        let mut spare = vec![None; puzzles.len()];
        let clues = puzzles.iter().map(|puzzle| puzzle.to_givens().filled());
        let mut untried: Vec<(usize, CellSet)> = clues.enumerate().collect();
        let (mut trials, mut removed, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
        // Each round tries the next few groups of every puzzle that has needed all so far.
        while !untried.is_empty() {
            let share = TRIALS_AT_ONCE.div_ceil(untried.len());
            trials.clear();
            for (index, clues) in &mut untried {
                for _ in 0..share {
                    let Some(clue) = clues.first() else { break };
                    let cells = symmetry.group(clue) & *clues;
                    *clues -= cells;
                    trials.push(puzzles[*index].without(cells));
                    removed.push((*index, cells));
                }
            }
            self.solve_batch(&trials, Goal::Uniqueness, &mut outcomes);
            for ((index, cells), outcome) in removed.drain(..).zip(&outcomes) {
                if outcome.status() == Status::Unique {
                    spare[index].get_or_insert(cells);
                }
            }
            untried.retain(|&(index, clues)| spare[index].is_none() && !clues.is_empty());
        }
        spare
    }
}
