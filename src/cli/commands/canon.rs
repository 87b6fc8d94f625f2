//! `ninefold canon`

use super::prelude::*;
use crate::ops::canon::Canon;

const CAPABILITIES: Capabilities = Capabilities::table(Canon::SCHEMA, &[]);

/// Find each puzzle's canonical form, which is the same for all its disguises
///
/// A disguise of a puzzle is a copy with its rows and columns moved and its digits relabelled, in a
/// way that keeps its logic. The canonical form is the disguise that comes first as a string, with
/// a blank before 1. Every grid has one, even if it has no solution. The column `automorphisms`
/// counts the disguises that leave the puzzle as it is.
///
/// With further rules, the disguises are rotations and reflections, and the form has the moved
/// regions and cages after its clues. At 8x8 and above 9x9, the form need not be the disguise that
/// comes first. In pencil marks, only the cells with one candidate count.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold canon puzzles.txt -o canonical.csv
  ninefold canon puzzles.txt -f line | sort")]
pub struct Args {
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, Needs::default())?;
    session.run(&Canon, inputs)?;
    session.finish(Summary::default())
}
