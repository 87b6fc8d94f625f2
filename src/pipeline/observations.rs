//! What a report needs to know of the records, gathered batch by batch.

use std::fmt::Display;
use std::sync::Arc;

use super::record::RecordRef;
use super::sample::RatingSample;
use super::totals::{Counts, Totals};
use crate::engine::{Answer, Digits, Sudoku};
use crate::grid::Grid;
use crate::input::Malformed;
use crate::logic::Difficulty;
use crate::rows::Value;
use crate::solver::Status;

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
    pub sample: RatingSample,
    pub unique: u64,
    /// The first few, in input order.
    pub failures: Vec<FailedRecord>,
    pub failed: u64,
}

pub struct FailedRecord {
    pub file: Arc<str>,
    pub line: u64,
    /// Its place in its batch.
    place: usize,
    pub verdict: String,
    pub note: String,
    pub evidence: Evidence,
}

pub enum Evidence {
    /// The start of a malformed record, or a board that is not classic.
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
    pub fn of(givens: &impl Digits) -> Self {
        grid_of(givens).map_or_else(|| Self::Text(givens.to_string()), Self::Puzzle)
    }

    pub fn of_attempt<B: Digits>(givens: &B, attempt: &B, solution: Option<&B>) -> Self {
        match grid_of(givens).zip(grid_of(attempt)) {
            Some((puzzle, attempt)) => {
                Self::Attempt { puzzle, attempt, solution: solution.and_then(grid_of) }
            }
            None => Self::of(attempt),
        }
    }
}

fn grid_of(board: &impl Digits) -> Option<Grid> {
    if let Value::Grid(grid) = board.field() { Some(*grid) } else { None }
}

impl Observations {
    pub(super) fn new(file: &Arc<str>) -> Self {
        Self { files: vec![Arc::clone(file)], ..Self::default() }
    }

    pub(super) fn add<P: Sudoku>(&mut self, record: RecordRef<P>, outcome: &P::Outcome) {
        *self.clues.entry(record.givens.clue_count()).or_default() += 1;
        if outcome.status() != Status::Conflict {
            let digits = u64::BITS - outcome.effort().guesses.leading_zeros();
            *self.guesses.entry(digits as usize).or_default() += 1;
        }
        if let Some(puzzle) = outcome.unique_solution().and(record.puzzle().to_classic()) {
            self.sample.add(record.line, puzzle);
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
            let failure =
                FailedRecord { file, line, place, verdict, note: note.to_string(), evidence };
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
