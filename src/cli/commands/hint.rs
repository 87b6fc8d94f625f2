//! `ninefold hint`

use anyhow::ensure;

use super::play::{PlayOptions, summary};
use super::prelude::*;
use crate::logic::stack_svg;
use crate::ops::hint::{Hint, HintTotals, MOST_FIGURES};

const OFFER: Offer = Offer::only(Hint::SCHEMA, &[Format::Text, Format::Jsonl, Format::Svg]);

/// Show the simplest next step, with the board marked
///
/// Works from the puzzle alone, from a player's digits (--played) or from pencil marks. If the
/// player has gone wrong, it says where. It exits with 1 for that, and for a puzzle that does not
/// have exactly one solution.
#[derive(clap::Args)]
#[command(mut_args = |option| OFFER.describe(option))]
#[command(after_help = "\
Examples:
  ninefold hint .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold hint puzzle.txt --played so_far.txt --lang zh
  ninefold hint marks.txt --techniques classic -o hint.svg")]
pub struct Args {
    /// List every instance of the allowed techniques; of chains, the shortest for each elimination
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(OFFER, &args.options, Needs::default())?;
    let (player, is_picture) = (args.play.player(), session.writer.format() == Format::Svg);
    let figures = is_picture.then_some(session.writer.heading);
    let HintTotals { play, figures } =
        session.run(&Hint { player, all: args.all, figures }, inputs)?;
    if is_picture {
        ensure!(
            figures.len() <= MOST_FIGURES,
            "one SVG holds at most {MOST_FIGURES} boards; give fewer puzzles or techniques, or use -f jsonl",
        );
        session.write_whole(stack_svg(&figures, player.language).as_bytes())?;
    }
    session.finish(summary(play))
}
