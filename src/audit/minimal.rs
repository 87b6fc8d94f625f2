//! Whether every clue is needed.

use super::Board;
use crate::grid::{Cell, CellSet};
use crate::solver::{Goal, Solver, Status};

/// Enough trials to keep the solver's lanes full.
const TRIALS_AT_ONCE: usize = 1024;

impl Solver {
    /// For each puzzle, the first clue in reading order without which it has a unique solution.
    #[doc(hidden)]
    pub fn spare_groups<P: Board>(
        &mut self,
        puzzles: &[P],
        group: impl Fn(Cell) -> CellSet,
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
                    let cells = group(clue) & *clues;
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
