//! Choosing the cell to guess at, in every lane at once.
//!
//! A lane's best cell is the maximum of keys that hold a merit above the cell's index.

use fearless_simd::prelude::*;

use super::block::{Block, Triads, cell_index, rows};
use super::isa::{Isa, Lanes};

const INDEX_BITS: u32 = 7;

/// The cell that a key stands for.
#[inline(always)]
pub fn cell_of(key: u16) -> usize {
    usize::from(key % (1 << INDEX_BITS))
}

/// The key of the box's most promising cell with two candidates, or zero if it has none.
///
/// A guess is worth most when both of its branches set off deductions. So a cell scores for each
/// of its digits that would narrow both the band and the stack, and for each that would make a
/// single in the box. Ties go to the box with more left to decide.
#[inline(always)]
pub fn best_pair<S: Isa>(simd: S, number: usize, block: &Block<S>, triads: &Triads<S>) -> Lanes<S> {
    let pairs = nine!(|k| simd.pair(block[k]));
    let spread = simd.twice(triads.rows) & simd.twice(triads.columns);
    let forcing = in_two_cells(simd, &pairs) | (spread & !crowded(simd, block, triads));

    let mut best = simd.all(0);
    nine!(|k| {
        let score = simd.count_of_pair(pairs[k], spread) + simd.count_of_pair(pairs[k], forcing);
        let key = (score << (INDEX_BITS + 2)) | (cell_index(0, k) as u16 + (1 << INDEX_BITS));
        best = best.max(simd.if_any(pairs[k], key));
    });
    simd.if_any(best, best + (spread.count_ones() << INDEX_BITS) + cell_index(number, 0) as u16)
}

/// The key of the open cell with the fewest candidates, or zero if none is open.
#[inline(always)]
pub fn fewest_candidates<S: Isa>(simd: S, cells: &[Lanes<S>]) -> Lanes<S> {
    let mut best = simd.all(0);
    for (index, &cell) in cells.iter().enumerate() {
        let key = ((simd.all(10) - cell.count_ones()) << INDEX_BITS) | index as u16;
        best = best.max(simd.if_any(cell & (cell - 1), key));
    }
    best
}

/// The digits that are in at least two cells.
#[inline(always)]
fn in_two_cells<S: Isa>(simd: S, block: &Block<S>) -> Lanes<S> {
    let rows = rows::<S>(block);
    simd.union(three!(|i| simd.twice(rows[i]))) | simd.twice(three!(|i| simd.union(rows[i])))
}

/// The digits that are twice in one row or in all three. Of those that span two rows, these are
/// the ones with more than two places.
#[inline(always)]
fn crowded<S: Isa>(simd: S, block: &Block<S>, triads: &Triads<S>) -> Lanes<S> {
    let (rows, [top, middle, bottom]) = (rows::<S>(block), triads.rows);
    simd.union(three!(|i| simd.twice(rows[i]))) | (top & middle & bottom)
}
