//! What a report needs to know of the records, gathered batch by batch.

use std::fmt::Display;
use std::sync::Arc;

use crate::grid::AnyPuzzle;
use crate::input::Records;
use crate::pipeline::Totals;
use crate::{Difficulty, Grid, Outcome, Status};

use super::sample::Sample;

const FAILURES_SHOWN: usize = 24;

/// Histograms and the first failures. The default one is switched off, and costs nothing.
#[derive(Default)]
pub struct Survey(pub(super) Option<Box<Observations>>);

#[derive(Default)]
pub(super) struct Observations {
    /// The names of the inputs. A batch has one.
    pub files: Vec<Arc<str>>,
    pub clues: Histogram,
    /// By the number of binary digits: 0, 1, 2 to 3, 4 to 7 and so on.
    pub guesses: Histogram,
    pub ratings: Ratings,
    /// Some of the puzzles with one solution, unless the command rates them itself.
    pub sample: Sample,
    pub unique: u64,
    /// The first few, in input order.
    pub failures: Vec<Failure>,
    pub failed: u64,
}

pub(super) struct Failure {
    pub file: Arc<str>,
    pub line: u64,
    /// Its place in its batch.
    place: usize,
    pub verdict: String,
    pub note: String,
    pub evidence: Evidence,
}

pub(super) enum Evidence {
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

impl Survey {
    /// Starts on a batch. Its malformed records count as failures.
    pub fn new(file: &Arc<str>, records: &Records, outcomes: &[Outcome]) -> Self {
        let mut seen = Observations { files: vec![Arc::clone(file)], ..Observations::default() };
        outcomes.iter().enumerate().for_each(|(index, outcome)| seen.add(records, index, outcome));
        let malformed = records.malformed().iter().take(FAILURES_SHOWN).enumerate();
        seen.failures.extend(malformed.map(|(earlier, bad)| Failure {
            file: Arc::clone(file),
            line: bad.line,
            place: bad.puzzles_before + earlier,
            verdict: Status::Malformed.to_string(),
            note: bad.fault.to_string(),
            evidence: Evidence::Text(bad.text.clone()),
        }));
        seen.failed = records.malformed().len() as u64;
        Self(Some(Box::new(seen)))
    }

    /// Notes a puzzle's rating, or that it is too hard for one.
    pub fn add_rating(&mut self, rating: Option<Difficulty>) {
        if let Some(seen) = &mut self.0 {
            seen.ratings.add(rating);
        }
    }

    /// Notes that the puzzle at `index` fails, perhaps over an `attempt` that is not the solution.
    pub fn add_failure(
        &mut self,
        records: &Records,
        index: usize,
        verdict: impl Display,
        note: impl Display,
        attempt: Option<(&Grid, Option<&Grid>)>,
    ) {
        let Some(seen) = &mut self.0 else { return };
        seen.failed += 1;
        let (place, puzzle) = (records.place_of(index), records.puzzles()[index]);
        let rank = seen.failures.partition_point(|failure| failure.place < place);
        if rank < FAILURES_SHOWN {
            let evidence = attempt.map_or(Evidence::Puzzle(puzzle), |(&attempt, solution)| {
                Evidence::Attempt { puzzle, attempt, solution: solution.copied() }
            });
            let (file, line) = (Arc::clone(&seen.files[0]), records.lines()[index]);
            let (verdict, note) = (verdict.to_string(), note.to_string());
            seen.failures.insert(rank, Failure { file, line, place, verdict, note, evidence });
        }
    }
}

impl Observations {
    fn add(&mut self, records: &Records, index: usize, outcome: &Outcome) {
        let givens = records.puzzles()[index];
        self.clues.add(givens.clue_count());
        if outcome.status() != Status::Conflict {
            self.guesses.add((u64::BITS - outcome.guesses().leading_zeros()) as usize);
        }
        if outcome.status() == Status::Unique {
            let marks = records.marks(index).copied().map(AnyPuzzle::Marks);
            self.sample.add(records.lines()[index], marks.unwrap_or(AnyPuzzle::Givens(givens)));
            self.unique += 1;
        }
    }
}

impl Totals for Survey {
    fn merge(&mut self, later: Self) {
        let Some(later) = later.0 else { return };
        let seen = self.0.get_or_insert_default();
        seen.files.extend(later.files);
        seen.files.dedup();
        seen.clues.merge(&later.clues);
        seen.guesses.merge(&later.guesses);
        seen.ratings.by_tenths.merge(&later.ratings.by_tenths);
        seen.ratings.harder += later.ratings.harder;
        seen.sample.merge(later.sample);
        seen.unique += later.unique;
        seen.failures.extend(later.failures);
        seen.failures.truncate(FAILURES_SHOWN);
        seen.failed += later.failed;
    }
}

/// How often each small number occurs.
#[derive(Default)]
pub(super) struct Histogram(pub Vec<u64>);

impl Histogram {
    fn add(&mut self, number: usize) {
        self.0.resize(self.0.len().max(number + 1), 0);
        self.0[number] += 1;
    }

    fn merge(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(count, more)| *count += more);
    }
}

#[derive(Default)]
pub(super) struct Ratings {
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
