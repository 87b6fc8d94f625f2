//! The totals of a run, for people and as JSON.

use crate::Status;
use crate::output::Printable;
use crate::pipeline::Tally;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Survey;
use super::console::{clock, counted, grouped, rounded};

/// How many rows of a table go to standard error.
const ROWS_SHOWN: usize = 20;

/// What a command adds to the summary.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Summary {
    fields: Map<String, Value>,
    #[serde(skip)]
    pub(super) lines: Vec<String>,
    #[serde(skip)]
    pub(super) table: Vec<Vec<String>>,
    #[serde(skip)]
    pub(super) verdicts: Vec<(&'static str, u64)>,
    #[serde(skip)]
    pub(super) problems: Vec<(&'static str, u64)>,
    #[serde(skip)]
    pub(super) survey: Survey,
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

    /// Adds a table for people. Its first row is the header.
    pub fn table(self, table: Vec<Vec<String>>) -> Self {
        Self { table, ..self }
    }

    /// Gives `--report` the command's own verdicts, to show instead of the statuses.
    pub fn verdicts(self, counts: impl IntoIterator<Item = (&'static str, u64)>) -> Self {
        Self { verdicts: counts.into_iter().collect(), ..self }
    }

    /// Gives `--report` the number of records with each problem.
    pub fn problems(self, counts: impl IntoIterator<Item = (&'static str, u64)>) -> Self {
        Self { problems: counts.into_iter().collect(), ..self }
    }

    /// Gives `--report` its histograms and failures.
    pub fn survey(self, survey: Survey) -> Self {
        Self { survey, ..self }
    }

    /// The top of the table, with its first column set left and the others right.
    fn table_lines(&self) -> Vec<String> {
        let (rows, hidden) = self.table.split_at(self.table.len().min(1 + ROWS_SHOWN));
        let text = |row: &[String], column: usize| Printable(&row[column]).to_string();
        let width = |column| rows.iter().map(|row| text(row, column).chars().count()).max();
        let line = |row: &Vec<String>| {
            let cell = |column| match (column, width(column).unwrap_or(0).min(40)) {
                (0, width) => format!("{:<width$}", text(row, column)),
                (_, width) => format!("  {:>width$}", text(row, column)),
            };
            (0..row.len()).map(cell).collect()
        };
        let more = (!hidden.is_empty()).then(|| format!("... and {} more", hidden.len()));
        rows.iter().map(line).chain(more).collect()
    }
}

/// The whole summary. Its fields are those of `--summary`.
#[derive(Serialize)]
pub struct Report {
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
            own,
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
        let table = self.own.table_lines();
        statuses
            .iter()
            .chain(&self.own.lines)
            .chain(&table)
            .fold(text, |text, line| text + "\n  " + line)
    }
}
