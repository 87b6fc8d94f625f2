//! `ninefold minimize`

use super::prelude::*;
use crate::Symmetry;
use crate::cli::options::symmetry_parser;
use crate::ops::minimize::Minimize;

const CAPABILITIES: Capabilities = Capabilities::table(Minimize::SCHEMA, &[]);

/// Remove clues, in a random order, until each that is left is needed
///
/// The solution stays the same. A puzzle without a unique solution fails.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold minimize puzzles.txt -o minimal.csv
  ninefold minimize solutions.txt --symmetry rotate180 --seed 7 -f line")]
pub struct Args {
    /// Another seed removes the clues in another order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Remove symmetric groups of clues together, so that a symmetric pattern stays so
    #[arg(long, value_parser = symmetry_parser(), default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, Needs::default())?;
    let removed = session.run(&Minimize { seed: args.seed, symmetry: args.symmetry }, inputs)?;
    let summary = Summary::default().field("seed", args.seed).field("removed", removed);
    session.finish(summary.line(format!("clues removed: {}", grouped(removed))))
}
