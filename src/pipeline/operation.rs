//! An operation, and what it is given: tools, and a batch of records that takes its rows.

use std::fmt::Display;
use std::marker::PhantomData;
use std::mem;
use std::sync::Arc;

use super::observations::{Evidence, Observations};
use super::record::{MalformedRow, RecordRef};
use super::results::{AnyTotals, Results};
use super::run::Pipeline;
use super::sequencer::Sequencer;
use super::tally::{Diagnostic, SHOWN_DIAGNOSTICS};
use super::tools::Tools;
use super::totals::Totals;
use crate::engine::{Answer, Stop, Sudoku};
use crate::input::{Entry, Malformed, Records};
use crate::output::Page;
use crate::rows::{Column, Filter, Row, Schema};
use crate::solver::{Goal, Status};
use crate::variant::Halt;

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
    pub(super) context: ChunkContext<'a>,
    results: &'a mut Results,
    lists_malformed: bool,
    /// The place of its first record in its chunk.
    start: usize,
    /// Whether its task has no later batch.
    is_last: bool,
    kind: PhantomData<P>,
}

/// What the batches of one chunk share.
#[derive(Clone, Copy)]
pub(super) struct ChunkContext<'a> {
    pub run: &'a Pipeline<'a>,
    pub file: &'a Arc<str>,
    pub sequencer: &'a Sequencer<'a>,
    pub stop: &'a (dyn Fn() -> bool + Sync),
    pub task: u64,
    /// The number of the first record and the step to the next, if those are known.
    pub numbering: Option<(u64, u64)>,
    /// Whether an earlier run has processed them, so that they are only to be recalled.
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
        self.context.file
    }

    /// The puzzles, for work that writes no row.
    #[inline]
    pub fn puzzles(&self) -> impl Iterator<Item = RecordRef<'a, P>> + use<'a, P> {
        (0..self.records.lines().len()).map(self.lookup())
    }

    #[inline(always)]
    fn lookup(&self) -> impl Fn(usize) -> RecordRef<'a, P> + Copy + use<'a, P> {
        // By value these stay in registers, whatever is written meanwhile.
        let (records, file) = (self.records, self.context.file);
        let (lines, givens) = (records.lines(), P::stored_givens(records));
        #[inline(always)]
        move |index| RecordRef { index, line: lines[index], givens: givens(index), file, records }
    }

    /// Leaves an outcome for each puzzle in `tools`, and counts their statuses.
    pub fn solve(&mut self, tools: &mut Tools<P>, goal: Goal) {
        self.solve_uncounted(tools, goal);
        for run in tools.outcomes.chunk_by(|a, b| a.status() == b.status()) {
            self.count(run[0].status(), run.len());
        }
        self.observe(tools);
    }

    /// The same without counting, for an operation that does not report statuses.
    pub fn solve_uncounted(&self, tools: &mut Tools<P>, goal: Goal) {
        P::solve_stored(&mut tools.solver, self.records, goal, self.stop(), &mut tools.outcomes);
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
        self.context.sequencer.in_order(self.context.task, self.is_last, stage)
    }

    /// The number in the whole input, from 0, of the record at each place. Call it once a batch at
    /// most, and for every batch.
    pub fn numbers(&self) -> impl Fn(usize) -> u64 + use<P> {
        let ChunkContext { sequencer, task, numbering, .. } = self.context;
        let (first, step) = match numbering {
            Some((first, step)) => (first + step * self.start as u64, step),
            None => (sequencer.number(task, self.records.len() as u64, self.is_last), 1),
        };
        move |place| first + step * place as u64
    }

    /// Shows `look` the row that a record has before any operation.
    #[inline]
    pub fn with_row<T>(&self, entry: Entry<'a>, look: impl FnOnce(&dyn Row) -> T) -> T {
        match entry {
            Entry::Puzzle(index) => look(&self.lookup()(index)),
            Entry::Malformed(bad) => look(&self.malformed_row(bad)),
        }
    }

    fn malformed_row(&self, bad: &'a Malformed) -> MalformedRow<'a> {
        let ChunkContext { file, run, .. } = self.context;
        MalformedRow { bad, file, records: self.records, chosen: run.writer.chosen() }
    }

    /// Whether the run has been given up. Long work on one puzzle should look.
    pub fn is_stopped(&self) -> bool {
        self.context.sequencer.is_stopped()
    }

    /// What tells the same, also while rows are written.
    pub fn stop(&self) -> Stop<'a> {
        self.context.stop
    }

    /// What ends the work on a puzzle that starts now: that, or its timeout.
    pub fn halt(&self) -> Halt<'a> {
        Halt::new(self.context.run.timeout, self.stop())
    }

    /// How the run was set up.
    pub fn pipeline(&self) -> &'a Pipeline<'a> {
        self.context.run
    }
}

/// Writing rows. What a row does not say, its record does.
impl<'a, P: Sudoku> Batch<'a, P> {
    /// Whether the rows will be asked for `column`.
    pub fn shows(&self, column: Column) -> bool {
        self.context.run.writer.shows(column)
    }

    pub fn shows_any(&self, columns: &[Column]) -> bool {
        columns.iter().any(|&column| self.shows(column))
    }

    /// Whether the rows are those of a table, rather than boards that are laid out.
    pub fn has_columns(&self) -> bool {
        self.context.run.writer.format().has_columns()
    }

    /// What a row must pass to be written.
    pub fn filters(&self) -> &'a [Filter] {
        &self.context.run.writer.filters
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
        self.write(&record.behind(row));
    }

    /// Writes so many rows for a puzzle, by the path of [`Batch::push_all`].
    #[inline]
    pub fn push_many<O: Operation, R: Row>(
        &mut self,
        record: RecordRef<P>,
        rows: usize,
        row: impl Fn(usize) -> R + Copy,
    ) {
        if !P::IS_CLASSIC {
            return (0..rows).for_each(|place| self.push(record, row(place)));
        }
        let (page, default) = (&mut self.results.page, || O::SCHEMA.default);
        self.context
            .run
            .writer
            .write_all(page, default, 0..rows, move |place| (row(place), record));
        self.flush_if_large();
    }

    /// Writes one row for each record. This is the fastest path, if `row` is a `move` closure and
    /// `#[inline(always)]`.
    #[inline]
    pub fn push_all<O: Operation, R: Row>(&mut self, row: impl Fn(RecordRef<'a, P>) -> R + Copy) {
        if !P::IS_CLASSIC {
            return self.each(|record, batch| batch.push(record, row(record)));
        }
        let (records, record) = (self.records, self.lookup());
        let mut start = 0;
        for bad in records.malformed().iter().map(Some).chain([None]) {
            let end = bad.map_or(records.lines().len(), |bad| bad.puzzles_before);
            self.context.run.writer.write_all(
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
        let (copiers, mut pages) =
            (self.context.run.copiers, mem::take(&mut self.results.page.parts));
        let mut counts = vec![0; copiers.len()];
        pages.resize_with(copiers.len(), Page::default);
        for entry in self.records.entries().take_while(|_| !copiers.is_empty()) {
            let part = part(entry);
            let is_taken = self.with_row(entry, |row| copiers[part].write(&mut pages[part], row));
            counts[part] += u64::from(is_taken);
        }
        self.results.page.parts = pages;
        counts
    }

    fn push_malformed(&mut self, bad: &'a Malformed) {
        if self.lists_malformed {
            self.write(&self.malformed_row(bad));
        }
    }

    fn write(&mut self, row: &dyn Row) {
        self.context.run.writer.write(&mut self.results.page, row);
        self.flush_if_large();
    }

    fn flush_if_large(&mut self) {
        if self.results.page.size() > MOST_BUFFERED_BYTES {
            self.context.sequencer.flush(self.context.task, self.results);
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
            findings.diagnostics.push(Diagnostic::new(self.context.file, record.line, &cause));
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
    pub(super) fn new(
        records: &'a Records,
        context: ChunkContext<'a>,
        results: &'a mut Results,
    ) -> Self {
        let (start, is_last, kind) = (0, !context.is_done, PhantomData);
        Self { records, context, results, lists_malformed: true, start, is_last, kind }
    }

    /// The batch of some of its `records`, which are of one kind and `start` at this place.
    pub(super) fn part<'b, P>(&'b mut self, records: &'b Records, start: usize) -> Batch<'b, P> {
        let (context, kind) = (self.context, PhantomData);
        let is_last = self.is_last && start + records.len() == self.records.len();
        Batch {
            records,
            context,
            results: self.results,
            lists_malformed: true,
            start,
            is_last,
            kind,
        }
    }

    /// Hands the sink the batch's totals, to store.
    pub fn save(&mut self, totals: Vec<u8>) {
        self.results.findings.saved = Some(totals);
    }

    /// Counts the records as a whole, and runs `work` on them.
    pub(super) fn run(mut self, work: &mut dyn FnMut(&mut Self) -> AnyTotals) {
        let (findings, malformed) = (&mut self.results.findings, self.records.malformed());
        findings.tally.records = self.records.len() as u64;
        findings.tally.count(Status::Malformed, malformed.len() as u64);
        findings.tally.failed += malformed.len() as u64;
        findings.tally.diagnostics += malformed.len() as u64;
        if let Some(seen) = &mut findings.observations {
            malformed.iter().for_each(|bad| seen.add_malformed(bad));
        }
        self.results.totals = Some(work(&mut self));
        let diagnostics = &mut self.results.findings.diagnostics;
        let (file, first) = (self.context.file, malformed.iter().take(SHOWN_DIAGNOSTICS));
        diagnostics.extend(first.map(|bad| Diagnostic::new(file, bad.line, &bad.fault)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    }
}
