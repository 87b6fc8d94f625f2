//! `ninefold solve`

use super::prelude::*;
use crate::cli::report::ReportOption;
use crate::ops::solve::Solve;

const CAPABILITIES: Capabilities = Capabilities::table(Solve::SCHEMA, &[Format::Golf]);

/// Solve puzzles, and check that each has only one solution
///
/// A puzzle with several solutions gets one of them and a warning. The exit status is 1 if a record
/// cannot be read, or if a puzzle has no solution. The column `status` says which it was, and
/// `note` gives the cause.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold solve puzzles.txt -o solved.csv
  ninefold solve sudoku.csv.gz --keep id --columns solution
  ninefold solve 061030020050008107000007034009006078003209500570300900190700000802400060040010250")]
pub struct Args {
    /// Stop at the first solution, without checking that it is the only one; the status is then
    /// `solved`
    #[arg(long)]
    first: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    report: ReportOption,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, Needs::default())?;
    session.start_report(&args.report, "solve")?;
    let without_guess = session.run(&Solve { first: args.first }, inputs)?;
    let (tally, mut summary) = (&session.console.tally, Summary::default());
    if tally.records > tally.failed {
        // Rounding down, so that 100% means all.
        let share = (1000 * without_guess / tally.records) as f64 / 10.0;
        summary = summary.line(format!("{share}% solved without a guess"));
    }
    session.finish(summary.field("solved_without_guess", without_guess))
}
