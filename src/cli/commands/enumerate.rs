//! `ninefold enumerate`

use super::count::{LimitOption, summary};
use super::prelude::*;
use crate::cli::console::say;
use crate::ops::enumerate::Enumerate;

const CAPABILITIES: Capabilities = Capabilities::table(Enumerate::SCHEMA, &[]);

/// List every solution of each puzzle
///
/// The solutions are written as they are found, so there may be any number of them. Their order is
/// the same on every CPU and for any number of threads. If you give no --limit and a puzzle has
/// more solutions than the default, the exit status is 1.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold enumerate puzzle.txt -f grid
  ninefold enumerate --limit 0 sparse.txt -o solutions.csv.zst")]
pub struct Args {
    #[command(flatten)]
    limit: LimitOption,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, Needs::default())?;
    let limit = args.limit.get();
    let totals = session.run(&Enumerate(limit), inputs)?;
    let is_cut_short = totals.incomplete > 0 && args.limit.limit.is_none();
    let exit = session.finish(summary(totals, limit))?;
    if is_cut_short {
        say(
            "ninefold: some solutions are not listed; give a --limit, or --limit 0 for all of them",
        );
    }
    Ok(if is_cut_short { Exit::Failures } else { exit })
}
