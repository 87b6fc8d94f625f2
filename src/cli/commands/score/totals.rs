//! Adding up scores, over all records and by group.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::pipeline::Totals;
use serde_json::{Map, Value, json};

use super::Verdict;
use crate::cli::{Summary, grouped};

/// The totals of some records.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    verdicts: [u64; Verdict::ALL.len()],
    blanks: u64,
    blanks_right: u64,
}

impl Sums {
    pub fn of(verdict: Verdict, blanks: usize, blanks_right: usize) -> Self {
        let verdicts = Verdict::ALL.map(|other| u64::from(other == verdict));
        Self { verdicts, blanks: blanks as u64, blanks_right: blanks_right as u64 }
    }

    fn add(&mut self, other: Self) {
        self.verdicts = std::array::from_fn(|at| self.verdicts[at] + other.verdicts[at]);
        self.blanks += other.blanks;
        self.blanks_right += other.blanks_right;
    }

    fn puzzles(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    fn exact(&self) -> Share {
        Share { part: self.verdicts[Verdict::Correct as usize], whole: self.puzzles() }
    }

    fn blank(&self) -> Share {
        Share { part: self.blanks_right, whole: self.blanks }
    }

    fn verdicts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Verdict::ALL.map(Verdict::name).into_iter().zip(self.verdicts)
    }

    fn fields(&self) -> [(&'static str, Value); 5] {
        [
            ("verdicts", self.verdicts().collect()),
            ("exact_accuracy", json!(self.exact().fraction())),
            ("blank_accuracy", json!(self.blank().fraction())),
            ("blanks", self.blanks.into()),
            ("blanks_right", self.blanks_right.into()),
        ]
    }
}

#[derive(Clone, Copy)]
struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    fn fraction(self) -> Option<f64> {
        (self.whole > 0).then(|| self.part as f64 / self.whole as f64)
    }

    /// Rounded down, so that 100% means all.
    fn percent(self) -> String {
        match (10_000 * self.part).checked_div(self.whole) {
            Some(units) => format!("{}.{:02}%", units / 100, units % 100),
            None => "none".to_owned(),
        }
    }

    fn sentence(self, name: &str, what: &str) -> String {
        let (part, whole) = (grouped(self.part), grouped(self.whole));
        format!("{name} accuracy {}: {part} of {whole} {what}", self.percent())
    }
}

#[derive(Default)]
pub struct Accuracy {
    all: Sums,
    groups: HashMap<String, Sums>,
}

impl Accuracy {
    pub fn add(&mut self, sums: Sums, group: Option<&str>) {
        self.all.add(sums);
        let Some(group) = group else { return };
        match self.groups.get_mut(group) {
            Some(so_far) => so_far.add(sums),
            None => drop(self.groups.insert(group.to_owned(), sums)),
        }
    }

    pub fn summarise(self, group_by: Option<&str>) -> Summary {
        let fields = self.all.fields().into_iter();
        let summary = fields
            .fold(Summary::default(), |summary, (name, value)| summary.field(name, value))
            .line(self.all.exact().sentence("exact", "puzzles wholly right"))
            .line(self.all.blank().sentence("blank", "blank cells right"))
            .verdicts(self.all.verdicts());
        let Some(column) = group_by else { return summary };

        let mut groups: Vec<_> = self.groups.into_iter().collect();
        groups.sort_unstable_by(|(a, _), (b, _)| numbers_first(a, b));
        let as_json = |(name, sums): &(String, Sums)| {
            let fields = sums.fields().into_iter().chain([("puzzles", sums.puzzles().into())]);
            (name.clone(), fields.collect())
        };
        let as_row = |(name, sums): &(String, Sums)| {
            vec![
                name.clone(),
                grouped(sums.puzzles()),
                sums.exact().percent(),
                sums.blank().percent(),
            ]
        };
        let header = [column, "puzzles", "exact accuracy", "blank accuracy"].map(str::to_owned);
        summary
            .field("groups", groups.iter().map(as_json).collect::<Map<_, _>>())
            .table([header.to_vec()].into_iter().chain(groups.iter().map(as_row)).collect())
    }
}

impl Totals for Accuracy {
    fn merge(&mut self, later: Self) {
        self.all.add(later.all);
        for (group, sums) in later.groups {
            self.groups.entry(group).or_default().add(sums);
        }
    }
}

/// Numbers by their value, and then other text.
fn numbers_first(a: &str, b: &str) -> Ordering {
    let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then_with(|| a.cmp(b))
}
