//! `ninefold score`

use std::ffi::OsString;

use anyhow::{anyhow, ensure};

use super::prelude::*;
use crate::cli::condition::find_column;
use crate::cli::groups::{self, GroupTotals};
use crate::cli::options::sources;
use crate::cli::report::ReportOption;
use crate::ops::score::{Accuracies, GradePredictions, Predictions};
use crate::reply::{Extract, read_predictions};
use crate::rows::Column;

const CAPABILITIES: Capabilities = Capabilities::table(GradePredictions::SCHEMA, &[]);
/// Our columns whose names an input often has too.
const COMMON: [Column; 4] = [Column::Level, Column::Clues, Column::Prediction, Column::Broken];

/// Grade a model's predicted solutions, by whole puzzles and by blank cells
///
/// Exact accuracy is the share of puzzles that are wholly right, and any valid solution counts as
/// right. Blank accuracy is the share of blank cells that are right. A prediction that cannot be
/// read counts as wrong in both. The input need not hold the solutions.
///
/// A --where test of the puzzle or of an input column chooses which records are scored. A test of
/// the result, such as verdict=wrong, only hides rows.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold score results.csv --prediction output -o /dev/null
  ninefold score replies.jsonl --prediction completion --extract tags --add verdict,broken
  ninefold score test.npz --predictions logits.npy --group-by level --summary accuracy.json")]
pub struct Args {
    /// The column that holds the predictions, in the input or in the file of --predictions
    ///
    /// A prediction may be a grid, or a model's whole reply with a grid in it.
    #[arg(long, value_name = "COLUMN", required_unless_present = "predictions")]
    prediction: Option<String>,

    /// Read the predictions from this file, which has one for each puzzle, in the same order
    ///
    /// It may also be a folder, or a pattern in quotes. It may hold a table, NumPy arrays of digits
    /// or logits, grids, or one reply on each line.
    #[arg(long, value_name = "FILE")]
    predictions: Option<OsString>,

    /// Also give the accuracies for each value of this column, such as level
    ///
    /// The input's column is used if it has one of that name, and otherwise ninefold's.
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,

    /// Which grid of a reply is its answer
    ///
    /// With `only` it is the last grid, and the reply is malformed if another full grid differs
    /// from it. With `last`, earlier grids do not matter. With `tags` it must stand in the last
    /// `<answer>` tags. A grid within reasoning tags such as `<think>` never counts.
    #[arg(long, value_name = "WHICH", default_value = "only")]
    #[arg(value_parser = one_of(Extract::VARIANTS, Extract::name))]
    extract: Extract,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    report: ReportOption,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let own = |name: &str| find_column(name, &CAPABILITIES.schema, &mut Vec::new());
    let reply = args.prediction.clone().filter(|_| args.predictions.is_none());
    let fields = Vec::from_iter(args.group_by.iter().chain(&reply).cloned());
    let (first, last) = (args.options.keep.len(), args.options.keep.len() + fields.len());
    // These names mean the input's columns, and ours only if it has none.
    let is_ours = |name: &String| !matches!(own(name), Column::Kept(_));
    let mut may_lack = Vec::from_iter(args.group_by.clone().filter(is_ours));
    let mut options = args.options.clone();
    for test in options.conditions.iter_mut().filter(|it| COMMON.contains(&own(&it.name))) {
        may_lack.push(test.name.clone());
        test.name.insert_str(0, "input_");
    }
    let needs =
        Needs { solutions: true, mixes_sizes: true, fields, may_lack, reply, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &options, needs)?;
    session.start_report(&args.report, "score")?;
    for (filter, test) in session.writer.filters.iter_mut().zip(&args.options.conditions) {
        if inputs.lack(&test.name) {
            *filter = test.resolve(&CAPABILITIES.schema, &mut Vec::new())?;
        }
    }
    let group = |name: &String| if inputs.lack(name) { own(name) } else { Column::Kept(first) };
    let group_by = args.group_by.as_ref().map(group);
    let predictions = match &args.predictions {
        Some(file) => Predictions::Listed(listed(file, args, &mut session)?),
        None => Predictions::Field(last - 1),
    };
    let operation = GradePredictions { predictions, group_by, extract: args.extract };
    let Accuracies { all, groups: accuracies, unreadable } = session.run(&operation, inputs)?;
    if let Predictions::Listed(listed) = &operation.predictions {
        let (puzzles, listed) = (session.console.tally.records, listed.len() as u64);
        let counts = [counted(puzzles, "puzzle"), counted(listed, "prediction")];
        ensure!(
            puzzles == listed,
            "the counts differ: {}; --predictions needs one for each puzzle, in their order",
            counts.join(", but ")
        );
    }

    let sentence = |name, (part, whole), what| {
        let percent = groups::percent((part, whole));
        format!("{name} accuracy {percent}: {} of {} {what}", grouped(part), grouped(whole))
    };
    let [exact, blank] = groups::parts(&all);
    let summary = Summary {
        fields: groups::fields(&all),
        lines: vec![
            sentence("exact", exact, "puzzles wholly right"),
            sentence("blank", blank, "blank cells right"),
            format!("predictions that could not be read: {}", grouped(unreadable)),
        ],
        verdicts: groups::verdicts(&all).into(),
        groups: args.group_by.clone().map(|column| GroupTotals { column, accuracies }),
        ..Summary::default()
    };
    session.finish(summary.field("scored", all.puzzles()).field("unreadable", unreadable))
}

fn listed(file: &OsString, args: &Args, session: &mut Session) -> anyhow::Result<Vec<String>> {
    args.options.refuse_shard("--predictions")?;
    let (sources, mut all) = (sources(std::slice::from_ref(file))?, Vec::new());
    session.files.will_read(&sources)?;
    let (column, subtracts_one) =
        (args.prediction.as_deref(), args.options.input.reading().subtracts_one);
    for source in sources {
        let predictions = read_predictions(source, column, subtracts_one, true);
        all.extend(predictions.map_err(|it| anyhow!(it))?);
    }
    Ok(all)
}
