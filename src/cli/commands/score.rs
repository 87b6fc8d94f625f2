//! `ninefold score`

use super::prelude::*;
use crate::cli::groups::{self, GroupTotals};
use crate::cli::report::ReportOption;
use crate::input::Extract;
use crate::ops::score::{Accuracies, GradePredictions};
use crate::{Correctness, Status};

const OFFER: Offer = Offer::table(GradePredictions::SCHEMA, &[]);

/// Grade predicted solutions, by whole puzzles and by blank cells
///
/// Exact accuracy is the share of puzzles that are wholly right; any valid completion is. Blank
/// accuracy is the share of blank cells that are right. A prediction that cannot be read is a miss
/// in both.
#[derive(clap::Args)]
#[command(mut_args = |option| OFFER.describe(option))]
#[command(after_help = "\
Examples:
  ninefold score results.csv --prediction output -o /dev/null
  ninefold score results.csv --prediction output --group-by level --summary accuracy.json")]
pub struct Args {
    /// The input column that holds the predictions
    #[arg(long, value_name = "COLUMN")]
    prediction: String,

    /// Also give the totals for each value of this input column
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,

    /// Of several full grids in a reply, take the last in <answer> tags, or else the last
    #[arg(long, value_name = "WHICH", value_parser = ["last"])]
    extract: Option<String>,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    report: ReportOption,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let fields = [&args.prediction].into_iter().chain(&args.group_by).cloned().collect();
    let needs = Needs { solutions: true, fields, ..Needs::default() };
    let (mut session, inputs) = Session::open(OFFER, &args.options, needs)?;
    session.start_report(&args.report, "score")?;
    let prediction = args.options.keep.len();
    let group_by = args.group_by.is_some().then_some(prediction + 1);
    let extract = if args.extract.is_some() { Extract::Last } else { Extract::Only };
    let Accuracies { all, groups: accuracies } =
        session.run(&GradePredictions { prediction, group_by, extract }, inputs)?;

    let sentence = |name, (part, whole), what| {
        let percent = groups::percent((part, whole));
        format!("{name} accuracy {percent}: {} of {} {what}", grouped(part), grouped(whole))
    };
    let [exact, blank] = groups::parts(&all);
    let unreadable =
        all.count(Correctness::Malformed) - session.console.tally.with_status(Status::Malformed);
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
    session.finish(summary.field("unreadable", unreadable))
}
