//! `minimize`

use super::solved::{Solved, TIMED_OUT, unique_puzzles};
use crate::engine::{Digits, Sudoku, UniquePuzzles};
use crate::grid::Symmetry;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::{Schema, Value};
use crate::solver::{self, Goal};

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
        extra: &[Removed, Solution, AllRules],
        board: Puzzle,
    };
    /// The clues removed.
    type Totals = u64;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> u64 {
        batch.solve(tools, Goal::Uniqueness);
        let puzzles = unique_puzzles(batch, &tools.outcomes);
        let unique = UniquePuzzles { puzzles, symmetry: self.symmetry, stop: batch.stop() };
        let mut results = P::minimize(&mut tools.solver, unique, self.seed).into_iter();
        let mut total = 0;
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            if solved.status() != solver::Status::Unique {
                solved.reject(record, batch);
                batch.push(record, (Note.is(solved.note()), Clues.is(Value::Empty)));
            } else if let Some(Ok(minimal)) = results.next() {
                let removed = record.givens.clue_count() - minimal.givens().clue_count();
                total += removed as u64;
                batch.push(record, (minimal, Removed.is(removed), solved));
            } else {
                batch.fail(record, TIMED_OUT);
                batch.push(record, (Note.is(TIMED_OUT), Clues.is(Value::Empty)));
            }
        });
        total
    }
}
