//! `generate`, which has rows like any operation, but no records.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::rate::{OPENING, Rated, WHOLE};
use crate::generate::Generator;
use crate::input::VariantOptions;
use crate::output::{Page, Writer, grouped};
use crate::rows::Column::{
    self, Attempt, Cages, Clues, Diamond, Hardest, Level, Pearl, Puzzle, Rating, Regions, Rules,
    Solution, Techniques,
};
use crate::rows::{Row, Schema, Variety};
use crate::variant::{VariantError, VariantGenerator};

/// What makes the puzzles.
pub enum AnyGenerator {
    Classic(Box<Generator>),
    Variant(VariantGenerator),
}

impl AnyGenerator {
    /// That for some options, unless they ask for classic puzzles. `shapes` says whether to draw
    /// regions and cages, and `wanted` completes it.
    pub fn of_variant(
        stated: &VariantOptions,
        [jigsaw, killer]: [bool; 2],
        seed: u64,
        wanted: impl FnOnce(VariantGenerator) -> VariantGenerator,
    ) -> Result<Option<Self>, VariantError> {
        stated.check()?;
        let (rules, symbols) = (
            stated.rules_for(stated.stated_size().unwrap_or(9), "")?,
            stated.symbols.unwrap_or_default(),
        );
        if rules.is_classic() && symbols.are_classic() && !jigsaw && !killer {
            return Ok(None);
        }
        let generator = wanted(VariantGenerator::new(rules, seed).jigsaw(jigsaw).killer(killer))
            .symbols(symbols)?;
        generator.check().map(|()| Some(Self::Variant(generator)))
    }

    /// What its rows have, and what its puzzles have that classic ones do not.
    pub fn columns(&self) -> (Schema, Variety) {
        let Self::Variant(generator) = self else { return (Generate::SCHEMA, Variety::default()) };
        let (rules, (regions, cages)) = (generator.rules(), generator.shapes());
        let schema = Schema {
            default: &[Puzzle, Solution, Clues],
            extra: &[Attempt, Rules, Regions, Cages, Column::Box, Column::Symbols],
            board: Puzzle,
        };
        let (symbols, size) = (generator.chosen_symbols(), rules.size());
        let variety = Variety {
            spelling: Some((size, symbols)),
            boxes: rules.has_unusual_boxes() && !regions,
            symbols: !symbols.are_evident(size),
            rules: rules.has_named(),
            regions,
            cages,
        };
        (schema, variety)
    }

    /// Shows `listener` the next rows, each with the number of its attempt, and the next number.
    fn stream(
        &self,
        attempts: Range<u64>,
        rates: bool,
        mut listener: impl FnMut(&[(u64, &dyn Row)], u64) -> ControlFlow<()> + Send,
    ) {
        fn erased<R: Row>(rows: &[(u64, R)]) -> Vec<(u64, &dyn Row)> {
            rows.iter().map(|(attempt, row)| (*attempt, row as &dyn Row)).collect()
        }
        match self {
            Self::Classic(generator) => {
                generator.clone().rated(rates).stream(attempts, |progress| {
                    let rows = progress.puzzles.iter().map(|made| {
                        (
                            made.attempt,
                            (
                                &made.puzzle,
                                Solution.is(&made.solution),
                                made.rating.as_ref().map(Rated),
                            ),
                        )
                    });
                    listener(&erased(&Vec::from_iter(rows)), progress.next_attempt)
                })
            }
            Self::Variant(generator) => generator.stream(attempts, &mut |made, next| {
                let rows = made
                    .iter()
                    .map(|(attempt, puzzle, solution)| (*attempt, (puzzle, Solution.is(solution))));
                listener(&erased(&Vec::from_iter(rows)), next)
            }),
        }
    }
}

/// Makes puzzles until there are enough, or time is up.
pub struct Generate {
    pub generator: AnyGenerator,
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
        self.generator.stream(self.attempts.clone(), rates, |puzzles, next_attempt| {
            let missing = self.count.map_or(usize::MAX, |count| (count - so_far.found) as usize);
            let puzzles = &puzzles[..missing.min(puzzles.len())];
            page.clear();
            for &(attempt, row) in puzzles {
                writer.write(&mut page, &(row, Attempt.is(attempt)));
            }
            let is_done = puzzles.len() == missing;
            let last = puzzles.last().filter(|_| is_done);
            let next_attempt = last.map_or(next_attempt, |(attempt, _)| attempt + 1);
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
