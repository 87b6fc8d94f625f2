//! The totals of a run, for people and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::FormattedDuration;
use serde::Serialize;
use serde_json::{Map, Value};

use super::console::rounded;
use super::groups::GroupTotals;
use crate::output::{counted, grouped};
use crate::pipeline::{Names, Tally};
use crate::rows::{Column, Schema};
use crate::solver::{Backend, Status};

/// What a command adds to the summary.
#[derive(Default, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub(super) fields: Map<String, Value>,
    #[serde(skip)]
    pub(super) lines: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) groups: Option<GroupTotals>,
    /// What `--report` shows instead of the statuses, if anything.
    #[serde(skip)]
    pub(super) verdicts: Vec<(&'static str, u64)>,
    #[serde(skip)]
    pub(super) problems: Names,
    /// Whether the output is empty although there were puzzles. It then replaces no file.
    #[serde(skip)]
    pub(super) made_nothing: bool,
}

impl Summary {
    /// Adds a field to the JSON of `--summary`.
    pub fn field(mut self, name: &str, value: impl Serialize) -> Self {
        let value = serde_json::to_value(value).expect("totals have only strings for keys");
        self.fields.insert(name.to_owned(), value);
        self
    }

    /// Adds a line to the summary on standard error.
    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }
}

/// The whole summary. Its fields are those of `--summary`.
#[derive(Serialize)]
pub struct RunTotals {
    pub(super) puzzles: u64,
    #[serde(serialize_with = "as_object")]
    pub(super) status: Vec<(Status, u64)>,
    seconds: f64,
    puzzles_per_second: f64,
    threads: usize,
    backend: &'static str,
    #[serde(flatten)]
    pub(super) own: Summary,
}

fn as_object<S: serde::Serializer>(counts: &[(Status, u64)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(counts.iter().map(|(status, count)| (status.name(), count)))
}

impl RunTotals {
    pub fn new(
        tally: &Tally,
        schema: Schema,
        time: Duration,
        backend: Backend,
        own: Summary,
    ) -> Self {
        // A table of statuses has totals for all of them, even with a count of 0.
        let has = |column| schema.default.contains(&column);
        let lists_all = has(Column::Status) && !has(Column::Result);
        let applies = |&(status, count): &_| {
            lists_all && status != Status::Undecided || count > 0 || status == Status::Malformed
        };
        let counts = Status::VARIANTS.map(|status| (status, tally.with_status(status)));
        let seconds = time.as_secs_f64();
        Self {
            puzzles: tally.records,
            status: counts.into_iter().filter(applies).collect(),
            seconds,
            puzzles_per_second: tally.records as f64 / seconds.max(1e-9),
            threads: rayon::current_num_threads(),
            backend: backend.name(),
            own,
        }
    }

    /// Whether `text` is the start of what [`RunTotals::write_json`] writes.
    pub fn starts(text: &str) -> bool {
        let text: String = text.split_whitespace().collect();
        text.starts_with(r#"{"puzzles":"#) && text.contains(r#","puzzles_per_second":"#)
    }

    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)?;
        out.flush()
    }

    pub fn to_text(&self) -> String {
        let time = match self.seconds {
            ..1.0 => format!("{:.1} ms", 1e3 * self.seconds),
            ..60.0 => format!("{:.2} s", self.seconds),
            _ => FormattedDuration(Duration::from_secs_f64(self.seconds)).to_string(),
        };
        let mut text = format!("{} in {time}", counted(self.puzzles, "puzzle"));
        if self.puzzles > 1 {
            let (rate, threads) = (rounded(self.puzzles_per_second), self.threads as u64);
            text +=
                &format!(": {rate} a second ({}, {})", counted(threads, "thread"), self.backend);
        }
        let present = self.status.iter().filter(|&&(_, count)| count > 0);
        let statuses =
            Vec::from_iter(present.map(|&(status, n)| format!("{} {status}", grouped(n))));
        let statuses = Some(statuses.join(", ")).filter(|line| !line.is_empty());
        let table = self.own.groups.as_ref().map(GroupTotals::lines).unwrap_or_default();
        let lines = statuses.iter().chain(&self.own.lines).chain(&table);
        lines.fold(text, |text, line| text + "\n  " + line)
    }
}
