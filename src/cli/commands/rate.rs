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
/// `rating` is the value of the hardest step, and `hardest` names its technique. `pearl` is the
/// value of the hardest step up to the first digit that is placed, and `diamond` that of the first
/// step. `level` is easy up to a rating of 1.5, medium up to 2.8, hard up to 4.4, expert up to 7.0,
/// and then extreme. A puzzle of another size or with other rules gets only a `level`. A puzzle
/// that does not have exactly one solution fails.
///
/// The columns `trial_depth` and `backdoor` measure how much trial and error a solver needs who
/// knows only singles. If you ask only for these, nothing is rated.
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
    /// List only the puzzles with such a rating: a range such as 3.0-4.4, `7-` for 7 or more, `-2`
    /// for 2 or less, or one value
    #[arg(long, value_name = "A-B", value_parser = parse_ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// Also rate the hardest puzzles, from 9.5 up, which can take a second each
    ///
    /// They need nested chains, which are chains with further chains inside them. Without this
    /// option their rating is left empty, unless --rating or --where needs it.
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
