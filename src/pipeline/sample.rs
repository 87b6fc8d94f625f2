//! A few of the puzzles, to be rated for an operation that does not rate.

use rayon::prelude::*;

use super::totals::Counts;
use crate::grid::AnyPuzzle;
use crate::logic::{Difficulty, Rater};

const SIZE: usize = 1000;

/// Rating stops above this, where one puzzle can take longer than solving a million.
pub const CEILING: Difficulty = Difficulty::from_tenths(84);

/// The puzzles whose line numbers have the lowest hashes, so the sample is the same however the
/// input is cut into batches.
#[derive(Default)]
pub struct RatingSample {
    puzzles: Vec<(u64, AnyPuzzle)>,
    /// No later hash from this one up can be among the lowest.
    cut: Option<u64>,
}

impl RatingSample {
    pub fn add(&mut self, line: u64, puzzle: AnyPuzzle) {
        // Multiples of the golden ratio spread evenly.
        self.puzzles.push((line.wrapping_mul(0x9e37_79b9_7f4a_7c15), puzzle));
    }

    pub fn absorb(&mut self, later: Self) {
        let cut = self.cut.unwrap_or(u64::MAX);
        self.puzzles.extend(later.puzzles.into_iter().filter(|&(hash, _)| hash < cut));
        if self.puzzles.len() > 2 * SIZE {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.puzzles.sort_by_key(|&(hash, _)| hash);
        self.cut = self.puzzles.get(SIZE).map(|&(hash, _)| hash);
        self.puzzles.truncate(SIZE);
    }

    /// How many have each rating, or none up to [`CEILING`].
    pub fn rate(mut self) -> Counts<Option<Difficulty>> {
        self.trim();
        let rate = |rater: &mut Rater, (_, puzzle): &(u64, AnyPuzzle)| {
            rater.rate_up_to(puzzle, CEILING)?.value()
        };
        let mut counts = Counts::new();
        let ratings: Vec<_> = self.puzzles.par_iter().map_init(Rater::new, rate).collect();
        ratings.into_iter().for_each(|rating| *counts.entry(rating).or_default() += 1);
        counts
    }
}
