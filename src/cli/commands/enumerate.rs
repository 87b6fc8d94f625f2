//! `ninefold enumerate`

use super::count::{LimitOption, summary};
use super::prelude::*;
use crate::ops::count::Limit;
use crate::ops::enumerate::Enumerate;

const OFFER: Offer = Offer::table(Enumerate::SCHEMA, &[]).with_variants();

/// List every solution of each puzzle
///
/// Solutions stream out in constant memory, in the same order on any CPU and any number of threads.
/// Only a malformed record fails: no solutions and a limit reached are results.
#[derive(clap::Args)]
#[command(mut_args = |option| OFFER.describe(option))]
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
    let (mut session, inputs) = Session::open(OFFER, &args.options, Needs::default())?;
    let limit = Limit(args.limit.limit);
    let totals = session.run(&Enumerate(limit), inputs)?;
    session.finish(summary(totals, limit))
}
