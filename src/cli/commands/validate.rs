//! `ninefold validate`

use std::path::PathBuf;

use super::prelude::*;
use crate::Symmetry;
use crate::cli::against::MatchOptions;
use crate::cli::options::symmetry_parser;
use crate::cli::report::ReportOption;
use crate::ops::validate::{ProblemTotals, Validate};

const CAPABILITIES: Capabilities = Capabilities::table(Validate::SCHEMA, &[]);

/// Check that every puzzle has exactly one solution, and that the solutions given are right
///
/// Lists the records that have a problem, and exits with 1 if there are any. A solution column is
/// checked whenever there is one. Options add further checks, which all run in the same pass.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold validate sudoku.csv
  ninefold validate raw/ --duplicates --good clean.csv --bad rejected.csv
  ninefold validate puzzles.txt --all --summary totals.json -o verdicts.csv
  ninefold validate test.csv --minimal --duplicates --against train.csv --report audit.html")]
pub struct Args {
    /// List every record, also those without a problem
    #[arg(long)]
    all: bool,

    /// Check that every clue is needed; with --symmetry, every group of clues that mirror each other
    #[arg(long)]
    minimal: bool,

    /// Check that the pattern of the clues has this symmetry
    #[arg(long, value_parser = symmetry_parser())]
    symmetry: Option<Symmetry>,

    /// Check that no puzzle repeats an earlier one; the first copy without another problem passes
    #[arg(long)]
    duplicates: bool,

    /// Copy the records without a problem to this file, as they stood
    #[arg(long, value_name = "FILE")]
    good: Option<PathBuf>,

    /// The same for those with a problem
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
    let (matcher, summary) =
        args.matching.read(args.duplicates, &args.options.input, &mut session)?;
    let (all, minimal, symmetry) = (args.all, args.minimal, args.symmetry.unwrap_or_default());
    let ProblemTotals { problems, solutions_checked, .. } =
        session.run(&Validate { all, minimal, symmetry, matcher }, inputs)?;

    let summary = summary.line(format!("solutions checked: {}", grouped(solutions_checked)));
    let counts: Vec<_> =
        problems.iter().map(|(name, &n)| format!("{} {name}", grouped(n))).collect();
    let failed = session.console.tally.failed;
    let summary = summary.line(match failed {
        0 if session.earned() != Exit::Success => "leaks cannot be ruled out".to_owned(),
        0 => "no problems".to_owned(),
        _ => format!("{} with problems: {}", grouped(failed), counts.join(", ")),
    });
    let summary = summary.field("failed", failed).field("solutions_checked", solutions_checked);
    let summary = summary.field("problems", &problems);
    session.finish(Summary { problems, ..summary })
}
