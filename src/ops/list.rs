//! The records as they were read, which is what Python's `read` gives.

use crate::engine::{Digits, Sudoku};
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::{AllRules, Clues, Line, Note, Puzzle, Solution};
use crate::rows::Schema;
use crate::variant::Board;

/// Gives a row for each record, and solves nothing.
pub struct ListRecords;

impl Operation for ListRecords {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Note],
        extra: &[Solution, Clues, AllRules],
        board: Puzzle,
    };
    type Totals = ();

    fn run<P: Sudoku>(&self, _: &mut Tools<P>, batch: &mut Batch<P>) {
        batch.each(|record, batch| {
            let fault = record.label().and_then(Result::err);
            // A damaged solution becomes an empty board. No value at all would pass a later check.
            let blanks = fault.map(|_| Board::empty(record.givens.size()));
            let label = record.label().and_then(Result::ok).map(Digits::field);
            let solution = Solution.is(label.or(blanks.as_ref().map(Board::field)));
            let note = fault.map(|it| format!("solution: {it}"));
            batch.push(record, (solution, Note.is(note.as_ref())));
        });
    }
}
