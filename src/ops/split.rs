//! `split`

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

/// Deals the records to parts. A puzzle's part follows from the seed and from what its equivalents
/// share, so nothing is remembered, and a collection that grows keeps its split.
pub struct Split {
    /// Their names, and the share of all that go to each or to one before it.
    parts: Vec<(String, f64)>,
    seed: u64,
    pub matcher: Matcher,
}

impl Split {
    /// The shares of the `parts` must add up to 1, or to 100.
    pub fn new(mut parts: Vec<(String, f64)>, seed: u64, by: Equivalence) -> Result<Self, String> {
        let sum: f64 = parts.iter().map(|(_, share)| share).sum();
        let is_whole = [1.0, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() < 0.011);
        if !is_whole || parts.iter().any(|(_, share)| *share < 0.0) {
            return Err(format!(
                "the shares must be positive and add up to 1 or 100, not {sum:.3}"
            ));
        }
        if parts.len() > MOST_PARTS {
            return Err(format!("there may be {MOST_PARTS} parts at most"));
        }
        let mut so_far = 0.0;
        for at in 0..parts.len() {
            if parts[..at].iter().any(|(name, _)| *name == parts[at].0) {
                return Err(format!("the part {:?} is named twice", parts[at].0));
            }
            so_far += parts[at].1 / sum;
            parts[at].1 = so_far;
        }
        Ok(Self { parts, seed, matcher: Matcher::new(by, false) })
    }

    fn part_of(&self, bytes: &[u8]) -> usize {
        let word = |part: &[u8]| part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let hash = bytes.chunks(8).fold(mix(self.seed), |hash, part| mix(hash ^ word(part)));
        let place = hash as f64 / u64::MAX as f64;
        self.parts.partition_point(|(_, end)| *end < place).min(self.parts.len() - 1)
    }
}

impl Operation for Split {
    const SCHEMA: Schema = Schema { default: &[Line, Part], extra: &[], board: Puzzle };
    /// The records in each part, by its number.
    type Totals = Counts<usize>;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Counts<usize> {
        let part = |key: Key| match key {
            Key::Givens(cells) => self.part_of(&cells),
            Key::Variant(bytes) => self.part_of(&bytes),
            Key::Marks(marks) => self.part_of(marks.to_string().as_bytes()),
        };
        let parts: Vec<_> =
            self.matcher.solve_for_keys(tools, batch).into_iter().map(part).collect();
        if batch.shows(Part) {
            batch.each(|record, batch| {
                batch.push(record, Part.is(&self.parts[parts[record.index]].0))
            });
        }
        let dealt = batch.deal(|entry| match entry {
            Entry::Puzzle(index) => parts[index],
            Entry::Malformed(bad) => self.part_of(&bad.line.to_le_bytes()),
        });
        dealt.into_iter().enumerate().collect()
    }
}
