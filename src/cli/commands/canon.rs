//! `ninefold canon`

use super::prelude::*;
use crate::ops::canon::Canon;

const CAPABILITIES: Capabilities = Capabilities::table(Canon::SCHEMA, &[]);

/// Find the canonical form of each puzzle, which all its disguises share
///
/// That is the smallest string, with a blank before 1, that can be had by reordering bands, stacks,
/// rows and columns, transposing, and relabelling the digits. Any grid has one, solvable or not.
/// With further rules, the disguises are rotations and reflections, and the form has the moved
/// regions and cages after its givens. Above 9x9, and at 8x8, it need not be the smallest.
/// Of pencil marks, only the cells with one candidate count.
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
