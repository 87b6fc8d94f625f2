//! `generate`, which has rows like any operation, but no records.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::rate::{OPENING, Rated, WHOLE};
use crate::generate::Generator;
use crate::output::{Page, Writer, grouped};
use crate::rows::Column::*;
use crate::rows::Schema;

/// Makes puzzles until there are enough, or time is up.
pub struct Generate {
    pub generator: Generator,
    /// How many, unless all that the attempts give.
    pub count: Option<u64>,
    /// The part of the run to make.
    pub attempts: Range<u64>,
    /// Stop after this long in all.
    pub timeout: Option<Duration>,
    /// Stop after this long without a new puzzle: by default a minute, unless there is a timeout.
    pub patience: Option<Duration>,
}

/// How far a run is. It displays as `found 3 of 10`.
#[derive(Clone, Debug, Default)]
pub struct Yield {
    /// The puzzles so far.
    pub found: u64,
    /// The attempts that they took.
    pub attempts: u64,
    /// Why the run ended too soon, if it did.
    pub shortfall: Option<String>,
    wanted: Option<u64>,
}

impl fmt::Display for Yield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "found {}", grouped(self.found))?;
        self.wanted.map_or(Ok(()), |wanted| write!(f, " of {}", grouped(wanted)))
    }
}

impl Generate {
    pub const SCHEMA: Schema = Schema {
        default: &[Puzzle, Solution, Clues, Rating, Level, Hardest],
        extra: &[Pearl, Diamond, Techniques, Attempt],
        board: Puzzle,
    };

    /// Runs on the current rayon pool. `sink` gets the rows as they come, and hears many times a
    /// second how far the run is. It says whether to go on.
    pub fn run(
        &self,
        writer: &Writer,
        mut sink: impl FnMut(&Page, &Yield) -> bool + Send,
    ) -> Yield {
        let rates = WHOLE.into_iter().chain(OPENING).any(|column| writer.shows(column));
        let (mut page, mut so_far) =
            (Page::default(), Yield { wanted: self.count, ..Yield::default() });
        let (start, mut last_find) = (Instant::now(), Instant::now());
        self.generator.clone().rated(rates).stream(self.attempts.clone(), |progress| {
            let missing = self.count.map_or(usize::MAX, |count| (count - so_far.found) as usize);
            let puzzles = &progress.puzzles[..missing.min(progress.puzzles.len())];
            page.clear();
            for made in puzzles {
                let rating = made.rating.as_ref().map(Rated);
                let row = (&made.puzzle, Solution.is(&made.solution), Attempt.is(made.attempt));
                writer.write(&mut page, &(row, rating));
            }
            let is_done = puzzles.len() == missing;
            let last = puzzles.last().filter(|_| is_done);
            let next_attempt = last.map_or(progress.next_attempt, |last| last.attempt + 1);
            so_far.found += puzzles.len() as u64;
            so_far.attempts = next_attempt - self.attempts.start;
            let is_over = !sink(&page, &so_far) || is_done;
            // Time spent waiting for a slow reader is no sign of a hopeless search.
            if !puzzles.is_empty() {
                last_find = Instant::now();
            }
            so_far.shortfall = self.shortfall(next_attempt, start, last_find).filter(|_| !is_over);
            if is_over || so_far.shortfall.is_some() { Break(()) } else { Continue(()) }
        });
        so_far
    }

    fn shortfall(&self, next_attempt: u64, start: Instant, last_find: Instant) -> Option<String> {
        let passed = |limit: Option<Duration>, since: Instant| {
            limit.filter(|&limit| since.elapsed() >= limit).map(|limit| limit.as_secs_f64())
        };
        if next_attempt == self.attempts.end {
            self.count.map(|_| "the attempts ran out".to_owned())
        } else if let Some(seconds) = passed(self.timeout, start) {
            Some(format!("timed out after {seconds} s"))
        } else {
            let default = self.timeout.is_none().then_some(Duration::from_secs(60));
            let seconds = passed(self.patience.or(default), last_find)?;
            Some(format!("gave up after {seconds} s without a new puzzle (see --patience)"))
        }
    }
}
