//! What a benchmark found, as a row for each solver on each workload.

use serde_json::json;

use super::Args;
use super::report::{CPU, WorkloadReport};
use super::timing::{Speed, Timing};
use crate::output::{Format, Page, Writer};
use crate::rows::{Chosen, Column, Kind, Row, Schema, Value};

/// One solver on one workload.
struct TimingRow<'a> {
    args: &'a Args,
    report: &'a WorkloadReport,
    timing: &'a Timing,
    /// As JSON, for our main back end.
    latency: Option<&'a str>,
}

/// The name of a column, its type, and its value in a row.
type ColumnDefinition = (&'static str, Kind, for<'a> fn(&'a TimingRow) -> Value<'a>);

const COLUMNS: [ColumnDefinition; 25] = {
    use Kind::*;
    [
        ("workload", Text, |it| (&it.report.workload).into()),
        ("solver", Text, |it| it.timing.name().into()),
        ("measured", Text, |it| it.timing.measure.name().into()),
        ("backend", Text, |it| it.timing.backend.map(|it| it.name()).into()),
        ("threads", Integer, |it| it.timing.threads.into()),
        ("status", Text, |it| if it.timing.is_ok() { "ok" } else { "failed" }.into()),
        ("checked", Boolean, |it| it.timing.is_checked.into()),
        ("puzzles_per_second", Decimal, |it| decimal(it.timing.speed().map(|rate| rate.median))),
        ("slowest", Decimal, |it| decimal(it.timing.speed().map(|rate| rate.slowest))),
        ("fastest", Decimal, |it| decimal(it.timing.speed().map(|rate| rate.fastest))),
        ("spread", Decimal, |it| decimal(it.timing.speed().map(Speed::spread))),
        ("start_up_millis", Decimal, |it| decimal(it.timing.start_up_millis())),
        ("scaling", Decimal, |it| decimal(it.ours(it.ratio()).flatten())),
        ("ratio", Decimal, |it| decimal(it.ratio().filter(|_| it.timing.peer.is_some()))),
        ("guesses_per_puzzle", Decimal, |it| decimal(it.ours(it.report.guesses_per_puzzle))),
        ("share_without_guess", Decimal, |it| decimal(it.ours(it.report.share_without_guess))),
        ("latency_micros", Json, |it| it.latency.map(Value::Json).into()),
        ("signature", Text, |it| it.ours(Value::Display(&it.report.signature)).into()),
        ("puzzles", Integer, |it| it.report.puzzles.into()),
        ("puzzles_per_turn", Integer, |it| it.timing.is_ok().then_some(it.timing.puzzles).into()),
        ("goal", Text, |it| it.args.goal_name().into()),
        ("seed", Integer, |it| it.args.seed.into()),
        ("repeats", Integer, |it| u64::from(it.args.repeats).into()),
        ("cpu", Text, |_| (&*CPU).into()),
        ("note", Text, |it| {
            it.timing.failure.as_deref().or(it.timing.caveat(it.args.goal())).into()
        }),
    ]
};

pub fn writer(format: Format, seed: u64) -> Writer {
    // A column of integers is signed, and would wrap the largest seeds.
    let seed_kind = if i64::try_from(seed).is_ok() { Kind::Integer } else { Kind::Text };
    let column = |(place, &(name, kind, _)): (usize, &ColumnDefinition)| Chosen {
        name: name.into(),
        kind: if name == "seed" { seed_kind } else { kind },
        ..Column::Kept(place).into()
    };
    Writer::new(format, &Schema::NO_ROWS, COLUMNS.iter().enumerate().map(column).collect())
}

pub fn write(writer: &Writer, page: &mut Page, args: &Args, report: &WorkloadReport) {
    let [p50, p90, p99, max] = report.latency;
    let latency = json!({"p50": p50, "p90": p90, "p99": p99, "max": max}).to_string();
    for timing in &report.timings {
        let latency = (timing.backend == Some(args.main_backend())).then_some(&latency[..]);
        writer.write(page, &TimingRow { args, report, timing, latency });
    }
}

impl TimingRow<'_> {
    fn ours<T>(&self, value: T) -> Option<T> {
        self.timing.peer.is_none().then_some(value)
    }

    fn ratio(&self) -> Option<f64> {
        self.report.ratio(self.timing)
    }
}

impl Row for TimingRow<'_> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let Column::Kept(place) = column else { return None };
        Some(COLUMNS[place].2(self))
    }
}

fn decimal(number: Option<f64>) -> Value<'static> {
    number.map(|it| Value::Decimal { units: (it * 1e6).round() as u64, places: 6 }).into()
}
