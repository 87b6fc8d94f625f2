//! Seeded randomness that is the same on every CPU and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::grid::{Cell, Digit, Grid};

/// A stream of random numbers. Ranges and shuffles are defined here, since `rand` may change its
/// own.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// Stream number `stream` of `seed`. Streams are independent, so each item of a run takes its
    /// own and threads need not share one.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number below `bound`, which is at most 2³². The bias is under `bound` in 2³².
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// The same for any `bound`.
    pub fn below_large(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A grid of 10 to 20 clues that do not conflict. Most have many solutions, and some none.
    pub fn sparse_grid(&mut self) -> Grid {
        let (mut grid, clues) = (Grid::EMPTY, 10 + self.below(11));
        while grid.clue_count() < clues {
            let (cell, digit) =
                (Cell::from_index(self.below(81)), Digit::from_index(self.below(9)));
            if cell.peers().iter().all(|peer| grid.get(peer) != Some(digit)) {
                grid.set(cell, Some(digit));
            }
        }
        grid
    }
}

/// SplitMix64. Unlike a library's hash it is the same in every release, as splits and canonical
/// forms must be.
#[inline]
pub fn mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
