//! `ninefold explain`

use anyhow::ensure;

use super::play::{PlayOptions, summary};
use super::prelude::*;
use crate::ops::explain::Explain;
use crate::ops::moves::ListMoves;

const CAPABILITIES: Capabilities = {
    use Format::*;
    Capabilities::only(Explain::SCHEMA, &[Text, Jsonl, Json, Csv, Tsv, Parquet, Npz]).only_classic()
};
/// The formats that have a row for each step.
const TABLES: &[Format] = &[Format::Csv, Format::Tsv, Format::Parquet, Format::Npz];

/// Solve step by step, as a person would, and give the reason for each step
///
/// It always takes the simplest step, and never guesses. If the allowed techniques run out, it says
/// so and shows how far they got. It takes only classic 9x9 puzzles.
///
/// JSON has an object for each puzzle, with the columns that --columns lists below. CSV, TSV,
/// Parquet and .npz have a row for each step instead, with the columns line, step, cell, digit,
/// technique, eliminated and result. There, --columns also offers puzzle, value and text, and the
/// position before the step as board and candidates.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold explain .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold explain puzzle.txt --boards --lang zh
  ninefold explain puzzles.txt --techniques classic -o steps.csv")]
pub struct Args {
    /// Also draw the board for each step, with the cells of the step marked; only for -f text
    #[arg(long)]
    boards: bool,

    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let options = &args.options;
    let format = CAPABILITIES.choose_format(&options.output, options.carries_columns(), false)?;
    let shows_boards = !args.boards || format == Format::Text;
    ensure!(
        shows_boards,
        "--boards needs -f text; a table has the column `board`, and JSON lists each step's cells"
    );
    let (player, is_table) = (args.play.player(), TABLES.contains(&format));
    let of_table = Capabilities::only(ListMoves::SCHEMA, TABLES).only_classic();
    let capabilities = if is_table { of_table } else { CAPABILITIES };
    let (mut session, inputs) = Session::open(capabilities, options, PlayOptions::needs())?;
    let totals = match is_table {
        true => session.run(&ListMoves(player), inputs)?,
        false => session.run(&Explain { player, boards: args.boards }, inputs)?,
    };
    session.finish(summary(totals))
}
