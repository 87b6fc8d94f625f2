//! The deductions. Each narrows one box, in every lane, without a branch.

use fearless_simd::prelude::*;

use super::block::{Block, Three, Triads, rows};
use super::isa::{Isa, Mask, Vector};
use crate::solver::board::ALL_DIGITS;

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

/// A cell's only candidate leaves the rest of the box. Also returns those digits.
#[inline(always)]
pub fn naked_singles<S: Isa>(simd: S, block: &Block<S>) -> (Block<S>, Vector<S>) {
    let naked = nine!(|k| simd.single(block[k]));
    let rows = rows::<S>(&naked);
    let placed = simd.union(three!(|i| simd.union(rows[i])));
    (nine!(|k| naked[k] | (block[k] & !placed)), placed)
}

/// A digit with one place in the box drives the `repeated` ones out of it. After
/// [`left_by_neighbours`], a digit with one place in a row or a column has one in its box too.
#[inline(always)]
pub fn hidden_singles<S: Isa>(simd: S, block: &Block<S>, repeated: Vector<S>) -> Block<S> {
    nine!(|k| simd.part_or_whole(block[k] & !repeated, block[k], repeated))
}

/// A triad holds three digits. If three can go in no parallel triad, it has no room for others;
/// and if four, the box is impossible. Without this rule a sparse grid can take millions of
/// guesses.
///
/// Returns which `losable` digits each triad loses, and any digits that are too many.
#[inline(always)]
pub fn hidden_triads<S: Isa>(
    simd: S,
    triads: Three<S>,
    losable: Vector<S>,
) -> (Three<S>, Vector<S>) {
    let shared = simd.twice(triads);
    let own = three!(|i| triads[i] & !shared);
    let lost = three!(|i| simd.if_more::<2>(own[i], shared & losable));
    (lost, simd.union(three!(|i| simd.beyond::<3>(own[i]))))
}

/// Where the box cannot be completed: a cell has no digit, or a digit has no cell or two.
#[inline(always)]
pub fn is_dead<S: Isa>(
    simd: S,
    block: &Block<S>,
    triads: &Triads<S>,
    placed: Vector<S>,
) -> Mask<S> {
    let sound = simd.union(triads.rows) & !(placed & triads.repeated(simd));
    let rows = rows::<S>(block);
    let least = three!(|i| rows[i][0].min(rows[i][1]).min(rows[i][2]));
    sound.simd_ne(ALL_DIGITS) | least[0].min(least[1]).min(least[2]).simd_eq(0)
}
