//! The totals of `rate`.

use std::collections::BTreeMap;

use crate::pipeline::Totals;
use crate::{Difficulty, Level, Rating, Technique};

use crate::cli::{Summary, grouped};

/// How many of the listed puzzles have each rating, or none, and each hardest technique.
#[derive(Default)]
pub struct Counts(BTreeMap<(Option<Difficulty>, Option<Technique>), u64>);

impl Totals for Counts {
    fn merge(&mut self, later: Self) {
        later.0.into_iter().for_each(|(key, puzzles)| *self.0.entry(key).or_default() += puzzles);
    }
}

impl Counts {
    pub fn add(&mut self, rating: &Rating) {
        *self.0.entry((rating.value(), rating.hardest())).or_default() += 1;
    }

    pub fn summary(&self, is_filtered: bool) -> Summary {
        let mut levels = Level::ALL.map(|level| (level.name(), 0));
        let (mut ratings, mut hardest) = (BTreeMap::new(), BTreeMap::new());
        for (&(value, technique), &puzzles) in &self.0 {
            levels[value.map_or(Level::Extreme, Difficulty::level) as usize].1 += puzzles;
            if let Some(value) = value {
                *ratings.entry(value.to_string()).or_insert(0) += puzzles;
            }
            if let Some(technique) = technique {
                *hardest.entry(technique.name()).or_insert(0) += puzzles;
            }
        }
        let rated: u64 = self.0.values().sum();
        let mut summary = Summary::default()
            .field("rated", rated)
            .field("levels", BTreeMap::from(levels))
            .field("ratings", ratings)
            .field("hardest", &hardest);
        if is_filtered {
            summary = summary.line(format!("{} in the range", grouped(rated)));
        }
        let present = levels.iter().filter(|&&(_, puzzles)| puzzles > 0);
        let parts: Vec<_> = present.map(|&(name, n)| format!("{} {name}", grouped(n))).collect();
        if !parts.is_empty() {
            summary = summary.line(parts.join(", "));
        }
        match hardest.get(Technique::NestedChain.name()) {
            Some(&nested) => summary.line(format!("{} in need of nested chains", grouped(nested))),
            None => summary,
        }
    }
}
