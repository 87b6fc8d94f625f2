//! The options and the summary that `hint` and `explain` share.

use anyhow::{Context, anyhow, bail, ensure};

use crate::cli::files;
use crate::cli::summary::Summary;
use crate::grid::AnyPuzzle;
use crate::input::{self, Source};
use crate::ops::play::{PlayTotals, Player};
use crate::output::grouped;
use crate::{Language, Technique, Techniques};

/// A file of one position is far smaller than this.
const MOST_PLAYED_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct PlayOptions {
    /// The player's position: 81 digits and blanks, 729 pencil marks, or a file of either
    #[arg(long, value_name = "GRID", value_parser = parse_played, allow_hyphen_values = true)]
    played: Option<AnyPuzzle>,

    #[arg(long, value_name = "LIST", default_value = "all", value_parser = parse_techniques)]
    #[arg(help = TECHNIQUES_HELP, long_help = techniques_long_help())]
    techniques: Techniques,

    /// The language of the wording: en or zh
    #[arg(long = "lang", value_name = "LANGUAGE", default_value = "en")]
    language: Language,
}

const TECHNIQUES_HELP: &str = "Use only these techniques: names with commas between, or classic";

fn techniques_long_help() -> String {
    let [all, classic] = [Techniques::ALL.without(Technique::NestedChain), Techniques::CLASSIC]
        .map(|set| set.to_string().replace(',', ", "));
    format!("{TECHNIQUES_HELP}\n\nclassic: {classic}\n\nall, simplest first: {all}")
}

fn parse_techniques(list: &str) -> anyhow::Result<Techniques> {
    ensure!(
        !list.split(',').any(|name| name.trim().parse() == Ok(Technique::NestedChain)),
        "nested chains are not searched for; only `rate` names them, for what is beyond the rest"
    );
    Ok(list.parse()?)
}

fn parse_played(argument: &str) -> anyhow::Result<AnyPuzzle> {
    let text = match Source::from_argument(argument.as_ref()) {
        Source::Stdin => bail!("standard input is for the puzzles; type the grid, or name a file"),
        Source::Path(path) => files::read_whole(&path, MOST_PLAYED_BYTES)
            .map_err(|error| anyhow!("neither a grid nor a readable file: {error}"))?
            .context("the file is too long to be one position")?,
        _ => argument.into(),
    };
    Ok(input::parse_bytes(&text)?)
}

impl PlayOptions {
    pub fn player(&self) -> Player {
        Player { played: self.played, techniques: self.techniques, language: self.language }
    }
}

pub fn summary(PlayTotals { results, techniques }: PlayTotals) -> Summary {
    let stuck = results.get("stuck").map(|&stuck| format!("{} stuck", grouped(stuck)));
    let summary = Summary::default().field("results", results).field("techniques", techniques);
    stuck.into_iter().fold(summary, Summary::line)
}
