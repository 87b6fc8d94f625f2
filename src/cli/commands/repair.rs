//! `ninefold repair`

use super::prelude::*;
use crate::ops::repair::{Repair, RepairTotals};

const CAPABILITIES: Capabilities = Capabilities::table(Repair::SCHEMA, &[]);

/// Make each puzzle unique, by adding and removing few givens
///
/// A puzzle with several solutions gains givens, from the solution that came with it if that fits.
/// One with none loses givens first. `status` is that of the input. Only a puzzle that no givens can
/// mend fails.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold repair drafts.txt -o repaired.csv
  ninefold repair rejected.csv --add puzzle,solution,added,removed -o mended.csv")]
pub struct Args {
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let needs = Needs { passes_solutions_on: true, changes_puzzles: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, needs)?;
    let RepairTotals { repaired, added, removed } = session.run(&Repair, inputs)?;
    let changes = format!("{} added, {} removed", counted(added, "given"), grouped(removed));
    let summary = Summary::default().line(format!("{} repaired: {changes}", grouped(repaired)));
    session
        .finish(summary.field("repaired", repaired).field("added", added).field("removed", removed))
}
