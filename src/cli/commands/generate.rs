//! `ninefold generate`

use std::io::{self, IsTerminal};
use std::ops::{Range, RangeInclusive};
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::play::parse_techniques;
use super::prelude::*;
use crate::cli::options::{
    OutputOptions, RunOptions, fresh_seed, parse_range, parse_ratings, parse_seconds,
    symmetry_parser,
};
use crate::cli::variants::RuleOptions;
use crate::ops::generate::Generate;
use crate::ops::recipe::{AnyGenerator, Recipe};
use crate::pipeline::Sink;
use crate::{Difficulty, Level, Marking, Status, Symmetry, Techniques};

const CAPABILITIES: Capabilities = Capabilities::table(AnyGenerator::SCHEMA, &[]);

/// Make puzzles that have one solution and meet the constraints
///
/// A seed gives the same puzzles on any machine, and a longer run starts with the shorter one. No
/// two puzzles of a run are the same, and no two classic ones have the same solution.
/// If time runs out, what was found is kept, and the exit status is 1.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold generate -n 200 --level hard --newspaper -o puzzles.csv
  ninefold generate -n 1000000 --minimal --seed 1 -f line -o minimal.txt.zst
  ninefold generate -n 10 --techniques classic --requires x-wing
  ninefold generate -n 1000 --size 6 --jigsaw
  ninefold generate -n 30 --level easy,medium,hard --killer
  ninefold generate -n 100 --with thermo,arrow
  ninefold generate -n 100 --clues 20 --timeout 30")]
pub struct Args {
    /// How many puzzles to make, of each level [default: 1, or all that --attempts gives]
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
    wanted: ConstraintOptions,
    #[command(flatten)]
    rules: RuleOptions,

    /// Draw connected regions for each puzzle, in the place of the boxes
    #[arg(long, conflicts_with = "regions", help_heading = "Other sizes and rules")]
    jigsaw: bool,

    /// Draw cages for each puzzle
    #[arg(long, help_heading = "Other sizes and rules")]
    killer: bool,

    /// Draw constraints of these kinds: thermo, arrow, kropki, xv, whisper, renban, even-odd, sandwich
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        help_heading = "Other sizes and rules"
    )]
    with: Vec<Marking>,

    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Constraints")]
struct ConstraintOptions {
    /// The level, or several in the order in which they are to come, with no solution twice
    #[arg(long, value_parser = level_parser(), ignore_case = true, value_delimiter = ',')]
    level: Vec<Level>,

    /// Give the level half-turn symmetry and a fitting number of clues, unless you choose those; a killer gets symmetric cages and no clues
    #[arg(long, requires = "level")]
    newspaper: bool,

    /// The rating: `A-B`, `A-` for A or more, or exactly `A`
    #[arg(long, value_name = "A-B", value_parser = parse_ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// The number of clues, or a range to draw it from [default: remove all that can go]
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_range(text, 0..=usize::MAX), allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,

    /// Techniques that the solve must use: that of `rate`, or of `explain` for those that only it knows
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',')]
    requires: Vec<Techniques>,

    /// `explain` must finish with only these techniques, and use each one of --requires
    #[arg(long, value_name = "LIST", value_parser = parse_techniques)]
    techniques: Option<Techniques>,

    /// The symmetry of the clues' places [default: none]
    #[arg(long, value_parser = symmetry_parser())]
    symmetry: Option<Symmetry>,

    /// Every clue must be needed, and all that --with draws; with a symmetry, every group of clues
    #[arg(long)]
    minimal: bool,
}

/// Where no bar can be drawn, a slow run says this often how far it is.
const NEWS_INTERVAL: Duration = Duration::from_secs(5);

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>())
}

fn parse_attempts(text: &str) -> anyhow::Result<Range<u64>> {
    let (first, last) = parse_range(text, 0..=u64::MAX)?.into_inner();
    Ok(first..last.saturating_add(1))
}

impl Args {
    fn recipe(&self, seed: u64) -> Recipe {
        Recipe {
            seed,
            levels: self.wanted.level.clone(),
            newspaper: self.wanted.newspaper,
            rating: self.wanted.rating.clone(),
            clues: self.wanted.clues.clone(),
            requires: self.wanted.requires.clone(),
            techniques: self.wanted.techniques,
            symmetry: self.wanted.symmetry,
            minimal: self.wanted.minimal,
            stated: self.rules.stated(),
            jigsaw: self.jigsaw,
            killer: self.killer,
            markings: self.with.clone(),
            backend: self.run.backend,
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let (generators, mut capabilities) =
        (args.recipe(seed).generators().map_err(anyhow::Error::from_boxed)?, CAPABILITIES);
    let variety;
    (capabilities.schema, variety) = generators[0].columns();
    let mut session = Session::without_input(capabilities, &args.output, &args.run, variety)?;
    let generate = Generate {
        generators,
        count: args.count.or(args.attempts.is_none().then_some(1)),
        attempts: args.attempts.clone().unwrap_or(0..u64::MAX),
        timeout: args.timeout,
        patience: args.patience,
    };
    let (start, mut written) = (Instant::now(), Ok(()));
    let mut next_news = (!args.run.quiet && !io::stderr().is_terminal()).then_some(NEWS_INTERVAL);
    session.console.begin(generate.wanted());
    let made = generate.run(&session.writer.clone(), |page, so_far| {
        written = session.write(page);
        session.console.progress(so_far.found, so_far.found);
        if next_news.is_some_and(|due| start.elapsed() >= due) {
            let (seconds, attempts) = (start.elapsed().as_secs(), grouped(so_far.attempts));
            session.console.say(format_args!("{seconds} s: {so_far} in {attempts} attempts"));
            next_news = Some(start.elapsed() + NEWS_INTERVAL);
        }
        written.is_ok()
    });
    written.map_err(|error| session.earned().after(error))?;
    session.console.tally.records = made.found;
    session.console.tally.count(Status::Unique, made.found);
    if let Some(cause) = &made.shortfall {
        session.console.tally.failed += 1;
        session.console.say(format_args!("ninefold: {cause}; {made}"));
    }
    let summary = Summary::default().field("seed", seed).field("attempts", made.attempts);
    let line = format!("attempts: {}, from --seed {seed}", grouped(made.attempts));
    session.finish(summary.field("requested", generate.wanted()).line(line))
}
