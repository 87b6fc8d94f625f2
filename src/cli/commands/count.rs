//! `ninefold count`

use super::prelude::*;
use crate::ops::count::{CountSolutions, Limit, SolutionTotals};

const CAPABILITIES: Capabilities = Capabilities::table(CountSolutions::SCHEMA, &[]);

/// Count the solutions of each puzzle
///
/// The column `complete` says whether the count is all of them, or stopped at --limit. A puzzle
/// with no solution, or with more than the limit, does not fail the run.
///
/// The column `true_candidates` lists, for each cell, the digits that it has in at least one
/// solution. That is quick to find however many solutions there are. If you ask only for it,
/// nothing is counted.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold count puzzles.txt
  ninefold count --limit 0 sparse.txt -o counts.csv
  ninefold count draft.txt --columns true_candidates")]
pub struct Args {
    #[command(flatten)]
    limit: LimitOption,

    #[command(flatten)]
    options: Options,
}

/// The limit that `count` and `enumerate` share.
#[derive(clap::Args)]
pub struct LimitOption {
    /// Stop at this many solutions for each puzzle; 0 means no limit [default: 1000000]
    #[arg(long, value_name = "N")]
    pub limit: Option<u64>,
}

impl LimitOption {
    pub fn get(&self) -> Limit {
        Limit(self.limit.unwrap_or(Limit::DEFAULT))
    }
}

pub fn summary(SolutionTotals { solutions, incomplete }: SolutionTotals, limit: Limit) -> Summary {
    let mut line = counted(solutions, "solution");
    if incomplete > 0 {
        line += &format!("; {} {limit}", counted(incomplete, "puzzle"));
    }
    Summary::default().field("solutions", solutions).field("incomplete", incomplete).line(line)
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, Needs::default())?;
    let wants_totals = args.options.run.summary.is_some();
    let count = CountSolutions { limit: args.limit.get(), wants_totals };
    let totals = session.run(&count, inputs)?;
    let has_totals = count.counts(|column| session.writer.shows(column));
    session.finish(if has_totals { summary(totals, count.limit) } else { Summary::default() })
}
