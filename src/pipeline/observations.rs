//! What a report needs to know of the records, gathered batch by batch.

use std::fmt::Display;
use std::sync::Arc;

use super::record::RecordRef;
use super::sample::Sample;
use super::totals::{Counts, Totals};
use crate::grid::Grid;
use crate::input::Malformed;
use crate::logic::Difficulty;
use crate::solver::{Outcome, Status};
use crate::variant::{Variant, VariantOutcome};

const FAILURES_SHOWN: usize = 24;

/// Histograms and the first failures.
#[derive(Default)]
pub struct Observations {
    /// The names of the inputs. A batch has one.
    pub files: Vec<Arc<str>>,
    pub clues: Counts<usize>,
    /// By the number of binary digits: 0, 1, 2 to 3, 4 to 7 and so on.
    pub guesses: Counts<usize>,
    /// `None` stands for a puzzle on which the rater gave up.
    pub ratings: Counts<Option<Difficulty>>,
    /// Some of the puzzles with one solution, unless the operation rates them itself.
    pub sample: Sample,
    pub unique: u64,
    /// The first few, in input order.
    pub failures: Vec<Failure>,
    pub failed: u64,
}

pub struct Failure {
    pub file: Arc<str>,
    pub line: u64,
    /// Its place in its batch.
    place: usize,
    pub verdict: String,
    pub note: String,
    pub evidence: Evidence,
}

pub enum Evidence {
    /// The start of a malformed record, or a variant.
    Text(String),
    Puzzle(Grid),
    /// A label or a prediction, and what it should have been if that is known.
    Attempt {
        puzzle: Grid,
        attempt: Grid,
        solution: Option<Grid>,
    },
}

impl Evidence {
    /// The record's puzzle.
    pub fn of(record: RecordRef) -> Self {
        record
            .variant()
            .map_or(Self::Puzzle(*record.givens), |it| Self::Text(it.givens().to_string()))
    }
}

impl Observations {
    pub(super) fn new(file: &Arc<str>) -> Self {
        Self { files: vec![Arc::clone(file)], ..Self::default() }
    }

    pub(super) fn add(&mut self, record: RecordRef, outcome: &Outcome) {
        self.count(record.givens.clue_count(), outcome.status(), outcome.guesses());
        if outcome.status() == Status::Unique {
            self.sample.add(record.line, record.puzzle());
            self.unique += 1;
        }
    }

    /// It is not rated.
    pub(super) fn add_variant(&mut self, puzzle: &Variant, outcome: &VariantOutcome) {
        self.count(puzzle.givens().clue_count(), outcome.status(), outcome.effort.guesses);
    }

    fn count(&mut self, clues: usize, status: Status, guesses: u64) {
        *self.clues.entry(clues).or_default() += 1;
        if status != Status::Conflict {
            let digits = u64::BITS - guesses.leading_zeros();
            *self.guesses.entry(digits as usize).or_default() += 1;
        }
    }

    pub(super) fn add_malformed(&mut self, bad: &Malformed) {
        let evidence = Evidence::Text(bad.text.clone());
        self.add_failure(bad.place, bad.line, &Status::Malformed, &bad.fault, evidence);
    }

    pub(super) fn add_failure(
        &mut self,
        place: usize,
        line: u64,
        verdict: &dyn Display,
        note: &dyn Display,
        evidence: Evidence,
    ) {
        self.failed += 1;
        let rank = self.failures.partition_point(|failure| failure.place < place);
        if rank < FAILURES_SHOWN {
            let (file, verdict) = (Arc::clone(&self.files[0]), verdict.to_string());
            let failure = Failure { file, line, place, verdict, note: note.to_string(), evidence };
            self.failures.insert(rank, failure);
        }
    }
}

impl Totals for Observations {
    fn absorb(&mut self, later: Self) {
        self.files.extend(later.files);
        self.files.dedup();
        self.clues.absorb(later.clues);
        self.guesses.absorb(later.guesses);
        self.ratings.absorb(later.ratings);
        self.sample.absorb(later.sample);
        self.unique += later.unique;
        self.failures.extend(later.failures);
        self.failures.truncate(FAILURES_SHOWN);
        self.failed += later.failed;
    }
}
