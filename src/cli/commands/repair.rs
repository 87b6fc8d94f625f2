//! `ninefold repair`

use super::prelude::*;
use crate::ops::repair::{Repair, RepairTotals};

const CAPABILITIES: Capabilities = Capabilities::table(Repair::SCHEMA, &[]);

/// Give each puzzle exactly one solution, by adding and removing few clues
///
/// A puzzle with several solutions gains clues. They come from the solution in the input, if there
/// is one that fits. A puzzle with no solution first loses clues. The columns `added` and `removed`
/// list the changes, and `status` describes the puzzle as it was. A puzzle fails only if no change
/// of clues can mend it.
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
