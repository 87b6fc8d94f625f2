//! The columns that records have before any operation.

use std::borrow::Cow;
use std::sync::Arc;

use crate::engine::{Digits, Sudoku};
use crate::grid::Candidates;
use crate::input::{Fault, Malformed, Records};
use crate::rows::{Chosen, Column, Row, Value};
use crate::solver::Status;

/// A well-formed record of a batch.
pub struct RecordRef<'a, P: Sudoku> {
    /// Its place among the batch's puzzles, and in any list that has an item for each.
    pub index: usize,
    pub line: u64,
    /// Its givens. Of pencil marks, those are the cells with one candidate.
    pub givens: &'a P::Board,
    /// The name of its input.
    pub file: &'a Arc<str>,
    pub(super) records: &'a Records,
}

impl<P: Sudoku> Clone for RecordRef<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Sudoku> Copy for RecordRef<'_, P> {}

impl<'a, P: Sudoku> RecordRef<'a, P> {
    #[inline]
    pub fn puzzle(self) -> Cow<'a, P> {
        P::stored(self.records, self.index)
    }

    /// Its pencil marks, if it has any.
    pub fn marks(self) -> Option<&'a Candidates> {
        self.records.marks(self.index)
    }

    /// The solution that came with it, if any, which has not been checked.
    #[inline]
    pub fn label(self) -> Option<Result<&'a P::Board, Fault>> {
        P::stored_label(self.records, self.index)
    }

    /// Its place among all of the batch's records.
    #[inline]
    pub fn place(self) -> usize {
        self.records.place_of(self.index)
    }

    /// A row whose remaining columns are those of this record.
    pub fn behind(self, row: impl Row) -> impl Row {
        RecordRow(row, self)
    }

    #[inline(never)]
    fn own_value(&self, column: Column) -> Value<'_> {
        self.value(column)
    }

    /// What stands in a column of the table that its own input lacks.
    #[inline(never)]
    fn substitute(self, column: Column) -> Value<'a> {
        match (column, self.label()) {
            (Column::Spelling, _) => self.spelling(),
            (Column::Label, Some(Ok(solution))) => solution.field(),
            (Column::Label, Some(Err(_))) => self.records.damaged_solution(self.index).into(),
            _ => Value::Empty,
        }
    }

    /// Its text, if that is a line or a string, or else its puzzle as we write it.
    fn spelling(self) -> Value<'a> {
        let text = str::from_utf8(self.records.text(self.place())).map_or("", str::trim);
        let text = text
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'))
            .filter(|it| it.len() == 81)
            .unwrap_or(text);
        let is_line = !text.contains(['\n', '\r', '"', '[', '{']);
        match self.marks() {
            _ if text.len() >= self.givens.values().len() && is_line => text.into(),
            Some(marks) => marks.into(),
            None => self.givens.field(),
        }
    }

    /// The text of the input column at this place among those that are read.
    pub fn field(self, field: usize) -> &'a str {
        self.records.field(self.place(), field)
    }

    /// The text of each of the reader's optional fields, unless it is empty.
    pub fn optional_fields<const COUNT: usize>(self) -> [Option<&'a str>; COUNT] {
        let text = |at| Some(self.field(self.records.width.checked_sub(COUNT)? + at).trim());
        std::array::from_fn(|at| text(at).filter(|text| !text.is_empty()))
    }
}

impl<P: Sudoku> Row for RecordRef<'_, P> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        Some(match column {
            Column::Line => self.line.into(),
            Column::File => Value::Text(self.file),
            Column::Candidates => self.marks().into(),
            Column::Kept(place) => match source(self.records, place) {
                Column::Kept(field) => self.records.kept(self.place(), field),
                other => self.substitute(other),
            },
            Column::Stored(place) => stored(self.records, self.place(), place),
            Column::Source => Value::Stored(self.records.text(self.place())),
            Column::LaterKeys => Value::Json(self.records.later_keys(self.place())?),
            Column::Spelling | Column::Label => self.substitute(column),
            Column::Puzzle => self.givens.field(),
            Column::Clues => self.givens.clue_count().into(),
            _ => return self.records.variants.get(self.index)?.1.puzzle.get(column),
        })
    }
}

/// It says what the pair would. But each kind of row is compiled once, and not for both methods of
/// a `dyn Row`, and has no copy of the record's columns.
struct RecordRow<'a, R, P: Sudoku>(R, RecordRef<'a, P>);

impl<R: Row, P: Sudoku> Row for RecordRow<'_, R, P> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        Some(self.value(column))
    }

    #[inline(never)]
    fn value(&self, column: Column) -> Value<'_> {
        self.0.get(column).unwrap_or_else(|| self.1.own_value(column))
    }
}

/// What stands at this place of the inputs' table.
#[inline]
fn source(records: &Records, place: usize) -> Column {
    records.sources.get(place).copied().unwrap_or(Column::Kept(place))
}

fn stored(records: &Records, record: usize, place: usize) -> Value<'_> {
    match source(records, place) {
        Column::Kept(field) => Value::Stored(records.stored(record, field)),
        _ => Value::Empty,
    }
}

/// The row of a record that is not a puzzle, which is the same in every operation.
pub(super) struct MalformedRow<'a> {
    pub bad: &'a Malformed,
    pub file: &'a str,
    pub records: &'a Records,
    pub chosen: &'a [Chosen],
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
            Kept(place) => match source(self.records, place) {
                Kept(field) => self.records.kept(self.bad.place, field),
                other => return self.get(other),
            },
            Stored(place) => stored(self.records, self.bad.place, place),
            Source => Value::Stored(self.records.text(self.bad.place)),
            LaterKeys => Value::Json(self.records.later_keys(self.bad.place)?),
            Spelling => match str::from_utf8(self.records.text(self.bad.place)).map(str::trim) {
                Ok("") | Err(_) => Value::Text(&self.bad.text),
                Ok(text) => Value::Text(text),
            },
            _ => {
                let replaced = self.chosen.iter().find(|it| it.column == column)?.replaces?;
                return self.get(replaced);
            }
        })
    }
}
