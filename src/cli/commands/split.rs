//! `ninefold split`

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

use super::prelude::*;
use crate::Equivalence;
use crate::ops::split::Split;
use crate::ops::split_counts::SplitPlanner;
use crate::output::Printable;
use crate::pipeline::Counts;

const CAPABILITIES: Capabilities = Capabilities::RECORDS;

/// Divide the records into parts, such as a training set and a test set
///
/// The records are copied unchanged. A puzzle and all its disguises go to the same part, so that
/// none leaks from one part to another. A disguise of a puzzle is a copy with its rows and columns
/// moved and its digits relabelled, in a way that keeps its logic.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(mut_arg("output", |option| option.required(true).help("The files to write, with {} in the place of each part's name; the extension chooses the format").long_help(None)))]
#[command(after_help = "\
Examples:
  ninefold split clean.csv --into train=0.9,test=0.1 --seed 1 -o 'data/{}.csv'
  ninefold split clean.csv --into test=1000,train=rest --seed 1 -o 'data/{}.npz'
  ninefold split clean.csv --into train=80,dev=10,test=10 --by solution -o '{}.parquet'")]
pub struct Args {
    /// The name and size of each part, such as train=0.9,test=0.1 or test=1000,train=rest
    ///
    /// Sizes that add up to 1 or 100 are shares. Each puzzle then goes to a part at random, so the
    /// sizes are not exact, but with the same seed it goes to the same part whatever else the input
    /// holds.
    ///
    /// Other sizes are exact counts, of which one may be `rest`. The input is then read twice, so
    /// it must be a file. Without `rest`, the records that are left over are not written.
    #[arg(long, required = true, value_name = "NAME=SIZE", value_delimiter = ',', value_parser = parse_part)]
    into: Vec<(String, String)>,

    /// Which puzzles must go to the same part [default: symmetry]
    ///
    /// With `exact`, those that have the same clues in the same cells. With `symmetry`, those that
    /// are disguises of each other. With `solution`, those whose solutions are disguises of each
    /// other.
    #[arg(long, value_parser = one_of(Equivalence::VARIANTS, Equivalence::name))]
    by: Option<Equivalence>,

    /// The seed of the random choices; the same seed makes the same parts [default: a new one,
    /// which is printed]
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
    let has_place = pattern.contains("{}");
    ensure!(has_place, "-o needs {{}} where the name of each part goes, as in 'data/{{}}.csv'");
    let seed = args.options.seed(args.seed)?;
    let split = Split::new(args.into.clone(), seed, args.by.unwrap_or_default())
        .map_err(|cause| anyhow!("--into: {cause}"))?;
    let paths = args.into.iter().map(|(name, _)| PathBuf::from(pattern.replace("{}", name)));
    // The last part holds the records that are left over, which are only counted.
    let copies = paths.map(Some).chain([None]).collect();
    let needs = Needs { copies, makes_folders: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &args.options, needs)?;
    if let Some(planner) = SplitPlanner::of(&split) {
        session.preview(&planner, &args.options).context("--into with counts")?;
        planner.settle().map_err(|cause| anyhow!("--into: {cause}"))?;
    }
    let counts = session.run(&split, inputs)?;

    let count = |part: usize| counts.get(&part).copied().unwrap_or(0);
    let parts = Vec::from_iter(args.into.iter().zip(0..).map(|(it, part)| (&it.0, count(part))));
    let size = |&(name, count): &_| format!("{} {}", grouped(count), Printable(name));
    let (mut sizes, left_out) = (Vec::from_iter(parts.iter().map(size)), count(parts.len()));
    sizes.extend((left_out > 0).then(|| format!("{} in no part", grouped(left_out))));
    let line = format!("{}, from --seed {seed}", sizes.join(", "));
    let summary = Summary::default().field("left_out", left_out).line(line);
    session.finish(summary.field("parts", Counts::from_iter(parts)).field("seed", seed))
}
