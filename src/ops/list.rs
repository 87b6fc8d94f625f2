//! The records as they were read, which is what Python's `read` gives.

use crate::grid::Grid;
use crate::input::Solution;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::{self, Cages, Clues, Line, Note, Puzzle, Regions, Rules};
use crate::rows::Schema;
use crate::variant::Board;

/// Gives a row for each record, and solves nothing.
pub struct List;

impl Operation for List {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Note],
        extra: &[Column::Solution, Clues, Rules, Regions, Cages, Column::Box, Column::Symbols],
        board: Puzzle,
    };
    type Totals = ();

    fn run(&self, _: &mut Tools, batch: &mut Batch) {
        batch.each(|record, batch| {
            if let Some((puzzle, label)) = record.variant().zip(record.variant_solution()) {
                let (blanks, note) = (Board::empty(puzzle.rules().size()), label.as_ref().err());
                let note = note.map(|fault| format!("solution: {fault}"));
                let solution = Column::Solution.is(label.as_ref().unwrap_or(&blanks));
                return batch.push(record, (solution, Note.is(note.as_ref())));
            }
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
