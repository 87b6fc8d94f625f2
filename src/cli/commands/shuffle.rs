//! `ninefold shuffle`

use super::prelude::*;
use crate::ops::shuffle::Shuffle;

const CAPABILITIES: Capabilities = Capabilities::table(Shuffle::SCHEMA, &[]);

/// Make disguised copies of each puzzle, which look different but have the same logic
///
/// In a copy, the rows and columns are reordered so that the boxes stay whole, the grid may be
/// transposed, and the digits are relabelled. A puzzle with further rules is rotated or reflected
/// instead, with its regions and cages. If the input has solutions, they are changed to match.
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

    /// The seed of the random choices; the same seed makes the same copies [default: a new one,
    /// which is printed]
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
