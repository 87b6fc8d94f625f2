//! `count`

use std::fmt;

use super::judged::TIMED_OUT;
use crate::grid::Puzzles;
use crate::output::grouped;
use crate::pipeline::{Batch, Operation, RecordRef, Tools, totals};
use crate::rows::Column::{self, Cages, Complete, Line, Note, Puzzle, Regions, Rules, Solutions};
use crate::rows::{Schema, Value};
use crate::solver::{Status, count_until};
use crate::variant::Halt;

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
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Solutions, Complete, Note],
        extra: &[Rules, Regions, Cages, Column::Box, Column::Symbols],
        board: Puzzle,
    };
    type Totals = SolutionTotals;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> SolutionTotals {
        let (Self(limit), is_stopped) = (self, batch.stop_signal());
        let timeout = tools.variant_solver.timeout;
        // Classic puzzles share the lanes, unless each has a clock of its own.
        let together = timeout.is_none().then(|| batch.records().written());
        let counts =
            together.map(|all| count_until(&mut tools.solver, all, limit.get(), &is_stopped));
        let mut totals = SolutionTotals::default();
        batch.each(|record, batch| {
            let halt = Halt::new(timeout, &is_stopped);
            let (solutions, is_complete) = match (record.variant(), &counts) {
                (Some(puzzle), _) => {
                    let found = tools.variant_solver.count_until(
                        puzzle,
                        limit.get().saturating_add(1),
                        halt,
                    );
                    (
                        found.unwrap_or_else(|it| it).min(limit.get()),
                        found.is_ok_and(|it| it <= limit.get() && it < u64::MAX),
                    )
                }
                (None, Some(counts)) => {
                    (counts[record.index].solutions(), counts[record.index].is_complete())
                }
                (None, None) => {
                    let alone = Puzzles::Mixed(&[record.puzzle()]);
                    let count =
                        count_until(&mut tools.solver, alone, limit.get(), &|| halt.is_due())[0];
                    (count.solutions(), count.is_complete() && !halt.is_due())
                }
            };
            let conflict = (solutions == 0).then(|| conflict(record)).flatten();
            let (status, note) = match (solutions, &conflict) {
                (_, Some(conflict)) => (Status::Conflict, Value::Text(conflict)),
                _ if !is_complete && solutions < limit.get() => {
                    (Status::Undecided, Value::Name(TIMED_OUT))
                }
                _ if !is_complete => (Status::Multiple, Value::Display(limit)),
                (0, _) => (Status::Unsolvable, Value::Empty),
                (1, _) => (Status::Unique, Value::Empty),
                _ => (Status::Multiple, Value::Empty),
            };
            batch.count(status, 1);
            totals.solutions = totals.solutions.saturating_add(solutions);
            if status == Status::Undecided {
                batch.fail(record, note);
            } else if !is_complete {
                totals.incomplete += 1;
                batch.warn(record, limit);
            }
            batch.push(record, (Solutions.is(solutions), Complete.is(is_complete), Note.is(note)));
        });
        totals
    }
}

fn conflict(record: RecordRef) -> Option<String> {
    match record.variant() {
        Some(puzzle) => puzzle.conflict(),
        None => record.givens.conflict().map(|conflict| conflict.to_string()),
    }
}
