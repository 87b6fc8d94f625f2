//! The accuracy of each group of records, as JSON and as a table for people.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::audit::{Accuracy, Correctness};
use crate::output::{Printable, grouped};

/// How many rows of the table go to standard error.
const ROWS_SHOWN: usize = 20;

/// There may be millions, so each is spelled out only while it is written.
pub struct GroupTotals {
    pub column: String,
    pub accuracies: BTreeMap<Box<str>, Accuracy>,
}

impl Serialize for GroupTotals {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.accuracies.iter().map(|(name, accuracy)| {
            let mut fields = fields(accuracy);
            fields.insert("puzzles".to_owned(), accuracy.puzzles().into());
            (name, fields)
        }))
    }
}

impl GroupTotals {
    /// The header, and a row for each of the first groups.
    pub fn table(&self, most: usize) -> Vec<[String; 4]> {
        let mut groups: Vec<_> = self.accuracies.iter().collect();
        if groups.len() > most {
            groups.select_nth_unstable_by(most, |(a, _), (b, _)| numbers_first(a, b));
            groups.truncate(most);
        }
        groups.sort_unstable_by(|(a, _), (b, _)| numbers_first(a, b));
        let header = [&self.column, "puzzles", "exact accuracy", "blank accuracy"];
        let rows = groups.into_iter().map(|(name, accuracy)| {
            let [exact, blank] = parts(accuracy).map(percent);
            [name.to_string(), grouped(accuracy.puzzles()), exact, blank]
        });
        [header.map(str::to_owned)].into_iter().chain(rows).collect()
    }

    /// The top of the table, with its first column set left and the others right.
    pub fn lines(&self) -> Vec<String> {
        let printable = |row: [String; 4]| row.map(|cell| Printable(cell).to_string());
        let rows: Vec<_> = self.table(ROWS_SHOWN).into_iter().map(printable).collect();
        let [a, b, c, d] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(40)
        });
        let line = |[name, puzzles, exact, blank]: &[String; 4]| {
            format!("{name:<a$}  {puzzles:>b$}  {exact:>c$}  {blank:>d$}")
        };
        let hidden = self.accuracies.len().saturating_sub(ROWS_SHOWN);
        rows.iter()
            .map(line)
            .chain((hidden > 0).then(|| format!("... and {hidden} more")))
            .collect()
    }
}

/// The fields of `--summary`.
pub fn fields(accuracy: &Accuracy) -> Map<String, Value> {
    let fields = [
        ("verdicts", Value::from_iter(verdicts(accuracy))),
        ("exact_accuracy", json!(accuracy.exact())),
        ("blank_accuracy", json!(accuracy.blank())),
        ("blanks", accuracy.blanks.into()),
        ("blanks_right", accuracy.blanks_right.into()),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

pub fn verdicts(accuracy: &Accuracy) -> [(&'static str, u64); 3] {
    Correctness::VARIANTS.map(|verdict| (verdict.name(), accuracy.count(verdict)))
}

/// How many puzzles are right of how many, and how many blanks.
pub fn parts(accuracy: &Accuracy) -> [(u64, u64); 2] {
    let exact = (accuracy.count(Correctness::Correct), accuracy.puzzles());
    [exact, (accuracy.blanks_right, accuracy.blanks)]
}

/// Rounded, but never up to 100%, which means all.
pub fn percent((part, whole): (u64, u64)) -> String {
    let units = (10_000 * part + whole / 2).checked_div(whole);
    match units.map(|it| if part < whole { it.min(9_999) } else { it }) {
        Some(units) => format!("{}.{:02}%", units / 100, units % 100),
        None => "none".to_owned(),
    }
}

/// Numbers by their value, and then other text.
fn numbers_first(a: &str, b: &str) -> Ordering {
    let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then_with(|| a.cmp(b))
}
