//! `ninefold dedupe`

use super::prelude::*;
use crate::cli::against::MatchOptions;
use crate::ops::dedupe::{Dedupe, DedupeTotals};

const CAPABILITIES: Capabilities = Capabilities::table(Dedupe::SCHEMA, &[]);

/// Drop the puzzles that repeat an earlier one, even in disguise
///
/// A disguise of a puzzle is a copy with its rows and columns moved and its digits relabelled, in a
/// way that keeps its logic. With --against, it also drops the puzzles that another file holds. To
/// see what would be dropped and which line it repeats, use `ninefold validate --duplicates`.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(mut_arg("shard", |option| option.hide(true)))]
#[command(after_help = "\
Examples:
  ninefold dedupe puzzles.txt -f line -o distinct.txt
  ninefold dedupe test.csv --against train.csv --keep id,rating -o clean.csv")]
pub struct Args {
    #[command(flatten)]
    matching: MatchOptions,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    args.options.refuse_shard("dedupe")?;
    let needs = Needs { passes_solutions_on: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, needs)?;
    let (matcher, summary) = args.matching.read(true, &args.options, &mut session)?;
    let DedupeTotals { kept, duplicates, leaked } = session.run(&Dedupe::new(matcher), inputs)?;

    let mut line = format!("{} kept; dropped {}", grouped(kept), counted(duplicates, "duplicate"));
    if !args.matching.against.is_empty() {
        line += &format!(" and {}", counted(leaked, "leak"));
    }
    let summary = summary.field("kept", kept).field("duplicates", duplicates);
    session.finish(summary.field("leaked", leaked).line(line))
}
