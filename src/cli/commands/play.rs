//! The options and the summary that `hint` and `explain` share.

use anyhow::{Context, anyhow, bail, ensure};

use crate::cli::files;
use crate::cli::reading::Needs;
use crate::cli::summary::Summary;
use crate::grid::{AnyPuzzle, Candidates};
use crate::input::Source;
use crate::ops::play::{PlayTotals, Player};
use crate::ops::progress::{self, PLAYER_COLUMNS, PlayerMarks};
use crate::output::grouped;
use crate::{Language, Technique, Techniques};

/// A file of one position is far smaller than this.
const MOST_PLAYED_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct PlayOptions {
    /// The digits that the player has entered: 81 digits and blanks, or a file that holds them
    ///
    /// They need not repeat the clues. If the input has a column `played`, that is used instead.
    #[arg(long, value_name = "GRID", value_parser = parse_played, allow_hyphen_values = true)]
    played: Option<AnyPuzzle>,

    /// The player's pencil marks: 729 characters, or a file that holds them
    ///
    /// Each cell has nine characters, which are the digits 1 to 9 in their places, with a dot for
    /// each that is not marked. A cell without marks may hold any digit, and a cell with one mark
    /// does not count as filled. If the input has a column `notes`, that is used instead.
    #[arg(long, value_name = "MARKS", value_parser = parse_notes, allow_hyphen_values = true)]
    notes: Option<Candidates>,

    #[arg(long, value_name = "LIST", default_value = "all", value_parser = parse_techniques)]
    #[arg(help = TECHNIQUES_HELP, long_help = techniques_long_help())]
    techniques: Techniques,

    /// Use nested chains when the allowed techniques find nothing
    ///
    /// These are chains with further chains inside them. With them, every puzzle that has one
    /// solution can be finished, but slowly.
    #[arg(long)]
    nested: bool,

    /// The language of the hints: en for English, or zh for Chinese
    #[arg(long = "lang", value_name = "LANGUAGE", default_value = "en")]
    language: Language,
}

const TECHNIQUES_HELP: &str = "The techniques to use: `classic`, `all`, or a list of names";

fn techniques_long_help() -> String {
    let [all, classic] = [Techniques::ALL.without(Technique::NestedChain), Techniques::CLASSIC]
        .map(|set| set.to_string().replace(',', ", "));
    format!("{TECHNIQUES_HELP}\n\nclassic: {classic}\n\nall, simplest first: {all}")
}

pub fn parse_techniques(list: &str) -> anyhow::Result<Techniques> {
    ensure!(
        !list.split(',').any(|name| name.trim().parse() == Ok(Technique::NestedChain)),
        "nested chains cannot be chosen by name; give --nested to `rate`, `hint` or `explain`"
    );
    Ok(list.parse()?)
}

fn parse_played(argument: &str) -> anyhow::Result<AnyPuzzle> {
    Ok(progress::parse_played(&read_position(argument)?)?)
}

fn parse_notes(argument: &str) -> anyhow::Result<Candidates> {
    Ok(progress::parse_notes(&read_position(argument)?)?)
}

/// The text of an argument, or of the file that it names.
fn read_position(argument: &str) -> anyhow::Result<Vec<u8>> {
    Ok(match Source::from_argument(argument.as_ref()) {
        Source::Stdin => bail!("standard input is for the puzzles; type the grid, or name a file"),
        Source::Path(path) => files::read_whole(&path, MOST_PLAYED_BYTES)
            .map_err(|error| anyhow!("neither a grid nor a readable file: {error}"))?
            .context("the file is too long to be one position")?,
        _ => argument.into(),
    })
}

impl PlayOptions {
    pub fn needs() -> Needs {
        Needs { optional_fields: &PLAYER_COLUMNS, ..Needs::default() }
    }

    pub fn player(&self) -> Player {
        let Self { played, notes, techniques, nested, language } = *self;
        Player { progress: PlayerMarks { played, notes }, techniques, nested, language }
    }
}

pub fn summary(PlayTotals { results, techniques }: PlayTotals) -> Summary {
    let stuck = results.get("stuck").map(|&stuck| format!("{} stuck", grouped(stuck)));
    let summary = Summary::default().field("results", results).field("techniques", techniques);
    stuck.into_iter().fold(summary, Summary::line)
}
