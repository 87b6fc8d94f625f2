//! An operation, and what it is given: tools, and a batch of records that takes its rows.

use std::fmt::Display;
use std::marker::PhantomData;
use std::mem;
use std::sync::Arc;

use super::observations::{Evidence, Observations};
use super::record::{MalformedRow, RecordRef};
use super::results::Results;
use super::sequencer::Sequencer;
use super::tally::{Diagnostic, SHOWN_DIAGNOSTICS};
use super::tools::Tools;
use super::totals::Totals;
use crate::engine::{Answer, Sudoku};
use crate::input::{Entry, Malformed, Records};
use crate::output::{Page, Writer};
use crate::rows::{Column, Filter, Row, Schema};
use crate::solver::{Goal, Status};

/// A page of more bytes than this is written at once, so that no operation's rows pile up.
const MOST_BUFFERED_BYTES: usize = 4 << 20;

/// Something to do with puzzles. It knows nothing of bytes, flags or Python.
pub trait Operation: Sync {
    const SCHEMA: Schema;
    /// What it adds up, or collects.
    type Totals: Totals;

    /// Gives `batch` the rows of its puzzles, in order, and returns their totals. Neither may
    /// depend on where batches end.
    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Self::Totals;

    /// Learns of records that an earlier run has processed, if later rows depend on them. It is
    /// given the totals of that run.
    fn recall<P: Sudoku>(&self, _: &mut Tools<P>, _: &mut Batch<P>, _: &Self::Totals) {}
}

/// Some records, and the place for what an operation finds in them.
///
/// Operations see only the puzzles. The batch itself counts and fails the malformed records, and
/// puts their rows among the others. `P` is the kind of all its puzzles, or `()` for a whole chunk.
pub struct Batch<'a, P = ()> {
    pub(super) records: &'a Records,
    pub(super) shared: Shared<'a>,
    pub(super) results: &'a mut Results,
    pub(super) lists_malformed: bool,
    /// The place of its first record in its chunk.
    pub(super) start: usize,
    /// Whether its task has no later batch.
    pub(super) is_last: bool,
    pub(super) kind: PhantomData<P>,
}

/// What the batches of one chunk share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub file: &'a Arc<str>,
    pub writer: &'a Writer,
    pub copiers: &'a [Writer],
    pub sequencer: &'a Sequencer<'a, Results>,
    pub task: u64,
    /// The number of the first record and the step to the next, if those are known.
    pub numbering: Option<(u64, u64)>,
    /// Whether they are only to be recalled.
    pub is_done: bool,
}

impl<'a, P> Batch<'a, P> {
    /// The records, column by column.
    pub fn records(&self) -> &'a Records {
        self.records
    }
}

/// Reading.
impl<'a, P: Sudoku> Batch<'a, P> {
    /// The name of their input.
    pub fn file(&self) -> &'a Arc<str> {
        self.shared.file
    }

    /// The puzzles, for work that writes no row.
    #[inline]
    pub fn puzzles(&self) -> impl Iterator<Item = RecordRef<'a, P>> + use<'a, P> {
        (0..self.records.lines().len()).map(self.lookup())
    }

    #[inline(always)]
    fn lookup(&self) -> impl Fn(usize) -> RecordRef<'a, P> + Copy + use<'a, P> {
        // By value these stay in registers, whatever is written meanwhile.
        let (records, file) = (self.records, self.shared.file);
        let (lines, givens) = (records.lines(), P::stored_givens(records));
        #[inline(always)]
        move |index| RecordRef { index, line: lines[index], givens: givens(index), file, records }
    }

    /// Leaves an outcome for each puzzle in `tools`, and counts their statuses.
    pub fn solve(&mut self, tools: &mut Tools<P>, goal: Goal) {
        self.solve_aside(tools, goal);
        for run in tools.outcomes.chunk_by(|a, b| a.status() == b.status()) {
            self.count(run[0].status(), run.len());
        }
        self.observe(tools);
    }

    /// The same without counting, for an operation whose result the statuses are not.
    pub fn solve_aside(&self, tools: &mut Tools<P>, goal: Goal) {
        P::solve_stored(
            &mut tools.solver,
            self.records,
            goal,
            &self.stop_signal(),
            &mut tools.outcomes,
        );
    }

    /// The solution that came with a puzzle, for an operation that passes it on. One that cannot
    /// be read fails its record.
    pub fn carried_solution(&mut self, record: RecordRef<'a, P>) -> Option<&'a P::Board> {
        let fail = |fault: &_| self.fail(record, format_args!("solution left out: {fault}"));
        record.label()?.inspect_err(fail).ok()
    }

    /// Runs `stage` after those of all earlier batches and before those of all later ones, for
    /// work that must see the records in order. Call it once a batch at most.
    pub fn in_order<R>(&self, stage: impl FnOnce() -> R) -> R {
        self.shared.sequencer.in_order(self.shared.task, self.is_last, stage)
    }

    /// The number in the whole input, from 0, of the record at each place. Call it once a batch at
    /// most, and for every batch.
    pub fn numbers(&self) -> impl Fn(usize) -> u64 + use<P> {
        let Shared { sequencer, task, numbering, .. } = self.shared;
        let (first, step) = match numbering {
            Some((first, step)) => (first + step * self.start as u64, step),
            None => (sequencer.number(task, self.records.len() as u64, self.is_last), 1),
        };
        move |place| first + step * place as u64
    }

    /// Shows `look` the row that a record has before any operation.
    #[inline]
    pub fn with_row<T>(&self, entry: Entry, look: impl FnOnce(&dyn Row) -> T) -> T {
        match entry {
            Entry::Puzzle(index) => look(&self.lookup()(index)),
            Entry::Malformed(bad) => look(&self.malformed_row(bad)),
        }
    }

    fn malformed_row<'b>(&self, bad: &'b Malformed) -> MalformedRow<'b>
    where
        'a: 'b,
    {
        MalformedRow {
            bad,
            file: self.shared.file,
            records: self.records,
            chosen: self.shared.writer.chosen(),
        }
    }

    /// Whether the run has been given up. Long work on one puzzle should look.
    pub fn is_stopped(&self) -> bool {
        self.shared.sequencer.is_stopped()
    }

    /// The same, for work that writes rows meanwhile.
    pub fn stop_signal(&self) -> impl Fn() -> bool + use<'a, P> {
        let sequencer = self.shared.sequencer;
        move || sequencer.is_stopped()
    }
}

/// Writing rows. What a row does not say, its record does.
impl<'a, P: Sudoku> Batch<'a, P> {
    /// Whether the rows will be asked for `column`.
    pub fn shows(&self, column: Column) -> bool {
        self.shared.writer.shows(column)
    }

    /// Whether the rows are those of a table, rather than boards that are laid out.
    pub fn has_columns(&self) -> bool {
        self.shared.writer.format().has_columns()
    }

    /// What a row must pass to be written.
    pub fn filters(&self) -> &[Filter] {
        &self.shared.writer.filters
    }

    /// Gives the malformed records no rows.
    pub fn omit_malformed(&mut self) {
        self.lists_malformed = false;
    }

    /// Calls `visit` for each puzzle in order, which may [push](Batch::push) any number of rows.
    pub fn each(&mut self, mut visit: impl FnMut(RecordRef<'a, P>, &mut Self)) {
        let record = self.lookup();
        for entry in self.records.entries() {
            match entry {
                _ if self.is_stopped() => return,
                Entry::Puzzle(index) => visit(record(index), self),
                Entry::Malformed(bad) => self.push_malformed(bad),
            }
        }
    }

    /// Writes a row for a puzzle.
    pub fn push(&mut self, record: RecordRef<P>, row: impl Row) {
        self.write(&(row, record));
    }

    /// Writes so many rows for a puzzle, by the path of [`Batch::push_all`].
    #[inline]
    pub fn push_many<O: Operation, R: Row>(
        &mut self,
        record: RecordRef<P>,
        rows: usize,
        row: impl Fn(usize) -> R + Copy,
    ) {
        if !P::HAS_SHORT_ROWS {
            return (0..rows).for_each(|place| self.push(record, row(place)));
        }
        let (page, default) = (&mut self.results.page, || O::SCHEMA.default);
        self.shared.writer.write_all(page, default, 0..rows, move |place| (row(place), record));
        self.flush_if_large();
    }

    /// Writes one row for each record. This is the fastest path, if `row` is a `move` closure and
    /// `#[inline(always)]`.
    #[inline]
    pub fn push_all<O: Operation, R: Row>(&mut self, row: impl Fn(RecordRef<'a, P>) -> R + Copy) {
        if !P::HAS_SHORT_ROWS {
            return self.each(|record, batch| batch.push(record, row(record)));
        }
        let (records, record) = (self.records, self.lookup());
        let mut start = 0;
        for bad in records.malformed().iter().map(Some).chain([None]) {
            let end = bad.map_or(records.lines().len(), |bad| bad.puzzles_before);
            self.shared.writer.write_all(
                &mut self.results.page,
                || O::SCHEMA.default,
                start..end,
                #[inline(always)]
                move |index| (row(record(index)), record(index)),
            );
            bad.inspect(|bad| self.push_malformed(bad));
            start = end;
        }
    }

    /// Copies each record to the `part` of that number, if the run has parts. It returns how many
    /// each got.
    pub fn copy_to_parts(&mut self, part: impl Fn(Entry) -> usize) -> Vec<u64> {
        let (mut pages, mut counts) =
            (mem::take(&mut self.results.page.parts), vec![0; self.shared.copiers.len()]);
        pages.resize_with(self.shared.copiers.len(), Page::default);
        for entry in self.records.entries().take_while(|_| !self.shared.copiers.is_empty()) {
            let part = part(entry);
            let is_taken =
                self.with_row(entry, |row| self.shared.copiers[part].write(&mut pages[part], row));
            counts[part] += u64::from(is_taken);
        }
        self.results.page.parts = pages;
        counts
    }

    fn push_malformed(&mut self, bad: &Malformed) {
        if self.lists_malformed {
            self.write(&self.malformed_row(bad));
        }
    }

    fn write(&mut self, row: &dyn Row) {
        self.shared.writer.write(&mut self.results.page, row);
        self.flush_if_large();
    }

    fn flush_if_large(&mut self) {
        if self.results.page.size() > MOST_BUFFERED_BYTES {
            self.shared.sequencer.flush(self.shared.task, self.results);
        }
    }
}

/// Reporting.
impl<P: Sudoku> Batch<'_, P> {
    /// Counts so many puzzles with this status.
    #[inline]
    pub fn count(&mut self, status: Status, puzzles: usize) {
        self.results.findings.tally.count(status, puzzles as u64);
    }

    /// Reports that a puzzle fails, which makes the exit status 1.
    pub fn fail(&mut self, record: RecordRef<P>, cause: impl Display) {
        self.results.findings.tally.failed += 1;
        self.warn(record, cause);
    }

    /// Reports something about a puzzle, without failing it.
    pub fn warn(&mut self, record: RecordRef<P>, cause: impl Display) {
        let findings = &mut self.results.findings;
        findings.tally.diagnostics += 1;
        if findings.diagnostics.len() < SHOWN_DIAGNOSTICS {
            findings.diagnostics.push(Diagnostic::new(self.shared.file, record.line, cause));
        }
    }

    /// What a report will show, if one is wanted.
    pub fn observations(&mut self) -> Option<&mut Observations> {
        self.results.findings.observations.as_deref_mut()
    }

    /// Gives the report, if any, the outcome of each puzzle.
    pub fn observe(&mut self, tools: &Tools<P>) {
        let puzzles = self.puzzles();
        if let Some(seen) = self.observations() {
            puzzles.for_each(|record| seen.add(record, &tools.outcomes[record.index]));
        }
    }

    /// Has the report, if any, show a puzzle that went wrong.
    pub fn show_in_report(
        &mut self,
        record: RecordRef<P>,
        verdict: impl Display,
        note: impl Display,
        evidence: Evidence,
    ) {
        if let Some(seen) = &mut self.results.findings.observations {
            seen.add_failure(self.start + record.place(), record.line, &verdict, &note, evidence);
        }
    }
}

/// A whole chunk.
impl<'a> Batch<'a> {
    pub(super) fn new(records: &'a Records, shared: Shared<'a>, results: &'a mut Results) -> Self {
        Self {
            records,
            shared,
            results,
            lists_malformed: true,
            start: 0,
            is_last: true,
            kind: PhantomData,
        }
    }

    /// Hands the sink the batch's totals, to store.
    pub fn save(&mut self, totals: Vec<u8>) {
        self.results.findings.saved = Some(totals);
    }

    /// Counts the records as a whole, and runs `work` on them.
    pub(super) fn run<T>(mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (findings, malformed) = (&mut self.results.findings, self.records.malformed());
        findings.tally.records = self.records.len() as u64;
        findings.tally.count(Status::Malformed, malformed.len() as u64);
        findings.tally.failed += malformed.len() as u64;
        findings.tally.diagnostics += malformed.len() as u64;
        if let Some(seen) = &mut findings.observations {
            malformed.iter().for_each(|bad| seen.add_malformed(bad));
        }
        let totals = work(&mut self);
        let diagnostics = &mut self.results.findings.diagnostics;
        let first = malformed.iter().take(SHOWN_DIAGNOSTICS);
        diagnostics.extend(first.map(|bad| Diagnostic::new(self.shared.file, bad.line, bad.fault)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        totals
    }
}
