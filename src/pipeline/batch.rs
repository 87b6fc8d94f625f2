//! Where a job puts what it finds.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::relay::Relay;
use super::run::Parcel;
use super::{Diagnostic, Job, SHOWN_DIAGNOSTICS};
use crate::grid::{Candidates, Grid};
use crate::input::{Kept, Malformed, Records, Solution};
use crate::output::{Buffer, Field, Format, Table, Value};
use crate::solver::{Outcome, Status};

/// Rows of more bytes than this are written at once, so that no job's output piles up.
const MOST_BUFFERED_BYTES: usize = 4 << 20;

/// The shared columns of one puzzle's row.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    index: usize,
    status: Value<'a>,
    note: Value<'a>,
    replacement: Option<(&'a Grid, Option<&'a Candidates>)>,
}

impl<'a> Row<'a> {
    /// The row of the puzzle at this index of [`Records::puzzles`], with no status and no note.
    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self { index, status: Value::Empty, note: Value::Empty, replacement: None }
    }

    /// Fills the `status` column.
    #[inline(always)]
    pub fn status(self, status: Status) -> Self {
        Self { status: Value::Name(status.name()), ..self }
    }

    /// Fills the `note` column.
    #[inline(always)]
    pub fn note(self, note: impl Into<Value<'a>>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Shows another puzzle than the one that was read, with its pencil marks if it has any.
    #[inline(always)]
    pub fn puzzle(self, puzzle: &'a Grid, candidates: Option<&'a Candidates>) -> Self {
        Self { replacement: Some((puzzle, candidates)), ..self }
    }
}

/// The results of one chunk: rows, diagnostics and totals.
pub struct Batch<'a, J: Job> {
    /// The job's own totals for this chunk.
    pub totals: J::Totals,
    table: &'a Table<J::Column>,
    origin: Origin<'a>,
    task: u64,
    parcel: &'a mut Parcel<J::Totals>,
    relay: &'a Relay<'a, Parcel<J::Totals>>,
}

impl<'a, J: Job> Batch<'a, J> {
    pub(super) fn new(
        table: &'a Table<J::Column>,
        records: &'a Records,
        file: &'a Arc<str>,
        task: u64,
        parcel: &'a mut Parcel<J::Totals>,
        relay: &'a Relay<'a, Parcel<J::Totals>>,
    ) -> Self {
        let malformed = records.malformed().len() as u64;
        parcel.tally.records = records.len() as u64;
        parcel.tally.count(Status::Malformed, malformed);
        (parcel.tally.failed, parcel.tally.diagnostics) = (malformed, malformed);
        let origin = Origin { records, file, lines: records.lines(), puzzles: records.puzzles() };
        Self { totals: J::Totals::default(), table, origin, task, parcel, relay }
    }

    /// The name of the input.
    pub fn file(&self) -> &'a Arc<str> {
        self.origin.file
    }

    /// The output format.
    pub fn format(&self) -> Format {
        self.table.format()
    }

    /// Whether the rows will show `column`.
    pub fn shows(&self, column: J::Column) -> bool {
        self.table.shows(Field::Own(column))
    }

    /// Writes a row for a puzzle. `own` is asked for each of the job's columns that is shown.
    pub fn push<'v>(&mut self, row: Row<'v>, own: impl Fn(J::Column) -> Value<'v>) {
        let origin = self.origin;
        self.table.write_row(&mut self.parcel.rows, &|field| match field {
            Field::Own(column) => own(column),
            _ => origin.value(row, field),
        });
        self.flush_if_large();
    }

    /// Writes `count` rows for one puzzle, by the fastest path. `own` is given each one's place.
    pub fn push_many<'v>(
        &mut self,
        row: Row<'v>,
        count: usize,
        own: impl Fn(usize, J::Column) -> Value<'v>,
    ) {
        self.push_run(0..count, move |_| row, &own);
        self.flush_if_large();
    }

    /// Writes a row for one of the batch's malformed records, with its line, status, note and kept columns.
    pub fn push_malformed<'v>(&mut self, bad: &Malformed, own: impl Fn(J::Column) -> Value<'v>) {
        let Origin { records, file, .. } = self.origin;
        self.table.write_row(&mut self.parcel.rows, &|field| match field {
            Field::Line => bad.line.into(),
            Field::File => Value::Text(file),
            Field::Puzzle | Field::Candidates => Value::Empty,
            Field::Status => Value::Name(Status::Malformed.name()),
            Field::Note => Value::Display(&bad.fault),
            Field::Kept(place) => kept(records, bad.place, place),
            Field::Own(column) => own(column),
        });
        self.flush_if_large();
    }

    /// Writes a row for every record. `row` and `own` are given a puzzle's index; a malformed
    /// record leaves the job's columns empty. This is the fastest path, if both are `move`
    /// closures and `#[inline(always)]`.
    #[inline]
    pub fn push_all<'v>(
        &mut self,
        row: impl Fn(usize) -> Row<'v> + Copy,
        own: impl Fn(usize, J::Column) -> Value<'v> + Copy,
    ) {
        let origin = self.origin;
        let mut start = 0;
        for bad in origin.records.malformed().iter().map(Some).chain([None]) {
            let end = bad.map_or(origin.puzzles.len(), |bad| bad.puzzles_before);
            self.push_run(start..end, row, own);
            if let Some(bad) = bad {
                self.push_malformed(bad, |_| Value::Empty);
            }
            start = end;
        }
    }

    #[inline]
    fn push_run<'v>(
        &mut self,
        indices: Range<usize>,
        row: impl Fn(usize) -> Row<'v> + Copy,
        own: impl Fn(usize, J::Column) -> Value<'v> + Copy,
    ) {
        let origin = self.origin;
        self.table.write_rows(
            &mut self.parcel.rows,
            indices,
            #[inline(always)]
            move |index| {
                let row = row(index);
                #[inline(always)]
                move |field| match field {
                    Field::Own(column) => own(index, column),
                    _ => origin.value(row, field),
                }
            },
        );
    }

    /// Starts a record in a format of the job's own, and returns the buffer to write it in, with
    /// its final newline. Text from the input must go through [`crate::output::Printable`].
    pub fn text(&mut self) -> &mut Buffer {
        self.flush_if_large();
        self.parcel.rows.push(self.table.format().separator());
        &mut self.parcel.rows
    }

    /// Counts a puzzle's status for the summary.
    #[inline]
    pub fn count(&mut self, status: Status) {
        self.parcel.tally.count(status, 1);
    }

    /// Counts the statuses of all `outcomes`.
    #[inline]
    pub fn count_all(&mut self, outcomes: &[Outcome]) {
        for run in outcomes.chunk_by(|a, b| a.status() == b.status()) {
            self.parcel.tally.count(run[0].status(), run.len() as u64);
        }
    }

    /// Reports that the puzzle at `index` fails, which makes the exit status 1.
    pub fn fail(&mut self, index: usize, cause: impl Display) {
        self.parcel.tally.failed += 1;
        self.warn(index, cause);
    }

    /// Reports something about the puzzle at `index`, without failing it.
    pub fn warn(&mut self, index: usize, cause: impl Display) {
        self.parcel.tally.diagnostics += 1;
        if self.parcel.diagnostics.len() < SHOWN_DIAGNOSTICS {
            let diagnostic = self.origin.diagnostic(self.origin.lines[index], cause);
            self.parcel.diagnostics.push(diagnostic);
        }
    }

    /// The solution that came with the puzzle at `index`, for a job that passes it on. One that
    /// cannot be read gets a warning.
    pub fn carried_solution(&mut self, index: usize) -> Option<&'a Grid> {
        match self.origin.records.solution(index) {
            Solution::Given(solution) => Some(solution),
            Solution::Absent => None,
            Solution::Unreadable(fault) => {
                self.warn(index, format_args!("solution left out: {fault}"));
                None
            }
        }
    }

    /// Runs `stage` after those of all earlier batches and before those of all later ones, for
    /// work that must see the records in order. Call it once a batch at most.
    pub fn in_order<R>(&mut self, stage: impl FnOnce() -> R) -> R {
        self.relay.in_order(self.task, stage)
    }

    /// Whether the run has been given up. A job that works long on one batch should look.
    pub fn is_stopped(&self) -> bool {
        self.relay.is_stopped()
    }

    fn flush_if_large(&mut self) {
        if self.parcel.rows.len() > MOST_BUFFERED_BYTES {
            self.relay.flush(self.task, self.parcel);
        }
    }

    pub(super) fn finish(self) -> J::Totals {
        let malformed = self.origin.records.malformed().iter().take(SHOWN_DIAGNOSTICS);
        let diagnostics = &mut self.parcel.diagnostics;
        diagnostics.extend(malformed.map(|bad| self.origin.diagnostic(bad.line, bad.fault)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        self.totals
    }
}

fn kept(records: &Records, record: usize, field: usize) -> Value<'_> {
    match records.kept(record, field) {
        Kept::Null => Value::Empty,
        Kept::Text(text) => Value::Text(text),
        Kept::Literal(text) => Value::Literal(text),
        Kept::Stored(bytes) => Value::Stored(bytes),
    }
}

/// The records of a batch, and the name of their input.
#[derive(Clone, Copy)]
struct Origin<'a> {
    records: &'a Records,
    file: &'a Arc<str>,
    // Every row needs these. By value they stay in registers, whatever is written meanwhile.
    lines: &'a [u64],
    puzzles: &'a [Grid],
}

impl<'a> Origin<'a> {
    /// The value of a shared column.
    #[inline(always)]
    fn value<C>(self, row: Row<'a>, field: Field<C>) -> Value<'a> {
        let (records, index) = (self.records, row.index);
        match (field, row.replacement) {
            (Field::Line, _) => self.lines[index].into(),
            (Field::File, _) => Value::Text(self.file),
            (Field::Puzzle, Some((puzzle, _))) => puzzle.into(),
            (Field::Puzzle, None) => (&self.puzzles[index]).into(),
            (Field::Candidates, Some((_, candidates))) => candidates.into(),
            (Field::Candidates, None) => records.marks(index).into(),
            (Field::Status, _) => row.status,
            (Field::Note, _) => row.note,
            (Field::Kept(place), _) => kept(records, records.place_of(index), place),
            (Field::Own(_), _) => Value::Empty,
        }
    }

    fn diagnostic(self, line: u64, cause: impl Display) -> Diagnostic {
        Diagnostic { file: Arc::clone(self.file), line, cause: cause.to_string() }
    }
}
