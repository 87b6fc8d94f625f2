//! `ninefold generate`

use std::io::{self, IsTerminal};
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::time::{Duration, Instant};

use crate::internal::output::{Value, columns};
use crate::{
    Constraints, Difficulty, Generated, Generator, Level, Progress, Rating, Status, Symmetry,
    Technique,
};
use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::rate::{TechniqueCounts, decimal, parse_range};
use super::validate::symmetry_parser;
use crate::cli::{
    Exit, OutputOptions, RunOptions, Session, Summary, fresh_seed, grouped, parse_seconds,
};

/// Make puzzles that have one solution and meet the constraints
///
/// A seed gives the same puzzles on any machine, and a longer run starts with the shorter one. No
/// two puzzles of a run have the same solution. If time runs out, what was found is kept, and the
/// exit status is 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold generate -n 200 --level hard --symmetry rotate180 -o puzzles.csv
  ninefold generate -n 1000000 --minimal --seed 1 -f line -o minimal.txt.zst
  ninefold generate -n 10 --requires x-wing --rating 3.2
  ninefold generate -n 100 --clues 20 --timeout 30")]
pub struct Args {
    /// How many puzzles to make [default: 1, or all that --attempts gives]
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// The same seed makes the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make only attempts A to B of the run, counted from 0, so that machines can share it
    #[arg(long, value_name = "A-B", value_parser = parse_attempts, requires = "seed")]
    attempts: Option<Range<u64>>,

    /// Stop after this long in all
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Stop after this long without a new puzzle [default: 60, unless --timeout is given]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    patience: Option<Duration>,

    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    output: OutputOptions<Column>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Constraints")]
struct Wanted {
    /// The level
    #[arg(long, value_parser = level_parser(), ignore_case = true)]
    level: Option<Level>,

    /// The rating: `A-B`, `A-` for A or more, or exactly `A`
    #[arg(long, value_name = "A-B", value_parser = parse_range, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// The number of clues, or a range to draw it from [default: remove all that can go]
    #[arg(long, value_name = "A-B", value_parser = parse_clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,

    /// Techniques that the solve must use: that of `rate`, or of `explain` for those that only it knows
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',')]
    requires: Vec<Technique>,

    /// The symmetry of the clues' places
    #[arg(long, value_parser = symmetry_parser(), default_value = "none")]
    symmetry: Symmetry,

    /// Every clue must be needed; with a symmetry, every group of clues
    #[arg(long)]
    minimal: bool,
}

columns! {
    enum Column {
        Puzzle = "puzzle": Text,
        Solution = "solution": Text,
        Clues = "clues": Integer,
        Rating = "rating": Decimal,
        Level = "level": Text,
        Hardest = "hardest": Text,
        Pearl = "pearl": Decimal,
        Diamond = "diamond": Decimal,
        Techniques = "techniques": Text,
        Attempt = "attempt": Integer,
    }
    default = [Puzzle, Solution, Clues, Rating, Level, Hardest];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

const RATED_COLUMNS: [Column; 6] = {
    use Column::*;
    [Rating, Level, Hardest, Pearl, Diamond, Techniques]
};

const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);
/// Where no bar can be drawn, a slow run says this often how far it is.
const NEWS_INTERVAL: Duration = Duration::from_secs(5);

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>())
}

/// Reads `A-B`, `A-`, `-B` or `A`, where an open end is 0 or `most`.
fn parse_counts(text: &str, most: u64) -> anyhow::Result<(u64, u64)> {
    const EXPECTED: &str = "expected a whole number, or a range such as 30-35";
    ensure!(!matches!(text, "" | "-"), EXPECTED);
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let (low, high) = bound(low, 0).zip(bound(high, most)).context(EXPECTED)?;
    ensure!(low <= high, "the range is empty: {low} is above {high}");
    Ok((low, high))
}

fn parse_clues(text: &str) -> anyhow::Result<RangeInclusive<usize>> {
    let (fewest, most) = parse_counts(text, 81)?;
    Ok(fewest.try_into()?..=most.try_into()?)
}

fn parse_attempts(text: &str) -> anyhow::Result<Range<u64>> {
    let (first, last) = parse_counts(text, u64::MAX)?;
    Ok(first..last.saturating_add(1))
}

impl Wanted {
    fn constraints(&self) -> Constraints {
        let plain = Constraints::new().symmetry(self.symmetry).minimal(self.minimal);
        let constraints = self.requires.iter().copied().fold(plain, Constraints::requires);
        let constraints = self.level.into_iter().fold(constraints, Constraints::level);
        let constraints = self.rating.iter().cloned().fold(constraints, Constraints::rating);
        self.clues.iter().cloned().fold(constraints, Constraints::clues)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let generator = Generator::new(&args.wanted.constraints(), seed)?;
    let session = Session::without_input(&args.output, &args.run)?;
    if args.seed.is_none() {
        session.announce_seed(seed);
    }
    let rates = RATED_COLUMNS.into_iter().any(|column| session.shows(column));
    let generator = generator.rated(rates).solver(session.solver());

    let attempts = args.attempts.clone().unwrap_or(0..u64::MAX);
    let (mut run, mut result) = (Run::new(args, session, attempts.clone()), Ok(()));
    generator.stream(attempts, |progress| {
        run.receive(progress).unwrap_or_else(|error| {
            result = Err(error);
            ControlFlow::Break(())
        })
    });
    result?;
    run.finish(seed)
}

/// Writes the puzzles as they come, and keeps the clocks.
struct Run {
    session: Session<Column>,
    wanted: Option<u64>,
    found: u64,
    /// The attempts that were asked for, and the first that is not yet accounted for.
    attempts: Range<u64>,
    next_attempt: u64,
    timeout: Option<Duration>,
    patience: Option<Duration>,
    start: Instant,
    last_find: Instant,
    next_news: Option<Duration>,
}

impl Run {
    fn new(args: &Args, session: Session<Column>, attempts: Range<u64>) -> Self {
        Self {
            session,
            wanted: args.count.or(args.attempts.is_none().then_some(1)),
            found: 0,
            next_attempt: attempts.start,
            attempts,
            timeout: args.timeout,
            patience: args.patience.or(args.timeout.is_none().then_some(DEFAULT_PATIENCE)),
            start: Instant::now(),
            last_find: Instant::now(),
            next_news: (!args.run.quiet && !io::stderr().is_terminal()).then_some(NEWS_INTERVAL),
        }
    }

    fn receive(&mut self, progress: Progress) -> anyhow::Result<ControlFlow<()>> {
        for generated in progress.puzzles {
            self.write(generated)?;
            if Some(self.found) == self.wanted {
                self.next_attempt = generated.attempt + 1;
                return Ok(ControlFlow::Break(()));
            }
        }
        self.next_attempt = progress.next_attempt;
        self.session.progress(self.wanted)?;
        // Time spent waiting for a slow reader is no sign of a hopeless search.
        if !progress.puzzles.is_empty() {
            self.last_find = Instant::now();
        }
        if self.next_news.is_some_and(|due| self.start.elapsed() >= due) {
            let (elapsed, made) = (self.start.elapsed(), grouped(self.attempts_made()));
            self.session.say(format_args!(
                "{} s: {} in {made} attempts",
                elapsed.as_secs(),
                self.score()
            ));
            self.next_news = Some(elapsed + NEWS_INTERVAL);
        }
        let Some(cause) = self.cause_to_stop() else { return Ok(ControlFlow::Continue(())) };
        self.session.fail(format_args!("{cause}; {}", self.score()));
        Ok(ControlFlow::Break(()))
    }

    fn write(&mut self, generated: &Generated) -> anyhow::Result<()> {
        let rating = generated.rating.as_ref();
        let counts = rating.map(TechniqueCounts);
        self.found += 1;
        self.session.push(Status::Unique, |column| match column {
            Column::Puzzle => (&generated.puzzle).into(),
            Column::Solution => (&generated.solution).into(),
            Column::Clues => generated.puzzle.clue_count().into(),
            Column::Attempt => generated.attempt.into(),
            Column::Rating => decimal(rating.and_then(Rating::value)),
            Column::Pearl => decimal(rating.and_then(Rating::pearl)),
            Column::Diamond => decimal(rating.and_then(Rating::diamond)),
            Column::Level => rating.map(|it| Value::Name(it.level().name())).into(),
            Column::Hardest => {
                rating.and_then(Rating::hardest).map(|it| Value::Name(it.name())).into()
            }
            Column::Techniques => counts.as_ref().map(|counts| Value::Display(counts)).into(),
        })
    }

    fn cause_to_stop(&self) -> Option<String> {
        let passed = |limit: Option<Duration>, since: Instant| {
            limit.filter(|&limit| since.elapsed() >= limit).map(|limit| limit.as_secs_f64())
        };
        if self.next_attempt == self.attempts.end {
            self.wanted.map(|_| "the attempts ran out".to_owned())
        } else if let Some(seconds) = passed(self.timeout, self.start) {
            Some(format!("timed out after {seconds} s"))
        } else {
            let seconds = passed(self.patience, self.last_find)?;
            Some(format!("gave up after {seconds} s without a new puzzle (see --patience)"))
        }
    }

    fn score(&self) -> String {
        let wanted = self.wanted.map(|wanted| format!(" of {}", grouped(wanted)));
        format!("found {}{}", grouped(self.found), wanted.unwrap_or_default())
    }

    fn attempts_made(&self) -> u64 {
        self.next_attempt - self.attempts.start
    }

    fn finish(self, seed: u64) -> anyhow::Result<Exit> {
        let attempts = self.attempts_made();
        let summary = Summary::default().field("seed", seed).field("attempts", attempts);
        let line = format!("attempts: {}, from --seed {seed}", grouped(attempts));
        self.session.finish(summary.field("requested", self.wanted).line(line))
    }
}
