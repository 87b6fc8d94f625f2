//! The records as they were read, which is what Python's `read` gives.

use crate::grid::Grid;
use crate::input::Solution;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::{self, Clues, Line, Note, Puzzle};
use crate::rows::Schema;

/// Gives a row for each record, and solves nothing.
pub struct List;

impl Operation for List {
    const SCHEMA: Schema =
        Schema { default: &[Line, Puzzle, Note], extra: &[Column::Solution, Clues], board: Puzzle };
    type Totals = ();

    fn run(&self, _: &mut Tools, batch: &mut Batch) {
        batch.each(|record, batch| {
            let (solution, note) = match record.solution() {
                Solution::Absent => (None, None),
                Solution::Given(solution) => (Some(solution), None),
                // As an empty value it would pass a later check, which skips those.
                Solution::Unreadable(fault) => {
                    (Some(&Grid::EMPTY), Some(format!("solution: {fault}")))
                }
            };
            batch.push(record, (Column::Solution.is(solution), Note.is(note.as_ref())));
        });
    }
}
