//! One box of the grid, in every lane at once.

use super::isa::{Isa, Vector};

/// Three sets of digits: one for each row of a box, or for each column.
pub type Three<S> = [Vector<S>; 3];

/// The candidates of a box's nine cells, in reading order.
pub type Block<S> = [Vector<S>; 9];

/// A triad is the three cells that a box shares with a row or a column. These are the digits that
/// each of a box's six triads can hold.
#[derive(Clone, Copy)]
pub struct Triads<S: Isa> {
    pub rows: Three<S>,
    pub columns: Three<S>,
}

impl<S: Isa> Triads<S> {
    #[inline(always)]
    pub fn of(block: &Block<S>) -> Self {
        Self {
            rows: three!(|i| block[3 * i] | block[3 * i + 1] | block[3 * i + 2]),
            columns: three!(|i| block[i] | block[i + 3] | block[i + 6]),
        }
    }

    /// `block` without the candidates that these triads cannot hold.
    #[inline(always)]
    pub fn restrict(&self, block: &Block<S>) -> Block<S> {
        nine!(|k| block[k] & self.rows[k / 3] & self.columns[k % 3])
    }

    /// The digits that have more than one place in the box.
    #[inline(always)]
    pub fn repeated(&self, simd: S) -> Vector<S> {
        simd.twice(self.rows) | simd.twice(self.columns)
    }
}

/// The three rows of a box.
#[inline(always)]
pub fn rows<S: Isa>(block: &Block<S>) -> [Three<S>; 3] {
    three!(|row| three!(|column| block[3 * row + column]))
}

/// How far cell `place` of a box is from its first, in the grid.
#[inline(always)]
pub const fn offset(place: usize) -> usize {
    place / 3 * 9 + place % 3
}
