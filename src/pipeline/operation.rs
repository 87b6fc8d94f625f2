//! An operation, and what it is given: tools, and a batch of records that takes its rows.

use std::fmt::Display;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::observations::{Evidence, Observations};
use super::record::{MalformedRow, RecordRef};
use super::relay::Relay;
use super::results::Results;
use super::tally::{Diagnostic, SHOWN_DIAGNOSTICS};
use super::tools::Tools;
use super::totals::Totals;
use crate::grid::Grid;
use crate::input::{Entry, Malformed, Records, Solution};
use crate::output::{Page, Writer};
use crate::rows::{Column, Filter, Row, Schema};
use crate::solver::{Goal, Status};
use crate::variant::Board;

/// A page of more bytes than this is written at once, so that no operation's rows pile up.
const MOST_BUFFERED_BYTES: usize = 4 << 20;

/// Something to do with puzzles. It knows nothing of bytes, flags or Python.
pub trait Operation: Sync {
    const SCHEMA: Schema;
    /// What it adds up, or collects.
    type Totals: Totals;

    /// Gives `batch` the rows of its puzzles, in order, and returns their totals. Neither may
    /// depend on where batches end.
    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> Self::Totals;

    /// Learns of records that an earlier run has dealt with, if later rows depend on them. It is
    /// given the totals of that run.
    fn recall(&self, _: &mut Tools, _: &mut Batch, _: &Self::Totals) {}
}

/// Some records, and the place for what an operation finds in them.
///
/// Operations see only the puzzles. The batch itself counts and fails the malformed records, and
/// puts their rows among the others.
pub struct Batch<'a> {
    pub(super) records: &'a Records,
    pub(super) file: &'a Arc<str>,
    pub(super) writer: &'a Writer,
    pub(super) copiers: &'a [Writer],
    pub(super) results: &'a mut Results,
    pub(super) relay: &'a Relay<'a, Results>,
    pub(super) task: u64,
    pub(super) lists_malformed: bool,
    /// The number of its first record and the step to the next, if those are known.
    pub(super) numbering: Option<(u64, u64)>,
    /// Whether it is only to be recalled.
    pub(crate) is_done: bool,
}

/// Reading.
impl<'a> Batch<'a> {
    /// The records, column by column.
    pub fn records(&self) -> &'a Records {
        self.records
    }

    /// The name of their input.
    pub fn file(&self) -> &'a Arc<str> {
        self.file
    }

    /// The puzzles, for work that writes no row.
    #[inline]
    pub fn puzzles(&self) -> impl Iterator<Item = RecordRef<'a>> + use<'a> {
        (0..self.records.puzzles().len()).map(self.lookup())
    }

    #[inline(always)]
    fn lookup(&self) -> impl Fn(usize) -> RecordRef<'a> + Copy + use<'a> {
        // By value these stay in registers, whatever is written meanwhile.
        let (records, file) = (self.records, self.file);
        let (lines, grids) = (records.lines(), records.puzzles());
        #[inline(always)]
        move |index| RecordRef { index, line: lines[index], givens: &grids[index], file, records }
    }

    /// Leaves an outcome for each puzzle in `tools`, and counts their statuses.
    pub fn solve(&mut self, tools: &mut Tools, goal: Goal) {
        tools.solve(self.records, goal, &self.stop_signal());
        if self.records.has_variants() {
            self.puzzles().for_each(|it| self.count(tools.status(it.records, it.index), 1));
        } else {
            for run in tools.outcomes.chunk_by(|a, b| a.status() == b.status()) {
                self.count(run[0].status(), run.len());
            }
        }
        self.observe(tools);
    }

    /// The solution that came with a puzzle, for an operation that passes it on. One that cannot
    /// be read fails its record.
    pub fn carried_solution(&mut self, record: RecordRef<'a>) -> Option<&'a Grid> {
        match record.solution() {
            Solution::Given(solution) => Some(solution),
            Solution::Absent => None,
            Solution::Unreadable(fault) => {
                self.fail(record, format_args!("solution left out: {fault}"));
                None
            }
        }
    }

    /// The same for a variant.
    pub fn carried_board(&mut self, record: RecordRef<'a>) -> Option<&'a Board> {
        let solution = record.variant_solution()?.as_ref();
        solution
            .inspect_err(|fault| self.fail(record, format_args!("solution left out: {fault}")))
            .ok()
    }

    /// Runs `stage` after those of all earlier batches and before those of all later ones, for
    /// work that must see the records in order. Call it once a batch at most.
    pub fn in_order<R>(&self, stage: impl FnOnce() -> R) -> R {
        self.relay.in_order(self.task, !self.is_done, stage)
    }

    /// The number in the whole input, from 0, of the record at each place. Call it once a batch at
    /// most, and for every batch.
    pub fn numbers(&self) -> impl Fn(usize) -> u64 + use<> {
        let number = || (self.relay.number(self.task, self.records.len() as u64), 1);
        let (first, step) = self.numbering.unwrap_or_else(number);
        move |place| first + step * place as u64
    }

    /// Shows `look` the row that a record has before any operation.
    #[inline]
    pub fn with_row<T>(&self, entry: Entry, look: impl FnOnce(&dyn Row) -> T) -> T {
        match entry {
            Entry::Puzzle(index) => look(&self.lookup()(index).whole()),
            Entry::Malformed(bad) => look(&self.malformed_row(bad)),
        }
    }

    fn malformed_row<'b>(&self, bad: &'b Malformed) -> MalformedRow<'b>
    where
        'a: 'b,
    {
        MalformedRow { bad, file: self.file, records: self.records, chosen: self.writer.chosen() }
    }

    /// Whether the run has been given up. Long work on one puzzle should look.
    pub fn is_stopped(&self) -> bool {
        self.relay.is_stopped()
    }

    /// The same, for work that writes rows meanwhile.
    pub fn stop_signal(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let relay = self.relay;
        move || relay.is_stopped()
    }
}

/// Writing rows. What a row does not say, its record does.
impl<'a> Batch<'a> {
    /// Whether the rows will be asked for `column`.
    pub fn shows(&self, column: Column) -> bool {
        self.writer.shows(column)
    }

    /// What a row must pass to be written.
    pub fn filters(&self) -> &[Filter] {
        &self.writer.filters
    }

    /// Gives the malformed records no rows.
    pub fn omit_malformed(&mut self) {
        self.lists_malformed = false;
    }

    /// Calls `visit` for each puzzle in order, which may [push](Batch::push) any number of rows.
    pub fn each(&mut self, mut visit: impl FnMut(RecordRef<'a>, &mut Self)) {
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
    pub fn push(&mut self, record: RecordRef, row: impl Row) {
        self.write(&(row, record.whole()));
    }

    /// Writes so many rows for a classic puzzle, by the path of [`Batch::push_all`].
    #[inline]
    pub fn push_many<O: Operation, R: Row>(
        &mut self,
        record: RecordRef,
        rows: Range<usize>,
        row: impl Fn(usize) -> R + Copy,
    ) {
        let (page, default) = (&mut self.results.page, || O::SCHEMA.default);
        self.writer.write_all(page, default, rows, move |place| (row(place), record));
        self.flush_if_large();
    }

    /// Writes one row for each record of a batch without variants. This is the fastest path, if `row` is a `move` closure and
    /// `#[inline(always)]`.
    #[inline]
    pub fn push_all<O: Operation, R: Row>(&mut self, row: impl Fn(RecordRef<'a>) -> R + Copy) {
        let (records, record) = (self.records, self.lookup());
        let mut start = 0;
        for bad in records.malformed().iter().map(Some).chain([None]) {
            let end = bad.map_or(records.puzzles().len(), |bad| bad.puzzles_before);
            self.writer.write_all(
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
    pub fn deal(&mut self, part: impl Fn(Entry) -> usize) -> Vec<u64> {
        let (mut pages, mut counts) =
            (mem::take(&mut self.results.page.parts), vec![0; self.copiers.len()]);
        pages.resize_with(self.copiers.len(), Page::default);
        for entry in self.records.entries().take_while(|_| !self.copiers.is_empty()) {
            let part = part(entry);
            let is_taken =
                self.with_row(entry, |row| self.copiers[part].write(&mut pages[part], row));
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
        self.writer.write(&mut self.results.page, row);
        self.flush_if_large();
    }

    fn flush_if_large(&mut self) {
        if self.results.page.size() > MOST_BUFFERED_BYTES {
            self.relay.flush(self.task, self.results);
        }
    }
}

/// Reporting.
impl Batch<'_> {
    /// Counts so many puzzles with this status.
    #[inline]
    pub fn count(&mut self, status: Status, puzzles: usize) {
        self.results.findings.tally.count(status, puzzles as u64);
    }

    /// Reports that a puzzle fails, which makes the exit status 1.
    pub fn fail(&mut self, record: RecordRef, cause: impl Display) {
        self.results.findings.tally.failed += 1;
        self.warn(record, cause);
    }

    /// Reports something about a puzzle, without failing it.
    pub fn warn(&mut self, record: RecordRef, cause: impl Display) {
        let findings = &mut self.results.findings;
        findings.tally.diagnostics += 1;
        if findings.diagnostics.len() < SHOWN_DIAGNOSTICS {
            findings.diagnostics.push(Diagnostic::new(self.file, record.line, cause));
        }
    }

    /// What a report will show, if one is wanted.
    pub fn observations(&mut self) -> Option<&mut Observations> {
        self.results.findings.observations.as_deref_mut()
    }

    /// Gives the report, if any, the outcome of each puzzle.
    pub fn observe(&mut self, tools: &Tools) {
        let puzzles = self.puzzles();
        if let Some(seen) = self.observations() {
            puzzles.for_each(|record| match record.variant() {
                Some(puzzle) => seen.add_variant(puzzle, &tools.variant_outcomes[record.index]),
                None => seen.add(record, &tools.outcomes[record.index]),
            });
        }
    }

    /// Has the report, if any, show a puzzle that went wrong.
    pub fn exhibit(
        &mut self,
        record: RecordRef,
        verdict: impl Display,
        note: impl Display,
        evidence: Evidence,
    ) {
        if let Some(seen) = self.observations() {
            seen.add_failure(record.place(), record.line, &verdict, &note, evidence);
        }
    }

    /// Has `operation` run over the records.
    pub fn give_to<O: Operation>(&mut self, operation: &O, tools: &mut Tools) -> O::Totals {
        self.fail_unrated(tools);
        operation.run(tools, self)
    }

    /// Hands the sink the batch's totals, to store.
    pub fn save(&mut self, totals: Vec<u8>) {
        self.results.findings.saved = Some(totals);
    }

    /// Accounts for the records as a whole, and runs `work` on them.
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
        diagnostics.extend(first.map(|bad| Diagnostic::new(self.file, bad.line, bad.fault)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        totals
    }
}
