//! `ninefold sample`

use super::prelude::*;
use crate::cli::condition::find_column;
use crate::ops::sample::DrawSample;

const CAPABILITIES: Capabilities = Capabilities::RECORDS;

/// Copy a random sample of the records, unchanged and in their order
///
/// A record is one entry of the input, such as a line or a row with all its columns. The input is
/// read once, and only the sample is kept in memory.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(mut_arg("shard", |option| option.hide(true)))]
#[command(after_help = "\
Examples:
  ninefold sample sudoku.csv -n 1000 --seed 1 -o small.csv
  ninefold sample rated.csv -n 100 --stratify level --where 'clues<=26'")]
pub struct Args {
    /// How many records to take
    #[arg(short = 'n', long = "count", value_name = "N")]
    count: usize,

    /// Take -n records for each value of this column, such as level
    #[arg(long, value_name = "COLUMN")]
    stratify: Option<String>,

    /// The seed of the random choice; the same seed takes the same records [default: a new one,
    /// which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    args.options.refuse_shard("sample")?;
    let (seed, mut fields) = (args.options.seed(args.seed)?, Vec::new());
    let stratum =
        args.stratify.as_ref().map(|name| find_column(name, &CAPABILITIES.schema, &mut fields));
    let copies = vec![Some(args.options.output.output.clone().unwrap_or("-".into()))];
    let (mut session, inputs) =
        Session::open(CAPABILITIES, &args.options, Needs { fields, copies, ..Needs::default() })?;
    let draw = DrawSample::new(args.count, seed, stratum, session.outputs.copiers[0].clone());
    session.run(&draw, inputs)?;
    let (page, sampled, short) = draw.finish();
    session.write_page(&Page::of_parts(vec![page]))?;

    let mut line = format!("{} sampled, from --seed {seed}", grouped(sampled));
    if short > 0 && stratum.is_some() {
        line += &format!("; too few for {} of --stratify", counted(short, "value"));
    }
    session.finish(Summary::default().field("sampled", sampled).field("seed", seed).line(line))
}
