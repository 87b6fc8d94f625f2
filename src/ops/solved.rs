//! The columns that the solver fills, in any operation.

use std::array;
use std::sync::LazyLock;

use crate::grid::{Cell, Grid};
use crate::pipeline::{Batch, Evidence, RecordRef};
use crate::rows::{Column, Row, Value};
use crate::solver::{Outcome, Status};

/// A puzzle's givens, and what the solver says of it.
#[derive(Clone, Copy)]
pub struct Solved<'a>(pub &'a Grid, pub &'a Outcome);

impl<'a> Solved<'a> {
    /// That of `record`, among the `outcomes` of its batch.
    #[inline(always)]
    pub fn of(record: RecordRef<'a>, outcomes: &'a [Outcome]) -> Self {
        Self(record.givens, &outcomes[record.index])
    }

    #[inline(always)]
    pub fn status(self) -> Status {
        self.1.status()
    }

    /// Empty, or why the puzzle has no unique solution.
    #[inline(always)]
    pub fn note(self) -> Value<'static> {
        match self.status() {
            Status::Unique | Status::Solved => Value::Empty,
            _ => self.cause(),
        }
    }

    fn cause(self) -> Value<'static> {
        // Whole files of such puzzles exist, so the 81 sentences are made once.
        static AMBIGUOUS: LazyLock<[String; 81]> = LazyLock::new(|| {
            array::from_fn(|index| format!("two solutions differ at {}", Cell::from_index(index)))
        });
        match (self.status(), self.1.ambiguous_cell()) {
            (Status::Multiple, Some(cell)) => Value::Name(&AMBIGUOUS[cell.index()]),
            (Status::Multiple, None) => Value::Name("more than one solution"),
            (Status::Conflict, _) => self.0.conflict().into(),
            _ => Value::Name("no solution"),
        }
    }

    /// Fails `record` for its status.
    pub(super) fn reject(self, record: RecordRef, batch: &mut Batch) {
        batch.fail(record, self.note());
        batch.exhibit(record, self.status(), self.note(), Evidence::Puzzle(*self.0));
    }
}

impl Row for Solved<'_> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let outcome = self.1;
        Some(match column {
            Column::Status => outcome.status().into(),
            Column::Note => self.note(),
            Column::Solution => outcome.solution().into(),
            Column::Propagated => outcome.propagated().into(),
            Column::Guesses => outcome.guesses().into(),
            Column::Depth => outcome.depth().into(),
            Column::Backtracks => outcome.backtracks().into(),
            _ => return None,
        })
    }
}
