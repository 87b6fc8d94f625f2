//! `minimize`

use super::solved::Solved;
use crate::generate::Minimizer;
use crate::grid::Symmetry;
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::rows::Column::*;
use crate::rows::{Schema, Shown, Value};
use crate::solver::Goal;

/// Removes the clues that each puzzle can do without. One without a unique solution fails.
pub struct Minimize {
    /// Another seed removes the clues in another order.
    pub seed: u64,
    /// Groups of clues that go together.
    pub symmetry: Symmetry,
}

impl Operation for Minimize {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Clues, Note],
        extra: &[Removed, Solution],
        board: Puzzle,
    };
    /// The clues removed.
    type Totals = u64;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> u64 {
        batch.solve(tools, Goal::Uniqueness);
        let puzzles: Vec<_> = batch.puzzles().map(RecordRef::puzzle).collect();
        let minimizer = Minimizer::new(self.seed).symmetry(self.symmetry);
        let results = minimizer.solver(tools.solver.clone()).minimize_any(&puzzles);
        let mut total = 0;
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            let Some(minimal) = results[record.index] else {
                solved.reject(record, batch);
                return batch.push(record, (Note.is(solved.note()), Clues.is(Value::Empty)));
            };
            let removed = record.givens.clue_count() - minimal.givens().clue_count();
            total += removed as u64;
            batch.push(record, (Shown::from(minimal), Removed.is(removed), solved));
        });
        total
    }
}
