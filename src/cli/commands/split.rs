//! `ninefold split`

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

use super::prelude::*;
use crate::Equivalence;
use crate::cli::against::equivalence_parser;
use crate::ops::split::Split;
use crate::output::Printable;
use crate::pipeline::Counts;

const OFFER: Offer = Offer::RECORDS;

/// Deal the records to parts, as they stood, with all disguises of a puzzle in one
///
/// Each puzzle goes by its own chance, so the sizes are close to the shares, not exact. For one
/// seed, a puzzle goes to the same part whatever else the input holds.
#[derive(clap::Args)]
#[command(mut_args = |option| OFFER.describe(option))]
#[command(mut_arg("output", |option| option.required(true).help("The files to write, with {} for the name of a part")))]
#[command(after_help = "\
Examples:
  ninefold split clean.csv --into train=0.9,test=0.1 --seed 1 -o 'data/{}.csv'
  ninefold split clean.csv --into train=80,dev=10,test=10 --by solution -o '{}.parquet'")]
pub struct Args {
    /// The parts and their shares, which add up to 1 or 100
    #[arg(long, required = true, value_name = "NAME=SHARE", value_delimiter = ',', value_parser = parse_part)]
    into: Vec<(String, f64)>,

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

fn parse_part(text: &str) -> anyhow::Result<(String, f64)> {
    let (name, share) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).unwrap_or_default();
    let share = share
        .trim_end_matches('%')
        .parse()
        .ok()
        .context("expected parts such as train=0.9,test=0.1")?;
    Ok((name.trim().to_owned(), share))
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
    let needs = Needs { copies: copies.collect(), makes_folders: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(OFFER, &args.options, needs)?;
    let counts = session.run(&split, inputs)?;

    let count = |(part, (name, _)): (usize, &(String, f64))| {
        (name.clone(), counts.get(&part).copied().unwrap_or(0))
    };
    let parts: Vec<_> = args.into.iter().enumerate().map(count).collect();
    let sizes = Vec::from_iter(
        parts.iter().map(|(name, n)| format!("{} {}", grouped(*n), Printable(name))),
    );
    let summary = Summary::default().line(format!("{}, from --seed {seed}", sizes.join(", ")));
    session.finish(summary.field("parts", Counts::from_iter(parts)).field("seed", seed))
}
