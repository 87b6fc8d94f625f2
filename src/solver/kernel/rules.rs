//! The deductions. Each narrows one box, in every lane, without a branch.

use fearless_simd::prelude::*;

use super::block::{Block, Three, Triads, rows};
use super::isa::{Isa, Lanes};

/// The digits that each line of a box may keep, given the same lines of the two boxes beside it.
///
/// A digit takes a different line in each of the three boxes. So it may stay in one line only if
/// the neighbours can take it in the other two. This one rule is elimination along rows and
/// columns, pointing and claiming.
#[inline(always)]
pub fn left_by_neighbours<S: Isa>(a: &Three<S>, b: &Three<S>) -> Three<S> {
    three!(|line| {
        let (j, k) = ((line + 1) % 3, (line + 2) % 3);
        (a[j] & b[k]) | (a[k] & b[j])
    })
}

/// A triad holds three digits. If three can go in no parallel triad, it has no room for others;
/// and if four, the box is impossible. Without this rule a sparse grid can take millions of guesses.
#[inline(always)]
pub fn hidden_triads<S: Isa>(simd: S, triads: Three<S>) -> Three<S> {
    let shared = simd.twice(triads);
    three!(|i| {
        let own = triads[i] & !shared;
        simd.only(simd.at_most::<3>(own), own) | simd.only(simd.at_most::<2>(own), triads[i])
    })
}

/// Applies naked and hidden singles, and also returns the digits that are naked singles.
///
/// A cell's only candidate leaves the rest of the box, and a digit with one place in the box drives
/// the other candidates out of it. After [`left_by_neighbours`], a digit with one place in a row or
/// a column has one in its box too. Neither half waits for the other, which keeps the CPU busy.
#[inline(always)]
pub fn singles<S: Isa>(simd: S, block: &Block<S>, triads: &Triads<S>) -> (Block<S>, Lanes<S>) {
    let repeated = triads.repeated(simd);
    let naked = nine!(|k| simd.single(block[k]));
    let rows = rows::<S>(&naked);
    let placed = simd.union(three!(|i| simd.union(rows[i])));
    let block = nine!(|k| {
        let (hidden, cleared) = (block[k] & !repeated, naked[k] | (block[k] & !placed));
        simd.part_or_whole(hidden, cleared, repeated)
    });
    (block, placed)
}

/// Zero where the box cannot be completed: a cell has no digit, or a digit has no cell or two.
#[inline(always)]
pub fn viability<S: Isa>(
    simd: S,
    block: &Block<S>,
    triads: &Triads<S>,
    placed: Lanes<S>,
) -> Lanes<S> {
    let sound = simd.union(triads.rows) & !(placed & triads.repeated(simd));
    let rows = rows::<S>(block);
    let least = three!(|i| rows[i][0].min(rows[i][1]).min(rows[i][2]));
    simd.only(sound.simd_eq(super::ALL_DIGITS), least[0].min(least[1]).min(least[2]))
}
