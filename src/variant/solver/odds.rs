//! How likely each candidate of a killer is, given all its sums and houses at once.
//!
//! Each candidate has a score, the logarithm of its odds against the cell's best. House after house
//! and cage after cage, the scores are shifted until each digit is expected once and each sum as it
//! is. Every shift changes the total score of any solution by a known amount or more. So if that
//! comes to more than the best candidates have, there is no solution. Scores are integers, which
//! makes this a proof, however rough the odds are.

use std::array::from_fn;
use std::iter::zip;

use fearless_simd::{Level, dispatch};

use super::tables::SlotTables;
use crate::bits::bits;
use crate::random::Random;
use crate::variant::cages::{Cage, Cages, NO_SUM};
use crate::variant::constraint::LARGEST_SIZE;

/// A score of `1 << PRECISION` doubles the odds.
const PRECISION: u32 = 10;
/// The score of what is no candidate.
const GONE: i32 = i32::MIN / 2;

/// How often all scores are shifted before the first guess, and after each.
const FIRST_ROUNDS: usize = 1000;
const LATER_ROUNDS: usize = 2;

type ByDigit<T> = [T; LARGEST_SIZE];

/// The scores on the way to a position of a search.
#[derive(Clone)]
pub struct Odds {
    /// Those after each number of guesses.
    path: Vec<Scores>,
    random: Random,
}

#[derive(Clone)]
struct Scores {
    cells: Vec<ByDigit<i32>>,
    /// The least that the scores of a solution add up to.
    least: i64,
    /// For each cage, by how much each digit was lowered so that it is expected once at most.
    lowered: Vec<ByDigit<i32>>,
}

impl Odds {
    pub fn new(tables: &SlotTables, cages: &Cages, random: Random) -> Self {
        let (cells, lowered) = (vec![[0; _]; tables.area()], vec![[0; _]; cages.iter().count()]);
        Self { path: vec![Scores { cells, least: 0, lowered }], random }
    }

    /// Moves on to the position after so many `guesses`, and tells whether it may have a solution.
    pub fn adjust(
        &mut self,
        tables: &SlotTables,
        cages: &Cages,
        cells: &[u32],
        guesses: usize,
    ) -> bool {
        let is_first = self.path.len() == 1 && guesses == 0;
        self.path.resize(guesses + 1, self.path[self.path.len() - 1].clone());
        let scores = &mut self.path[guesses];
        for (scores, options) in zip(&mut scores.cells, cells) {
            *scores =
                from_fn(|it| if options >> it & 1 == 1 { scores[it].max(GONE / 2) } else { GONE });
        }
        let rounds = if is_first { FIRST_ROUNDS } else { LATER_ROUNDS };
        (0..rounds).all(|_| dispatch!(Level::new(), _ => scores.shift_all(tables, cages)))
    }

    /// The likeliest of a cell's `options`. Chance adds up to a half, so that each search goes its
    /// own way.
    pub fn likeliest(&mut self, cell: usize, options: u32) -> Option<usize> {
        let shares = self.path.last()?.shares(cell as u16);
        let mut chance = || (512 + self.random.below(256)) as f32;
        bits(options).max_by_key(|&digit| (shares[digit] * chance()).to_bits())
    }
}

impl Scores {
    /// It tells whether there may still be a solution.
    #[inline(always)]
    fn shift_all(&mut self, tables: &SlotTables, cages: &Cages) -> bool {
        for (number, cage) in cages.iter().enumerate() {
            self.shift_cage(number, cage);
        }
        for house in 0..tables.houses() {
            let (cells, mut expected) = (tables.cells_of(house), [0.0; LARGEST_SIZE]);
            for &cell in cells {
                zip(&mut expected, self.shares(cell)).for_each(|(sum, share)| *sum += share);
            }
            let shift = expected.map(|it| -score(it));
            self.shift(cells, shift, shift[..tables.size].iter().sum());
        }
        (0..tables.area()).for_each(|cell| self.lower_to_zero(cell));
        self.least <= 0
    }

    #[inline(always)]
    fn shift_cage(&mut self, number: usize, cage: Cage) {
        let (mut expected, mut squared_means) = ([0.0; LARGEST_SIZE], 0.0);
        let moment = |shares: ByDigit<f32>, power| {
            total(from_fn(|it| shares[it] * (it as u16 + 1).pow(power) as f32))
        };
        for &cell in cage.cells {
            let shares = self.shares(cell);
            zip(&mut expected, shares).for_each(|(sum, share)| *sum += share);
            squared_means += moment(shares, 1) * moment(shares, 1);
        }
        // A step of Newton's method towards the sum, as a score for each unit of a digit.
        let variance = moment(expected, 2) - squared_means;
        let step = (cage.sum as f32 - moment(expected, 1)) / (variance + 0.5);
        let tilt = (step.clamp(-1.0, 1.0) * (1 << PRECISION) as f32) as i32;
        let tilt = if cage.sum == NO_SUM { 0 } else { tilt };
        let lowered = &mut self.lowered[number];
        let change: ByDigit<i32> = from_fn(|it| score(expected[it]).max(-lowered[it]));
        zip(lowered, change).for_each(|(lowered, change)| *lowered += change);
        let shift = from_fn(|it| tilt * (it as i32 + 1) - change[it]);
        self.shift(cage.cells, shift, tilt * cage.sum as i32 - change.iter().sum::<i32>());
    }

    #[inline(always)]
    fn shift(&mut self, cells: &[u16], shift: ByDigit<i32>, gain: i32) {
        self.least += i64::from(gain);
        for &cell in cells {
            zip(&mut self.cells[usize::from(cell)], shift).for_each(|(score, by)| *score += by);
        }
    }

    /// Makes the best score of a cell 0.
    #[inline(always)]
    fn lower_to_zero(&mut self, cell: usize) {
        let best = self.cells[cell].into_iter().fold(GONE, i32::max);
        self.shift(&[cell as u16], [-best; _], -best);
    }

    /// The probability of each digit of a cell.
    #[inline(always)]
    fn shares(&self, cell: u16) -> ByDigit<f32> {
        let scores = self.cells[usize::from(cell)];
        let best = scores.into_iter().fold(GONE, i32::max);
        let odds: ByDigit<f32> = from_fn(|it| odds(scores[it] - best));
        let scale = 1.0 / total(odds);
        from_fn(|it| odds[it] * scale)
    }
}

/// The bits of a float are nearly its logarithm, and unlike `log2` the same on every machine.
#[inline(always)]
fn score(odds: f32) -> i32 {
    (odds.to_bits() as i32 - 1_f32.to_bits() as i32) >> (23 - PRECISION)
}

/// The inverse, for a score of 0 or less.
#[inline(always)]
fn odds(score: i32) -> f32 {
    f32::from_bits(
        1_f32.to_bits().wrapping_add_signed(score.max(-30 << PRECISION) << (23 - PRECISION)),
    )
}

/// It adds in an order that suits vectors.
#[inline(always)]
fn total(all: ByDigit<f32>) -> f32 {
    let fours: [f32; 4] = from_fn(|it| (all[it] + all[it + 8]) + (all[it + 4] + all[it + 12]));
    (fours[0] + fours[2]) + (fours[1] + fours[3])
}
