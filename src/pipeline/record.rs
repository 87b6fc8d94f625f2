//! The columns that records have before any operation.

use std::sync::Arc;

use crate::grid::{AnyPuzzle, Grid};
use crate::input::{Malformed, Records, Solution};
use crate::rows::{Column, Row, Value};
use crate::solver::Status;

/// A well-formed record of a batch.
#[derive(Clone, Copy)]
pub struct RecordRef<'a> {
    /// Its place among the batch's puzzles, and in any list that has an item for each.
    pub index: usize,
    pub line: u64,
    /// Its givens. Of pencil marks, those are the cells with one candidate.
    pub givens: &'a Grid,
    /// The name of its input.
    pub file: &'a Arc<str>,
    pub(super) records: &'a Records,
}

impl<'a> RecordRef<'a> {
    /// The puzzle as it was written.
    pub fn puzzle(self) -> AnyPuzzle {
        self.records.puzzle(self.index)
    }

    /// The solution that came with it.
    #[inline]
    pub fn solution(self) -> &'a Solution {
        self.records.solution(self.index)
    }

    /// Its place among all of the batch's records.
    pub fn place(self) -> usize {
        self.records.place_of(self.index)
    }

    /// The text of the input column at this place among those that are read.
    pub fn field(self, field: usize) -> &'a str {
        self.records.field(self.place(), field)
    }

    /// The text of the columns `played` and `notes`, where they are read and not empty.
    pub fn player_fields(self) -> [Option<&'a str>; 2] {
        let text =
            |field: Option<usize>| Some(self.field(field?).trim()).filter(|it| !it.is_empty());
        self.records.player_fields().map(text)
    }
}

impl Row for RecordRef<'_> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        Some(match column {
            Column::Line => self.line.into(),
            Column::File => Value::Text(self.file),
            Column::Candidates => self.records.marks(self.index).into(),
            Column::Kept(field) => self.records.kept(self.place(), field),
            _ => return Row::get(self.givens, column),
        })
    }
}

/// The row of a record that is not a puzzle, which is the same in every operation.
pub(super) struct MalformedRow<'a> {
    pub bad: &'a Malformed,
    pub file: &'a str,
    pub records: &'a Records,
}

impl Row for MalformedRow<'_> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        use Column::*;
        Some(match column {
            Line => self.bad.line.into(),
            File => Value::Text(self.file),
            Status | Problems | Verdict | Result => self::Status::Malformed.into(),
            Note | Text => Value::Display(&self.bad.fault),
            Solved => false.into(),
            Houses | Placements | Eliminations | Pattern | Blockers | Links | Proof | Mistakes
            | Steps => Value::Json("[]"),
            Kept(field) => self.records.kept(self.bad.place, field),
            _ => return None,
        })
    }
}
