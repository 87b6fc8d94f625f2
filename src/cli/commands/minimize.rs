//! `ninefold minimize`

use super::prelude::*;
use crate::Symmetry;
use crate::ops::minimize::Minimize;

const CAPABILITIES: Capabilities = Capabilities::table(Minimize::SCHEMA, &[]);

/// Remove clues until every clue that is left is needed
///
/// The clues are tried in a random order, and the solution stays the same. A puzzle that does not
/// have exactly one solution is left as it is, and fails.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold minimize puzzles.txt -o minimal.csv
  ninefold minimize solutions.txt --symmetry rotate180 --seed 7 -f line")]
pub struct Args {
    /// The seed for the order in which clues are tried; another seed may leave other clues
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Remove clues only together with their mirror images, so that a pattern with this symmetry
    /// keeps it
    ///
    /// `rotate180` is a half turn and `rotate90` a quarter turn. `mirror` swaps left and right,
    /// `flip` swaps top and bottom, and `diagonal` reflects in the line from the top left to the
    /// bottom right.
    #[arg(long, value_parser = one_of(Symmetry::VARIANTS, Symmetry::name), default_value = "none")]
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
