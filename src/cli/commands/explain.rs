//! `ninefold explain`

use anyhow::ensure;

use super::play::{PlayOptions, summary};
use super::prelude::*;
use crate::ops::explain::Explain;
use crate::ops::moves::ListMoves;

const CAPABILITIES: Capabilities = Capabilities::only(
    Explain::SCHEMA,
    &[
        Format::Text,
        Format::Jsonl,
        Format::Json,
        Format::Csv,
        Format::Tsv,
        Format::Parquet,
        Format::Npz,
    ],
)
.only_classic();
/// The formats that have a row for each step.
const TABLES: &[Format] = &[Format::Csv, Format::Tsv, Format::Parquet, Format::Npz];

/// Solve step by step, as a person would, and give the reason for each step
///
/// Always takes the simplest step, and never guesses: if the allowed techniques run out, it says
/// so and shows how far they got.
///
/// CSV and Parquet have a row for each step, with the columns line, step, cell, digit, technique,
/// eliminated and result; --columns also offers puzzle, value and text, and the board and the
/// candidates before the step.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold explain .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold explain puzzle.txt --boards --lang zh
  ninefold explain puzzles.txt --techniques classic -o steps.csv")]
pub struct Args {
    /// In text, show the marked board with every step
    #[arg(long)]
    boards: bool,

    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let Options { output, keep, add, .. } = &args.options;
    let format = CAPABILITIES.choose_format(output, !keep.is_empty() || !add.is_empty(), false)?;
    ensure!(
        !args.boards || format == Format::Text,
        "--boards needs -f text; in JSON each step lists its cells"
    );
    let (player, is_table) = (args.play.player(), TABLES.contains(&format));
    let capabilities = if is_table {
        Capabilities::only(ListMoves::SCHEMA, TABLES).only_classic()
    } else {
        CAPABILITIES
    };
    let (mut session, inputs) = Session::open(capabilities, &args.options, PlayOptions::needs())?;
    let totals = match is_table {
        true => session.run(&ListMoves(player), inputs)?,
        false => session.run(&Explain { player, boards: args.boards }, inputs)?,
    };
    session.finish(summary(totals))
}
