//! `ninefold hint`

use anyhow::ensure;

use super::play::{PlayOptions, summary};
use super::prelude::*;
use crate::logic::stack_svg;
use crate::ops::hint::{Hint, HintTotals, MOST_FIGURES, WhichSteps};
use crate::ops::step::Reveal;

const CAPABILITIES: Capabilities =
    Capabilities::only(Hint::SCHEMA, &[Format::Text, Format::Jsonl, Format::Json, Format::Svg])
        .only_classic();

/// Show the simplest next step, with the board marked
///
/// Works from the puzzle alone, from a player's digits (--played) and notes (--notes), which may
/// also be columns of the input, or from pencil marks. If the player has gone wrong, it says where.
/// It exits with 1 for that, and for a puzzle that does not have exactly one solution.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold hint .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold hint puzzle.txt --played so_far.txt --to-placement --lang zh
  ninefold hint puzzle.txt --played so_far.txt --notes notes.txt --reveal place
  ninefold hint marks.txt --techniques classic -o hint.svg")]
pub struct Args {
    /// List every instance of the allowed techniques; of chains, the shortest for each elimination
    #[arg(long)]
    all: bool,

    /// Give the steps that the next digit needs, and that digit, for a player without notes
    #[arg(long, conflicts_with = "all")]
    to_placement: bool,

    /// How much to give away: technique, place or all
    #[arg(long, value_name = "PART", default_value = "all")]
    reveal: Reveal,

    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, PlayOptions::needs())?;
    let (player, is_picture) = (args.play.player(), session.writer.format() == Format::Svg);
    let figures = is_picture.then_some(session.writer.heading);
    let reach = match (args.all, args.to_placement) {
        (true, _) => WhichSteps::All,
        (_, true) => WhichSteps::ToPlacement,
        _ => WhichSteps::Simplest,
    };
    let HintTotals { play, figures } =
        session.run(&Hint { player, reach, reveal: args.reveal, figures }, inputs)?;
    if is_picture {
        ensure!(
            figures.len() <= MOST_FIGURES,
            "one SVG holds at most {MOST_FIGURES} boards; give fewer puzzles or techniques, or use -f jsonl",
        );
        session.write_whole(stack_svg(&figures, player.language).as_bytes())?;
    }
    session.finish(summary(play))
}
