//! `count`

use std::fmt;

use crate::output::grouped;
use crate::pipeline::{Batch, Operation, Tools, totals};
use crate::rows::Column::{Complete, Line, Note, Puzzle, Solutions};
use crate::rows::{Schema, Value};
use crate::solver::{Status, count_until};

/// The most solutions to find of one puzzle, or 0 for all. It displays as the note on a puzzle
/// that has more.
#[derive(Clone, Copy)]
pub struct Limit(pub u64);

impl Limit {
    /// That of the command line and of Python.
    pub const DEFAULT: u64 = 1_000_000;

    pub fn get(self) -> u64 {
        if self.0 == 0 { u64::MAX } else { self.0 }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped at the limit of {}", grouped(self.0))
    }
}

totals! {
    /// The totals of `count` and `enumerate`.
    pub struct SolutionTotals {
        /// All that were found.
        pub solutions: u64,
        /// The puzzles that have more than the limit.
        pub incomplete: u64,
    }
}

/// Counts the solutions of each puzzle.
pub struct CountSolutions(pub Limit);

impl Operation for CountSolutions {
    const SCHEMA: Schema =
        Schema { default: &[Line, Puzzle, Solutions, Complete, Note], extra: &[], board: Puzzle };
    type Totals = SolutionTotals;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> SolutionTotals {
        let (Self(limit), puzzles) = (self, batch.records().written());
        let counts = count_until(&mut tools.solver, puzzles, limit.get(), &|| batch.is_stopped());
        let mut totals = SolutionTotals::default();
        batch.each(|record, batch| {
            let count = counts[record.index];
            let (status, note) = match count.solutions() {
                _ if !count.is_complete() => (Status::Multiple, Value::Display(limit)),
                0 => match record.givens.conflict() {
                    Some(conflict) => (Status::Conflict, conflict.into()),
                    None => (Status::Unsolvable, Value::Empty),
                },
                1 => (Status::Unique, Value::Empty),
                _ => (Status::Multiple, Value::Empty),
            };
            batch.count(status, 1);
            totals.solutions += count.solutions();
            if !count.is_complete() {
                totals.incomplete += 1;
                batch.warn(record, limit);
            }
            let row = (Solutions.is(count.solutions()), Complete.is(count.is_complete()));
            batch.push(record, (row, Note.is(note)));
        });
        totals
    }
}
