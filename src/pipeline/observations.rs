//! What a report needs to know of the records, gathered batch by batch.

use std::fmt::Display;
use std::sync::Arc;

use super::record::RecordRef;
use super::sample::Sample;
use super::totals::Totals;
use crate::grid::Grid;
use crate::input::Malformed;
use crate::logic::Difficulty;
use crate::solver::{Outcome, Status};

const FAILURES_SHOWN: usize = 24;

/// Histograms and the first failures.
#[derive(Default)]
pub struct Observations {
    /// The names of the inputs. A batch has one.
    pub files: Vec<Arc<str>>,
    pub clues: Histogram,
    /// By the number of binary digits: 0, 1, 2 to 3, 4 to 7 and so on.
    pub guesses: Histogram,
    pub ratings: Ratings,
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
    /// The start of a malformed record.
    Text(String),
    Puzzle(Grid),
    /// A label or a prediction, and what it should have been if that is known.
    Attempt {
        puzzle: Grid,
        attempt: Grid,
        solution: Option<Grid>,
    },
}

impl Observations {
    pub(super) fn new(file: &Arc<str>) -> Self {
        Self { files: vec![Arc::clone(file)], ..Self::default() }
    }

    pub(super) fn add(&mut self, record: RecordRef, outcome: &Outcome) {
        self.clues.add(record.givens.clue_count());
        if outcome.status() != Status::Conflict {
            self.guesses.add((u64::BITS - outcome.guesses().leading_zeros()) as usize);
        }
        if outcome.status() == Status::Unique {
            self.sample.add(record.line, record.puzzle());
            self.unique += 1;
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
        self.clues.absorb(&later.clues);
        self.guesses.absorb(&later.guesses);
        self.ratings.by_tenths.absorb(&later.ratings.by_tenths);
        self.ratings.harder += later.ratings.harder;
        self.sample.absorb(later.sample);
        self.unique += later.unique;
        self.failures.extend(later.failures);
        self.failures.truncate(FAILURES_SHOWN);
        self.failed += later.failed;
    }
}

/// How often each small number occurs.
#[derive(Default)]
pub struct Histogram(pub Vec<u64>);

impl Histogram {
    fn add(&mut self, number: usize) {
        self.0.resize(self.0.len().max(number + 1), 0);
        self.0[number] += 1;
    }

    fn absorb(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(count, more)| *count += more);
    }
}

#[derive(Default)]
pub struct Ratings {
    pub by_tenths: Histogram,
    /// Puzzles on which the rater gave up.
    pub harder: u64,
}

impl Ratings {
    pub fn add(&mut self, rating: Option<Difficulty>) {
        match rating {
            Some(rating) => self.by_tenths.add(rating.tenths().into()),
            None => self.harder += 1,
        }
    }

    pub fn count(&self) -> u64 {
        self.by_tenths.0.iter().sum::<u64>() + self.harder
    }
}
