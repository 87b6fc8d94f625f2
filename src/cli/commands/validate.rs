//! `ninefold validate`

use std::path::PathBuf;

use super::prelude::*;
use crate::Symmetry;
use crate::cli::against::MatchOptions;
use crate::cli::report::ReportOption;
use crate::ops::validate::{ProblemTotals, Validate};

const CAPABILITIES: Capabilities = Capabilities::table(Validate::SCHEMA, &[]);

/// Check that each puzzle has exactly one solution, and that any solution given with it is right
///
/// It lists the records that have a problem, and the exit status is 1 if there are any. The column
/// `problems` names them, and `note` gives the cause. The options add further checks.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold validate sudoku.csv
  ninefold validate raw/ --duplicates --good clean.csv --bad rejected.csv
  ninefold validate puzzles.txt --all --summary totals.json -o verdicts.csv
  ninefold validate test.csv --minimal --duplicates --against train.csv --report audit.html")]
pub struct Args {
    /// Also list the records that have no problem
    #[arg(long)]
    all: bool,

    /// Check that every clue is needed, so that the puzzle has several solutions without it
    ///
    /// With --symmetry, this is checked for each group of clues that mirror each other.
    #[arg(long)]
    minimal: bool,

    /// Check that the pattern of clues has this symmetry
    ///
    /// `rotate180` is a half turn and `rotate90` a quarter turn. `mirror` swaps left and right,
    /// `flip` swaps top and bottom, and `diagonal` reflects in the line from the top left to the
    /// bottom right.
    #[arg(long, value_parser = one_of(Symmetry::VARIANTS, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// Check that no puzzle repeats an earlier one, even in disguise; see --by
    ///
    /// The first copy that has no other problem is not a duplicate.
    #[arg(long)]
    duplicates: bool,

    /// Copy the records that have no problem to this file, unchanged
    #[arg(long, value_name = "FILE")]
    good: Option<PathBuf>,

    /// Copy the records that have a problem to this file, unchanged
    #[arg(long, value_name = "FILE")]
    bad: Option<PathBuf>,

    #[command(flatten)]
    matching: MatchOptions,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    report: ReportOption,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if args.matching.by.is_some() && !args.duplicates && args.matching.against.is_empty() {
        anyhow::bail!("--by needs --duplicates or --against");
    }
    if args.duplicates {
        args.options.refuse_shard("--duplicates")?;
    }
    let mut copies = vec![args.good.clone(), args.bad.clone()];
    copies.retain(|_| args.good.is_some() || args.bad.is_some());
    let needs = Needs { solutions: true, copies, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, needs)?;
    session.start_report(&args.report, "validate")?;
    let (matcher, summary) = args.matching.read(args.duplicates, &args.options, &mut session)?;
    let (all, minimal, symmetry) = (args.all, args.minimal, args.symmetry.unwrap_or_default());
    let ProblemTotals { problems, solutions_checked, .. } =
        session.run(&Validate { all, minimal, symmetry, matcher }, inputs)?;

    let summary = summary.line(format!("solutions checked: {}", grouped(solutions_checked)));
    let counts: Vec<_> =
        problems.iter().map(|(name, &n)| format!("{} {name}", grouped(n))).collect();
    let failed = session.console.tally.failed;
    let summary = summary.line(match failed {
        0 if session.exit_status() != Exit::Success => {
            "leaks cannot be ruled out, since a record of --against failed".to_owned()
        }
        0 => "no problems".to_owned(),
        _ => format!("{} with problems: {}", grouped(failed), counts.join(", ")),
    });
    let summary = summary.field("failed", failed).field("solutions_checked", solutions_checked);
    let summary = summary.field("problems", &problems);
    session.finish(Summary { problems, ..summary })
}
