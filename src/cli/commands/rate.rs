//! `ninefold rate`

use std::ops::RangeInclusive;

use super::prelude::*;
use crate::cli::options::parse_ratings;
use crate::cli::report::ReportOption;
use crate::ops::rate::{Rate, RatingTotals};
use crate::pipeline::Counts;
use crate::{Difficulty, Level, Technique};

const CAPABILITIES: Capabilities = Capabilities::table(Rate::SCHEMA, &[Format::Serate]);

/// Rate how hard each puzzle is for a person, on the scale of Sudoku Explainer 1.2.1
///
/// `rating` is the value of the hardest step, `pearl` that of the hardest up to the first
/// placement, and `diamond` that of the first step. A puzzle that needs nested chains (9.5 and
/// above) is reported as such, and gets a rating only with --nested, or if --rating or --where
/// cannot place it without one. One without a unique solution fails.
///
/// The columns `trial_depth` and `backdoor` measure the trial and error that singles need. Asking
/// for only these skips the rating.
///
/// A puzzle of another size or with other rules gets only a `level`.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold rate puzzles.txt -o ratings.csv
  ninefold rate puzzles.txt --rating 3.0-4.4 -f line
  ninefold rate puzzles.txt --columns puzzle,rating,techniques
  ninefold rate hardest.txt --nested -f serate
  ninefold rate hardest.txt --columns puzzle,trial_depth,backdoor --where 'trial_depth>=2'")]
pub struct Args {
    /// List only the puzzles rated from A to B. `A-` sets no upper bound, and `A` alone means
    /// exactly A
    #[arg(long, value_name = "A-B", value_parser = parse_ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// Go on into nested chains, to the top of the scale. A puzzle that needs them can take a second
    #[arg(long)]
    nested: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    report: ReportOption,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, Needs::default())?;
    session.start_report(&args.report, "rate")?;
    let wants_totals = args.options.run.summary.is_some();
    let rate = Rate { range: args.rating.clone(), nested: args.nested, wants_totals };
    let RatingTotals { levels, tenths, hardest } = session.run(&rate, inputs)?;

    let rated: u64 = levels.iter().sum();
    let levels = Level::ALL.map(|level| (level.name(), levels[level as usize]));
    let rating = |(tenths, puzzles): (Option<u8>, u64)| {
        Some((Difficulty::from_tenths(tenths?).to_string(), puzzles))
    };
    let ratings = Counts::from_iter(tenths.into_iter().filter_map(rating));
    let present = levels.iter().filter(|&&(_, puzzles)| puzzles > 0);
    let parts: Vec<_> = present.map(|&(name, n)| format!("{} {name}", grouped(n))).collect();
    let nested = hardest.get(Technique::NestedChain.name());
    let lines = [
        args.rating.is_some().then(|| format!("{} in the range", grouped(rated))),
        (!parts.is_empty()).then(|| parts.join(", ")),
        nested.map(|&nested| format!("{} in need of nested chains", grouped(nested))),
    ];
    let summary = lines.into_iter().flatten().fold(Summary::default(), Summary::line);
    let summary = summary.field("rated", rated).field("levels", Counts::from(levels));
    session.finish(summary.field("ratings", ratings).field("hardest", hardest))
}
