//! `ninefold explain`

use anyhow::ensure;

use super::play::{PlayOptions, summary};
use super::prelude::*;
use crate::ops::explain::Explain;

const OFFER: Offer = Offer::only(Explain::SCHEMA, &[Format::Text, Format::Jsonl]);

/// Solve step by step, as a person would, and give the reason for each step
///
/// Always takes the simplest step, and never guesses: if the allowed techniques run out, it says
/// so and shows how far they got.
#[derive(clap::Args)]
#[command(mut_args = |option| OFFER.describe(option))]
#[command(after_help = "\
Examples:
  ninefold explain .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold explain puzzle.txt --boards --lang zh
  ninefold explain puzzles.txt --techniques classic -o steps.jsonl")]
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
    let (mut session, inputs) = Session::open(OFFER, &args.options, Needs::default())?;
    ensure!(
        !args.boards || session.writer.format() == Format::Text,
        "--boards needs -f text; in JSON each step lists its cells"
    );
    let totals =
        session.run(&Explain { player: args.play.player(), boards: args.boards }, inputs)?;
    session.finish(summary(totals))
}
