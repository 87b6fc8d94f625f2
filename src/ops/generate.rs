//! `generate`, which has rows like any operation, but no records.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::time::Duration;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::rate::{OPENING, WHOLE};
use super::recipe::AnyGenerator;
use crate::clock::Instant;
use crate::output::{Page, Writer, grouped};
use crate::rows::Column::{Attempt, Solution};
use crate::rows::Row;

/// Makes puzzles until there are enough, or time is up.
pub struct Generate {
    /// They take turns, each with all the attempts. If there are several, no solution comes twice.
    pub generators: Vec<AnyGenerator>,
    /// How many each makes, unless all that the attempts give.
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
pub struct GenerateProgress {
    /// The puzzles so far.
    pub found: u64,
    /// The attempts that they took.
    pub attempts: u64,
    /// Why the run ended too soon, if it did.
    pub shortfall: Option<String>,
    wanted: Option<u64>,
}

impl fmt::Display for GenerateProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "found {}", grouped(self.found))?;
        self.wanted.map_or(Ok(()), |wanted| write!(f, " of {}", grouped(wanted)))
    }
}

impl Generate {
    /// How many puzzles it is to make in all.
    pub fn wanted(&self) -> Option<u64> {
        Some(self.count?.saturating_mul(self.generators.len() as u64))
    }

    /// Runs on the current rayon pool. `sink` gets the rows as they come, and hears many times a
    /// second how far the run is. It says whether to go on.
    pub fn run(
        &self,
        writer: &Writer,
        mut sink: impl FnMut(&Page, &GenerateProgress) -> bool + Send,
    ) -> GenerateProgress {
        let rates = WHOLE.into_iter().chain(OPENING).any(|column| writer.shows(column));
        let mut so_far = GenerateProgress { wanted: self.wanted(), ..GenerateProgress::default() };
        let (start, mut page, mut solutions) =
            (Instant::now(), Page::default(), HashSet::default());
        let mut is_new = |row: &dyn Row| {
            let hash = || FixedState::default().hash_one(row.value(Solution).text());
            self.generators.len() == 1 || solutions.insert(hash())
        };
        for generator in &self.generators {
            let (mut missing, mut last_find) = (self.count.unwrap_or(u64::MAX), Instant::now());
            let (earlier_attempts, mut goes_on) = (so_far.attempts, true);
            generator.stream(self.attempts.clone(), rates, &mut |puzzles, mut next_attempt| {
                page.clear();
                let new = puzzles.iter().filter(|it| is_new(it.1));
                let found_before = so_far.found;
                for &(attempt, row) in new.take(missing.try_into().unwrap_or(usize::MAX)) {
                    writer.write(&mut page, &(row, Attempt.is(attempt)));
                    (missing, so_far.found) = (missing - 1, so_far.found + 1);
                    next_attempt = if missing == 0 { attempt + 1 } else { next_attempt };
                }
                so_far.attempts = earlier_attempts + (next_attempt - self.attempts.start);
                goes_on = sink(&page, &so_far);
                // Time spent waiting for a slow reader is no sign of a hopeless search.
                if so_far.found > found_before {
                    last_find = Instant::now();
                }
                if !goes_on || missing == 0 {
                    return Break(());
                }
                let Some(cause) = self.shortfall(next_attempt, start, last_find) else {
                    return Continue(());
                };
                so_far.shortfall = Some(cause);
                Break(())
            });
            if !goes_on {
                break;
            }
        }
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
