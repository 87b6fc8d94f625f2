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

/// Show the simplest next step, with its cells marked on the board
///
/// It starts from the puzzle, or from a player's digits (--played) and pencil marks (--notes). If
/// the player has made a mistake, it says where instead. The exit status is then 1, as it is for a
/// puzzle that does not have exactly one solution. It takes only classic 9x9 puzzles.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold hint .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold hint puzzle.txt --played so_far.txt --to-placement --lang zh
  ninefold hint puzzle.txt --played so_far.txt --notes notes.txt --reveal place
  ninefold hint marks.txt --techniques classic -o hint.svg")]
pub struct Args {
    /// List every step that the allowed techniques find, and not only the simplest
    ///
    /// Of the chains that remove one candidate, only the shortest is listed.
    #[arg(long)]
    all: bool,

    /// Give all the steps that are needed to place the next digit
    ///
    /// Use this for a player who does not note each candidate that a hint removes.
    #[arg(long, conflicts_with = "all")]
    to_placement: bool,

    /// How much of a step to show: `technique` gives only its name, `place` adds where to look, and
    /// `all` gives the whole step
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
