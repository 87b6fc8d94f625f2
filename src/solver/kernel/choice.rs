//! Choosing the cell to guess at, in every lane at once.
//!
//! A lane's best cell is the maximum of keys that hold a merit above the cell's index. The keys of
//! a box count that index from its first cell.

use fearless_simd::prelude::*;

use super::block::{Block, Triads, offset, rows};
use super::isa::{Isa, Vector};

const INDEX_BITS: u32 = 7;

/// The cell that a key stands for.
#[inline(always)]
pub fn cell_of(key: u16) -> usize {
    usize::from(key % (1 << INDEX_BITS))
}

/// A way to rank cells.
pub trait CellRanking {
    /// The key of the box's best cell, or zero if none will do.
    fn key<S: Isa>(simd: S, block: &Block<S>, triads: &Triads<S>) -> Vector<S>;
}

/// The most promising cell with two candidates.
///
/// A guess is worth most when both of its branches set off deductions. So a cell scores for each
/// of its digits that would narrow both the band and the stack, and for each that would make a
/// single in the box. Ties go to the box with more left to decide.
pub struct BestPair;

impl CellRanking for BestPair {
    #[inline(always)]
    fn key<S: Isa>(simd: S, block: &Block<S>, triads: &Triads<S>) -> Vector<S> {
        let pairs = nine!(|k| simd.if_pair(block[k], block[k]));
        let spread = simd.twice(triads.rows) & simd.twice(triads.columns);
        let forcing = in_two_cells(simd, &pairs) | (spread & !crowded(simd, block, triads));

        let mut best = simd.all(0);
        nine!(|k| {
            let score =
                simd.count_of_pair(pairs[k], spread) + simd.count_of_pair(pairs[k], forcing);
            best = best.max(simd.if_any(pairs[k], (score << (INDEX_BITS + 2)) | least_key(k)));
        });
        simd.if_any(best, best + (spread.count_ones() << INDEX_BITS))
    }
}

/// A cell with two candidates, in the box with the most left to decide.
pub struct AnyPair;

impl CellRanking for AnyPair {
    #[inline(always)]
    fn key<S: Isa>(simd: S, block: &Block<S>, triads: &Triads<S>) -> Vector<S> {
        let spread = simd.twice(triads.rows) & simd.twice(triads.columns);
        let mut best = simd.all(0);
        nine!(|k| best = best.max(simd.if_pair(block[k], simd.all(least_key(k)))));
        simd.if_any(best, best + (spread.count_ones() << INDEX_BITS))
    }
}

/// An open cell with the fewest candidates.
pub struct Fewest;

impl CellRanking for Fewest {
    #[inline(always)]
    fn key<S: Isa>(simd: S, block: &Block<S>, _: &Triads<S>) -> Vector<S> {
        let mut best = simd.all(0);
        for (place, &cell) in block.iter().enumerate() {
            let key = ((simd.all(9) - cell.count_ones()) << INDEX_BITS) + least_key(place);
            best = best.max(simd.if_any(cell & (cell - 1), key));
        }
        best
    }
}

/// The key of a cell without merit, which is not zero.
#[inline(always)]
const fn least_key(place: usize) -> u16 {
    (1 << INDEX_BITS) + offset(place) as u16
}

/// The digits that are in at least two cells.
#[inline(always)]
fn in_two_cells<S: Isa>(simd: S, block: &Block<S>) -> Vector<S> {
    let rows = rows::<S>(block);
    simd.union(three!(|i| simd.twice(rows[i]))) | simd.twice(three!(|i| simd.union(rows[i])))
}

/// The digits that are twice in one row or in all three. Of those that span two rows, these are
/// the ones with more than two places.
#[inline(always)]
fn crowded<S: Isa>(simd: S, block: &Block<S>, triads: &Triads<S>) -> Vector<S> {
    let (rows, [top, middle, bottom]) = (rows::<S>(block), triads.rows);
    simd.union(three!(|i| simd.twice(rows[i]))) | (top & middle & bottom)
}
