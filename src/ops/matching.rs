//! Finding the earlier record that a puzzle repeats, in the input or in other files.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::canon::TOO_SYMMETRIC;
use super::solved::TIMED_OUT;
use crate::audit::{Equivalence, Key, KeyMap};
use crate::engine::{Answer, Sudoku};
use crate::input::{Chunker, ReadError, ReadErrorKind, ReadOptions, Source};
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::rows::Schema;
use crate::solver::{Goal, Status};

/// The puzzles of other files, and those of the input so far.
///
/// As an operation, it learns the puzzles of the other files. That comes first.
#[derive(Debug, Default)]
pub struct Matcher {
    /// When two puzzles are the same.
    pub by: Equivalence,
    /// Whether to remember the input, to find duplicates in it.
    pub duplicates: bool,
    /// The line of a puzzle whose disguises could not be looked for, and why.
    pub failure: OnceLock<(u64, &'static str)>,
    others: Firsts,
    input: Firsts,
    /// The names of all inputs, in the order in which they are read.
    files: RwLock<Vec<Arc<str>>>,
}

/// The first good record of each puzzle or, while there is none, the first of all.
type Firsts = RwLock<KeyMap<Origin>>;

/// For each puzzle of a batch, the earlier record that it matches.
#[derive(Default)]
pub(super) struct Matches {
    in_input: Vec<Option<Origin>>,
    in_others: Vec<Option<Origin>>,
}

impl Matches {
    pub fn duplicate(&self, index: usize) -> Option<Origin> {
        *self.in_input.get(index)?
    }

    pub fn leak(&self, index: usize) -> Option<Origin> {
        *self.in_others.get(index)?
    }
}

impl Operation for Matcher {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = ();

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) {
        let keys = self.solve_for_keys(tools, batch);
        let (good, lines) = (vec![true; keys.len()], batch.records().lines());
        batch.in_order(|| self.remember(&self.others, &keys, &good, batch.file(), lines));
    }
}

impl Matcher {
    pub fn new(by: Equivalence, duplicates: bool) -> Self {
        Self { by, duplicates, ..Self::default() }
    }

    /// The keys of a batch that has not been solved. A puzzle fails if its key may miss a copy.
    pub(super) fn solve_for_keys<P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
    ) -> Vec<Key> {
        tools.outcomes.clear();
        if self.by == Equivalence::Solution {
            batch.solve_uncounted(tools, Goal::Uniqueness);
        }
        let (keys, symmetric) = self.keys(&tools.outcomes, batch);
        for record in batch.puzzles() {
            let cause = match tools.outcomes.get(record.index).map(Answer::status) {
                Some(Status::Undecided) => TIMED_OUT,
                _ if symmetric.binary_search(&record.index).is_ok() => TOO_SYMMETRIC,
                _ => continue,
            };
            self.failure.get_or_init(|| (record.line, cause));
            batch.fail(record, cause);
        }
        keys
    }

    /// The keys of a batch with these outcomes, and the indices of the puzzles that are too
    /// symmetric for one. Those get the key of their exact copies.
    pub(super) fn keys<P: Sudoku>(
        &self,
        outcomes: &[P::Outcome],
        batch: &Batch<P>,
    ) -> (Vec<Key>, Vec<usize>) {
        let mut symmetric = Vec::new();
        let key = |record: RecordRef<P>| {
            // The keys of a run that was given up are never used, and this kind costs nothing.
            let by = if batch.is_stopped() { Equivalence::Exact } else { self.by };
            record.puzzle().key(by, outcomes.get(record.index)).unwrap_or_else(|| {
                symmetric.push(record.index);
                Key::Variant(record.puzzle().to_variant().key())
            })
        };
        (batch.puzzles().map(key).collect(), symmetric)
    }

    /// Whether [`Matcher::find`] could find anything.
    pub(super) fn is_active(&self) -> bool {
        self.duplicates || !read(&self.others).is_empty()
    }

    /// Looks up the puzzles of a batch, and remembers them for later batches. Those are `good`
    /// that have no fault of their own.
    pub(super) fn find(&self, keys: &[Key], good: &[bool], batch: &Batch<impl Sudoku>) -> Matches {
        let others = Some(read(&self.others)).filter(|others| !others.is_empty());
        let in_others = others.map(|others| others.get_all(keys)).unwrap_or_default();
        let remember =
            || self.remember(&self.input, keys, good, batch.file(), batch.records().lines());
        let in_input = if self.duplicates { batch.in_order(remember) } else { Vec::new() };
        Matches { in_input, in_others }
    }

    /// Batches must come here in order.
    fn remember(
        &self,
        firsts: &Firsts,
        keys: &[Key],
        good: &[bool],
        file: &Arc<str>,
        lines: &[u64],
    ) -> Vec<Option<Origin>> {
        let file = self.number(file);
        let origin = |index: usize| Origin::new(file, lines[index], good[index]);
        let better = |earlier: Origin, later: Origin| {
            if later.is_good() && !earlier.is_good() { later } else { earlier }
        };
        firsts.write().unwrap_or_else(PoisonError::into_inner).merge_all(keys, origin, better)
    }

    fn number(&self, file: &Arc<str>) -> usize {
        let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
        if !files.last().is_some_and(|last| Arc::ptr_eq(last, file)) {
            files.push(Arc::clone(file));
        }
        files.len() - 1
    }

    /// `same as line 7 of train.csv`, without the name if that is the `own_file` of the copy.
    pub(super) fn describe(&self, origin: Origin, own_file: &Arc<str>) -> String {
        let what = if self.by == Equivalence::Solution { "same solution" } else { "same" };
        match &read(&self.files)[origin.file()] {
            file if Arc::ptr_eq(file, own_file) => format!("{what} as line {}", origin.line()),
            file => format!("{what} as line {} of {file}", origin.line()),
        }
    }
}

/// Another file is read like the input, unless it lacks the column that was named.
pub fn reading_of(source: &Source, input: ReadOptions) -> Result<ReadOptions, ReadError> {
    let like_input = ReadOptions { solution_column: None, takes_variants: true, ..input };
    match source.second_look().map(|copy| Chunker::open(copy, &like_input)) {
        Some(Err(error)) if error.kind() == ReadErrorKind::Column => {
            Ok(ReadOptions { puzzle_column: None, ..like_input })
        }
        Some(Err(error)) => Err(error),
        _ => Ok(like_input),
    }
}

fn read<T>(lock: &RwLock<T>) -> impl std::ops::Deref<Target = T> {
    lock.read().unwrap_or_else(PoisonError::into_inner)
}

/// A record: 24 bits for its input, 39 for its line and one for whether it is good. Unaligned, to
/// pad no entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin([u8; 8]);

impl Origin {
    fn new(file: usize, line: u64, is_good: bool) -> Self {
        Self(((file as u64) << 40 | line << 1 | u64::from(is_good)).to_ne_bytes())
    }

    fn file(self) -> usize {
        (u64::from_ne_bytes(self.0) >> 40) as usize
    }

    fn line(self) -> u64 {
        (u64::from_ne_bytes(self.0) & ((1 << 40) - 1)) >> 1
    }

    pub fn is_good(self) -> bool {
        u64::from_ne_bytes(self.0) & 1 == 1
    }
}
