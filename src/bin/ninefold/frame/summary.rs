//! The totals of a run, for people and as JSON.

use ninefold::Status;
use ninefold::internal::pipeline::Tally;
use serde::Serialize;
use serde_json::{Map, Value};

use super::console::{clock, grouped, rounded};

/// What a command adds to the summary.
#[derive(Default)]
pub struct Summary {
    fields: Map<String, Value>,
    lines: Vec<String>,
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
pub struct Report {
    puzzles: u64,
    #[serde(serialize_with = "as_object")]
    status: Vec<(Status, u64)>,
    seconds: f64,
    puzzles_per_second: f64,
    threads: usize,
    backend: &'static str,
    #[serde(flatten)]
    fields: Map<String, Value>,
    #[serde(skip)]
    lines: Vec<String>,
}

fn as_object<S: serde::Serializer>(counts: &[(Status, u64)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(counts.iter().map(|(status, count)| (status.name(), count)))
}

impl Report {
    /// A command that `solves` lists every status, even with a count of 0.
    pub fn new(
        tally: &Tally,
        solves: bool,
        seconds: f64,
        backend: &'static str,
        own: Summary,
    ) -> Self {
        let applies = |&(status, count): &_| solves || count > 0 || status == Status::Malformed;
        Self {
            puzzles: tally.records,
            status: tally.statuses().filter(applies).collect(),
            seconds,
            puzzles_per_second: tally.records as f64 / seconds.max(1e-9),
            threads: rayon::current_num_threads(),
            backend,
            fields: own.fields,
            lines: own.lines,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("totals have only strings for keys") + "\n"
    }

    pub fn to_text(&self) -> String {
        let time = match self.seconds {
            ..1.0 => format!("{:.1} ms", 1e3 * self.seconds),
            ..60.0 => format!("{:.2} s", self.seconds),
            _ => clock(self.seconds as u64),
        };
        let mut text = format!("{} in {time}", counted(self.puzzles, "puzzle"));
        if self.puzzles > 1 {
            let (rate, threads) = (rounded(self.puzzles_per_second), self.threads as u64);
            text +=
                &format!(": {rate} a second ({}, {})", counted(threads, "thread"), self.backend);
        }
        let present = self.status.iter().filter(|&&(_, count)| count > 0);
        let statuses: Vec<_> =
            present.map(|&(status, n)| format!("{} {status}", grouped(n))).collect();
        let statuses = Some(statuses.join(", ")).filter(|line| !line.is_empty());
        statuses.iter().chain(&self.lines).fold(text, |text, line| text + "\n  " + line)
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
