//! `ninefold generate`

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use super::play::parse_techniques;
use super::prelude::*;
use crate::cli::options::{OutputOptions, RunOptions, fresh_seed};
use crate::cli::options::{parse_range, parse_ratings, parse_seconds};
use crate::cli::variants::RuleOptions;
use crate::ops::generate::Generate;
use crate::ops::recipe::{AnyGenerator, Recipe};
use crate::pipeline::Sink;
use crate::{Difficulty, Level, Marking, Status, Symmetry, Techniques};

const CAPABILITIES: Capabilities = Capabilities::table(AnyGenerator::SCHEMA, &[]);

/// Make new puzzles, each with exactly one solution
///
/// The same --seed gives the same puzzles on any machine, and a longer run starts with the puzzles
/// of a shorter one. No two puzzles of a run are the same, and no two classic ones have the same
/// solution. If time runs out, the puzzles so far are kept and the exit status is 1.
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
    /// How many puzzles to make, of each level if you list several [default: 1, or as many as
    /// --attempts gives]
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// The seed of the random choices; the same seed makes the same puzzles [default: a new one,
    /// which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make only the attempts numbered A to B, counting from 0
    ///
    /// A run is a series of numbered attempts, of which some give a puzzle. Machines that have the
    /// same --seed and different ranges share one run.
    #[arg(long, value_name = "A-B", value_parser = parse_attempts, requires = "seed")]
    attempts: Option<Range<u64>>,

    /// Stop when the whole run has taken this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Stop when no new puzzle has been found for this long [default: 60, or no limit if --timeout
    /// is given]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    patience: Option<Duration>,

    #[command(flatten)]
    wanted: WantedOptions,
    #[command(flatten)]
    rules: RuleOptions,

    /// Give each puzzle its own irregular regions instead of boxes
    #[arg(long, conflicts_with = "regions", help_heading = "Other sizes and rules")]
    jigsaw: bool,

    /// Give each puzzle cages with sums, as in a killer Sudoku
    #[arg(long, help_heading = "Other sizes and rules")]
    killer: bool,

    /// Give each puzzle these kinds of lines and marks, with commas between them: thermo, arrow,
    /// kropki, xv, whisper, renban, even-odd or sandwich
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(help_heading = "Other sizes and rules")]
    with: Vec<Marking>,

    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What the puzzles must be like")]
struct WantedOptions {
    /// How hard the puzzles are for a person, as `rate` judges them
    ///
    /// List several levels, with commas between them, to get -n puzzles of each in that order.
    #[arg(long, value_parser = one_of(Level::ALL, Level::name), ignore_case = true, value_delimiter = ',')]
    level: Vec<Level>,

    /// Make the puzzles look like those of a newspaper; needs --level
    ///
    /// The clues get the symmetry rotate180, and their number suits the level, unless you give
    /// --symmetry or --clues. A killer gets symmetric cages and no clues.
    #[arg(long, requires = "level")]
    newspaper: bool,

    /// The rating that `rate` gives: a range such as 3.0-4.4, `7-` for 7 or more, `-2` for 2 or
    /// less, or one value
    ///
    /// Only classic 9x9 puzzles have a rating.
    #[arg(long, value_name = "A-B", value_parser = parse_ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// The number of clues, or a range such as 26-30 [default: clues are removed until none can go]
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_range(text, 0..=usize::MAX), allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,

    /// Solving must use each of these techniques, such as x-wing; `hint --help` lists them
    ///
    /// This means the steps of `rate`, or those of `explain` for a technique that has no rating or
    /// if --techniques is given. Harder techniques may occur too, unless you add --rating or
    /// --techniques.
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',')]
    requires: Vec<Techniques>,

    /// The puzzles must be solvable with only these techniques: names with commas between them, or
    /// `classic`
    ///
    /// `explain --techniques LIST` then finishes each puzzle. `hint --help` lists the names.
    #[arg(long, value_name = "LIST", value_parser = parse_techniques)]
    techniques: Option<Techniques>,

    /// The symmetry of the pattern of clues [default: none]
    ///
    /// `rotate180` is a half turn and `rotate90` a quarter turn. `mirror` swaps left and right,
    /// `flip` swaps top and bottom, and `diagonal` reflects in the line from the top left to the
    /// bottom right.
    #[arg(long, value_parser = one_of(Symmetry::VARIANTS, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// Every clue must be needed, so that the puzzle has several solutions without it
    ///
    /// The same then holds for each line or mark of --with. With a symmetry, it holds for each
    /// group of clues that mirror each other.
    #[arg(long)]
    minimal: bool,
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
    let generators = args.recipe(seed).generators().map_err(anyhow::Error::from_boxed)?;
    let mut capabilities = CAPABILITIES;
    let (schema, variety) = generators[0].columns();
    capabilities.schema = schema;
    let mut session = Session::without_input(capabilities, &args.output, &args.run, variety)?;
    let generate = Generate {
        generators,
        count: args.count.or(args.attempts.is_none().then_some(1)),
        attempts: args.attempts.clone().unwrap_or(0..u64::MAX),
        timeout: args.timeout,
        patience: args.patience,
    };
    let mut written = Ok(());
    session.console.begin(generate.wanted());
    let made = generate.run(&session.writer.clone(), |page, so_far| {
        written = session.write(page);
        session.console.progress(so_far.found, so_far.found, Some(so_far.attempts));
        written.is_ok()
    });
    written.map_err(|error| session.exit_status().after(error))?;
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
