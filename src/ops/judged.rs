//! What a solver says of a puzzle of either kind, for the operations that take both.

use std::fmt;

use super::solved::Solved;
use crate::pipeline::{Batch, Evidence, RecordRef};
use crate::rows::{Column, Row, Value};
use crate::solver::{Outcome, Status};
use crate::variant::{Variant, VariantOutcome};

/// The note on a puzzle whose time ran out.
pub(super) const TIMED_OUT: &str = "undecided within the --timeout";

/// It displays as its note.
#[derive(Clone, Copy)]
pub enum Judged<'a> {
    Classic(Solved<'a>),
    Variant(&'a Variant, &'a VariantOutcome),
}

impl<'a> Judged<'a> {
    /// That of `record`, among the outcomes of its batch.
    #[inline(always)]
    pub fn of(
        record: RecordRef<'a>,
        classic: &'a [Outcome],
        variants: &'a [VariantOutcome],
    ) -> Self {
        match record.variant() {
            Some(puzzle) => Self::Variant(puzzle, &variants[record.index]),
            None => Self::Classic(Solved::of(record, classic)),
        }
    }

    #[inline(always)]
    pub fn status(self) -> Status {
        match self {
            Self::Classic(solved) => solved.status(),
            Self::Variant(_, outcome) => outcome.status(),
        }
    }

    #[inline(always)]
    pub fn guesses(self) -> u64 {
        match self {
            Self::Classic(Solved(_, outcome)) => outcome.guesses(),
            Self::Variant(_, outcome) => outcome.effort.guesses,
        }
    }

    /// Fails `record` for its status.
    pub(super) fn reject(self, record: RecordRef, batch: &mut Batch) {
        batch.fail(record, self);
        batch.exhibit(record, self.status(), self, Evidence::of(record));
    }
}

impl fmt::Display for Judged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, outcome) = match *self {
            Self::Classic(solved) => return solved.note().fmt(f),
            Self::Variant(puzzle, outcome) => (puzzle, outcome),
        };
        match (outcome.status(), outcome.ambiguous_cell) {
            (Status::Multiple, Some(cell)) => {
                write!(f, "two solutions differ at {}", puzzle.spot(cell))
            }
            (Status::Conflict, _) => puzzle.conflict().unwrap_or_default().fmt(f),
            (Status::Unsolvable, _) => "no solution".fmt(f),
            (Status::Undecided, _) => TIMED_OUT.fmt(f),
            _ => Ok(()),
        }
    }
}

impl Row for Judged<'_> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let outcome = match self {
            Self::Classic(solved) => return solved.get(column),
            Self::Variant(_, outcome) => outcome,
        };
        Some(match column {
            Column::Status => outcome.status().into(),
            Column::Note if matches!(outcome.status(), Status::Unique | Status::Solved) => {
                Value::Empty
            }
            Column::Note => Value::Display(self),
            Column::Solution => outcome.solution().into(),
            Column::Propagated => outcome.effort.propagated.into(),
            Column::Guesses => outcome.effort.guesses.into(),
            Column::Depth => outcome.effort.depth.into(),
            Column::Backtracks => outcome.effort.dead_ends.into(),
            _ => return None,
        })
    }
}
