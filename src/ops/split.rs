//! `split`

use std::sync::OnceLock;

use foldhash::HashMap;

use super::matching::Matcher;
use crate::audit::{Equivalence, Key};
use crate::engine::Sudoku;
use crate::input::Entry;
use crate::pipeline::{Batch, Counts, Operation, Tools};
use crate::random::mix;
use crate::rows::Column::{Line, Part, Puzzle};
use crate::rows::Schema;

/// Each part has a file open.
pub const MOST_PARTS: usize = 100;

/// Assigns the records to parts, by a hash of the seed and of what a puzzle's equivalents share.
pub struct Split {
    pub names: Vec<String>,
    pub sizes: Sizes,
    seed: u64,
    pub matcher: Matcher,
}

pub enum Sizes {
    /// The share of all that go to each part or to one before it. Nothing is remembered, and a
    /// collection that grows keeps its split.
    Shares(Vec<f64>),
    /// The puzzles in each part, with `None` for the rest. A
    /// [`SplitPlanner`](super::split_counts::SplitPlanner) must first settle the part of each hash.
    Counts(Vec<Option<u64>>, OnceLock<HashMap<u64, usize>>),
}

impl Sizes {
    fn new(texts: &[String]) -> Result<Self, String> {
        let share = |text: &String| text.trim_end_matches('%').parse().ok().filter(|it| *it >= 0.0);
        let shares: Vec<f64> = texts.iter().map(share).collect::<Option<_>>().unwrap_or_default();
        let sum: f64 = shares.iter().sum();
        if [1.0, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() < 0.011) {
            let add = |so_far: &mut f64, share: &f64| {
                *so_far += share / sum;
                Some(*so_far)
            };
            return Ok(Self::Shares(shares.iter().scan(0.0, add).collect()));
        }
        let count = |text: &String| (text != "rest").then(|| text.parse::<u64>()).transpose();
        match texts.iter().map(count).collect::<Result<Vec<_>, _>>() {
            Ok(counts)
                if !counts.is_empty() && counts.iter().filter(|it| it.is_none()).count() <= 1 =>
            {
                Ok(Self::Counts(counts, OnceLock::new()))
            }
            _ => Err(format!(
                "the parts have the sizes {texts:?}; expected shares that add up to 1 or 100, \
                 or whole counts and at most one `rest`"
            )),
        }
    }
}

impl Split {
    /// Each of the `parts` has a name, and its share, its count or `rest`.
    pub fn new(parts: Vec<(String, String)>, seed: u64, by: Equivalence) -> Result<Self, String> {
        let (names, sizes): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        if names.len() > MOST_PARTS {
            return Err(format!("there are {} parts; ask for {MOST_PARTS} at most", names.len()));
        }
        if let Some(at) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(format!("the part {:?} is named twice", names[at]));
        }
        Ok(Self { names, sizes: Sizes::new(&sizes)?, seed, matcher: Matcher::new(by, false) })
    }

    /// That of each puzzle.
    pub(super) fn hashes<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<u64> {
        let hash = |key: Key| match key {
            Key::Givens(cells) => self.hash(&cells),
            Key::Variant(bytes) => self.hash(&bytes),
            Key::Marks(marks) => self.hash(marks.to_string().as_bytes()),
        };
        self.matcher.solve_for_keys(tools, batch).into_iter().map(hash).collect()
    }

    fn hash(&self, bytes: &[u8]) -> u64 {
        let word = |part: &[u8]| part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        bytes.chunks(8).fold(mix(self.seed), |hash, part| mix(hash ^ word(part)))
    }

    /// The rest, if no part takes it, has the number after the last.
    fn part_of(&self, hash: u64) -> usize {
        let place = hash as f64 / u64::MAX as f64;
        match &self.sizes {
            Sizes::Shares(ends) => ends.partition_point(|&end| end < place).min(ends.len() - 1),
            Sizes::Counts(counts, parts) => {
                let rest = || counts.iter().position(Option::is_none).unwrap_or(counts.len());
                parts.get().and_then(|it| it.get(&hash).copied()).unwrap_or_else(rest)
            }
        }
    }
}

impl Operation for Split {
    const SCHEMA: Schema = Schema { default: &[Line, Part], extra: &[], board: Puzzle };
    /// The records in each part, by its number.
    type Totals = Counts<usize>;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Counts<usize> {
        let parts =
            Vec::from_iter(self.hashes(tools, batch).into_iter().map(|it| self.part_of(it)));
        if batch.shows(Part) {
            batch.each(|record, batch| {
                batch.push(record, Part.is(self.names.get(parts[record.index])))
            });
        }
        let assigned = batch.copy_to_parts(|entry| match entry {
            Entry::Puzzle(index) => parts[index],
            Entry::Malformed(bad) => self.part_of(self.hash(&bad.line.to_le_bytes())),
        });
        assigned.into_iter().enumerate().collect()
    }
}
