//! What a benchmark found, as a row for each entrant of each workload.

use serde_json::json;

use super::entrant::{Speed, Timing};
use super::report::{Setting, WorkloadReport};
use crate::output::{Format, Page, Writer};
use crate::rows::{Chosen, Column, Kind, Row, Schema, Value};

/// One entrant on one workload.
struct Entry<'a> {
    setting: &'a Setting,
    report: &'a WorkloadReport,
    timing: &'a Timing,
    /// As JSON, for our main back end.
    latency: Option<&'a str>,
}

type Field = (&'static str, Kind, for<'a> fn(&'a Entry) -> Value<'a>);

const FIELDS: [Field; 25] = {
    use Kind::*;
    [
        ("workload", Text, |it| (&it.report.workload).into()),
        ("solver", Text, |it| it.timing.name().into()),
        ("measured", Text, |it| it.timing.entrant.measure.name().into()),
        ("backend", Text, |it| it.timing.entrant.backend.map(|it| it.name()).into()),
        ("threads", Integer, |it| it.timing.entrant.threads.into()),
        ("status", Text, |it| if it.timing.turns.is_ok() { "ok" } else { "failed" }.into()),
        ("checked", Boolean, |it| it.timing.entrant.is_checked.into()),
        ("puzzles_per_second", Decimal, |it| decimal(it.timing.rate().map(|rate| rate.median))),
        ("slowest", Decimal, |it| decimal(it.timing.rate().map(|rate| rate.slowest))),
        ("fastest", Decimal, |it| decimal(it.timing.rate().map(|rate| rate.fastest))),
        ("spread", Decimal, |it| decimal(it.timing.rate().map(Speed::spread))),
        ("start_up_millis", Decimal, |it| decimal(it.timing.start_up_millis())),
        ("scaling", Decimal, |it| decimal(it.ours(it.ratio()).flatten())),
        ("ratio", Decimal, |it| decimal(it.ratio().filter(|_| it.timing.is_peer()))),
        ("guesses_per_puzzle", Decimal, |it| decimal(it.ours(it.report.guesses_per_puzzle))),
        ("share_without_guess", Decimal, |it| decimal(it.ours(it.report.share_without_guess))),
        ("latency_micros", Json, |it| it.latency.map(Value::Json).into()),
        ("signature", Text, |it| it.ours(Value::Display(&it.report.signature)).into()),
        ("puzzles", Integer, |it| it.report.puzzles.into()),
        ("puzzles_per_turn", Integer, |it| {
            it.timing.turns.as_ref().ok().map(|it| it.puzzles).into()
        }),
        ("goal", Text, |it| it.setting.goal_name().into()),
        ("seed", Integer, |it| it.setting.seed.into()),
        ("repeats", Integer, |it| it.setting.repeats.into()),
        ("cpu", Text, |it| (&it.setting.cpu).into()),
        ("note", Text, |it| match &it.timing.turns {
            Ok(_) => it.timing.caveat(it.report.goal).into(),
            Err(cause) => cause.into(),
        }),
    ]
};

pub fn writer(format: Format, seed: u64) -> Writer {
    // A column of integers is signed, and would wrap the largest seeds.
    let seed_kind = if i64::try_from(seed).is_ok() { Kind::Integer } else { Kind::Text };
    let column = |(place, &(name, kind, _)): (usize, &Field)| Chosen {
        name: name.into(),
        kind: if name == "seed" { seed_kind } else { kind },
        ..Column::Kept(place).into()
    };
    Writer::new(format, &Schema::NO_ROWS, FIELDS.iter().enumerate().map(column).collect())
}

pub fn write(writer: &Writer, page: &mut Page, setting: &Setting, report: &WorkloadReport) {
    let [p50, p90, p99, max] = report.latency;
    let latency = json!({"p50": p50, "p90": p90, "p99": p99, "max": max}).to_string();
    for timing in &report.timings {
        let latency = (timing.entrant.backend == Some(setting.backend)).then_some(&latency[..]);
        writer.write(page, &Entry { setting, report, timing, latency });
    }
}

impl Entry<'_> {
    fn ours<T>(&self, value: T) -> Option<T> {
        (!self.timing.is_peer()).then_some(value)
    }

    fn ratio(&self) -> Option<f64> {
        self.report.ratio(self.timing)
    }
}

impl Row for Entry<'_> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let Column::Kept(place) = column else { return None };
        Some(FIELDS[place].2(self))
    }
}

fn decimal(number: Option<f64>) -> Value<'static> {
    number.map(|it| Value::Decimal { units: (it * 1e6).round() as u64, places: 6 }).into()
}
