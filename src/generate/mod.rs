//! Making puzzles to order.
//!
//! A run is a sequence of numbered attempts. Each [fills](fill) a grid and [removes](removal) clues
//! from it, and gives that puzzle if it meets the constraints. One attempt in 512 does not give up
//! at a miss, but [searches](search) from it.
//!
//! What a seed gives is promised for good. So an attempt draws only on its own stream of random
//! numbers, and asks the solver only whether solutions exist, never how it found them. Any change
//! to what is drawn, or in which order, breaks that promise.

mod attempt;
mod clues;
mod constraints;
mod criteria;
mod fill;
mod generator;
mod minimize;
mod removal;
mod search;
mod stream;
mod techniques;

pub use attempt::Generated;
pub use constraints::{ConstraintError, Constraints};
#[cfg(test)]
pub use fill::full_grid;
pub use generator::{Generator, Progress};
pub use minimize::Minimizer;
pub use stream::{Attempts, Checkpoint};

use crate::grid::Grid;

/// A hash that is the same on every platform and in every release.
fn fingerprint(grid: &Grid) -> u64 {
    grid.values().chunks(16).fold(0, |hash: u64, digits| {
        let word = digits.iter().fold(0, |word, &digit| word << 4 | u64::from(digit));
        let product = u128::from(hash ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
