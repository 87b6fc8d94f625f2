//! `ninefold split`

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

use super::prelude::*;
use crate::Equivalence;
use crate::cli::against::equivalence_parser;
use crate::ops::split::Split;
use crate::ops::split_counts::Census;
use crate::output::Printable;
use crate::pipeline::Counts;

const CAPABILITIES: Capabilities = Capabilities::RECORDS;

/// Divide the records into parts, as they stood, with all disguises of a puzzle in one
///
/// With shares, each puzzle goes by its own chance, so the sizes are not exact. For one seed, it
/// goes to the same part whatever else the input holds. Counts are exact, and read the input twice.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(mut_arg("output", |option| option.required(true).help("The files to write, with {} for the name of a part")))]
#[command(after_help = "\
Examples:
  ninefold split clean.csv --into train=0.9,test=0.1 --seed 1 -o 'data/{}.csv'
  ninefold split clean.csv --into test=1000,train=rest --seed 1 -o 'data/{}.npz'
  ninefold split clean.csv --into train=80,dev=10,test=10 --by solution -o '{}.parquet'")]
pub struct Args {
    /// The parts and their shares, which add up to 1 or 100, or else their counts, of which one may be `rest`
    #[arg(long, required = true, value_name = "NAME=SIZE", value_delimiter = ',', value_parser = parse_part)]
    into: Vec<(String, String)>,

    /// Which puzzles must go to the same part: disguises of each other, equal ones, or those whose
    /// solutions are disguises of each other [default: symmetry]
    #[arg(long, value_parser = equivalence_parser())]
    by: Option<Equivalence>,

    /// The same seed makes the same parts [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    options: Options,
}

fn parse_part(text: &str) -> anyhow::Result<(String, String)> {
    let part = text.split_once('=').filter(|(name, _)| !name.is_empty());
    let (name, size) = part.context("expected parts such as train=0.9,test=0.1")?;
    Ok((name.trim().to_owned(), size.trim().to_owned()))
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let pattern = args.options.output.path().and_then(|path| path.to_str()).unwrap_or_default();
    ensure!(
        pattern.contains("{}"),
        "-o needs {{}} where the name of each part goes, as in 'data/{{}}.csv'"
    );
    let seed = args.options.seed(args.seed)?;
    let split = Split::new(args.into.clone(), seed, args.by.unwrap_or_default())
        .map_err(|cause| anyhow!("--into: {cause}"))?;
    let copies = args.into.iter().map(|(name, _)| Some(PathBuf::from(pattern.replace("{}", name))));
    // What no part takes is only counted.
    let copies = copies.chain([None]).collect();
    let needs = Needs { copies, makes_folders: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, needs)?;
    if let Some(census) = Census::of(&split) {
        session.preview(&census, &args.options).context("--into with counts")?;
        census.settle().map_err(|cause| anyhow!("--into: {cause}"))?;
    }
    let counts = session.run(&split, inputs)?;

    let count = |(part, (name, _)): (usize, &(String, String))| {
        (name.clone(), counts.get(&part).copied().unwrap_or(0))
    };
    let parts: Vec<_> = args.into.iter().enumerate().map(count).collect();
    let left_out = counts.get(&parts.len()).copied().unwrap_or(0);
    let mut sizes = Vec::from_iter(
        parts.iter().map(|(name, n)| format!("{} {}", grouped(*n), Printable(name))),
    );
    sizes.extend((left_out > 0).then(|| format!("{} in no part", grouped(left_out))));
    let summary = Summary::default()
        .field("left_out", left_out)
        .line(format!("{}, from --seed {seed}", sizes.join(", ")));
    session.finish(summary.field("parts", Counts::from_iter(parts)).field("seed", seed))
}
