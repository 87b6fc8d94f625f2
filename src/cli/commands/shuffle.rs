//! `ninefold shuffle`

use super::prelude::*;
use crate::ops::shuffle::Shuffle;

const CAPABILITIES: Capabilities = Capabilities::table(Shuffle::SCHEMA, &[]);

/// Make disguised copies of each puzzle, with its solution moved alike
///
/// A copy has its bands, stacks, rows and columns reordered, is perhaps transposed, and has its
/// digits relabelled. With further rules it is rotated or reflected instead, with its regions and
/// cages. Its logic is that of the original.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold shuffle train.csv --copies 100 --seed 1 -o augmented.csv.zst
  ninefold shuffle puzzles.txt -f line")]
pub struct Args {
    /// How many copies to make of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    /// The same seed makes the same copies [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let needs = Needs { passes_solutions_on: true, changes_puzzles: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, needs)?;
    let seed = args.options.seed(args.seed)?;
    let copies = session.run(&Shuffle { seed, copies: args.copies }, inputs)?;
    let line = format!("copies: {}, from --seed {seed}", grouped(copies));
    session.finish(Summary::default().field("copies", copies).field("seed", seed).line(line))
}
