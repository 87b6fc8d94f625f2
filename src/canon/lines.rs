//! A grid read both ways, so that a transposition is just a choice of lines.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::grid::Grid;

/// The six orders of three things.
pub(super) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The nine values of a row or column, padded with zeros so that any four bits index it.
pub(super) type LineValues = [u8; 16];

/// The nine rows, then the nine columns. Each three in turn are a chute: a band or a stack.
pub(super) struct GridLines(pub(super) [LineValues; 18]);

impl GridLines {
    #[inline(always)]
    pub(super) fn of(simd: impl Simd, grid: &Grid) -> Self {
        let mut rows = [u8x16::splat(simd, 0); 16];
        let nine = vector(simd, (u128::MAX >> 56).to_le_bytes());
        let load = |first: usize| u8x16::from_slice(simd, &grid.values()[first..][..16]);
        for (index, row) in rows[..8].iter_mut().enumerate() {
            *row = load(9 * index) & nine;
        }
        rows[8] = load(81 - 16).slide::<7>(rows[9]);
        // Four perfect shuffles of 256 values transpose them.
        let mut columns = rows;
        for _ in 0..4 {
            let before = columns;
            for (index, pair) in columns.as_chunks_mut().0.iter_mut().enumerate() {
                *pair = <[_; 2]>::from(before[index].interleave(before[index + 8]));
            }
        }
        let mut lines = [[0; 16]; 18];
        for index in 0..9 {
            (lines[index], lines[9 + index]) = (rows[index].to_array(), columns[index].to_array());
        }
        Self(lines)
    }

    /// Whether some line holds a digit twice.
    #[inline(always)]
    pub(super) fn repeat_a_digit(&self, simd: impl Simd) -> bool {
        // Distinct bits add up to their union. A byte takes them in two halves, and a line is a
        // lane.
        const BITS: [LineValues; 2] = [
            [0, 1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 0, 0, 0, 0, 0, 0],
        ];
        let mut excess = u8x16::splat(simd, 0);
        for parallel in self.0.as_chunks::<9>().0 {
            for bits in BITS {
                let (mut sum, mut union) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
                for line in parallel {
                    let bit = vector(simd, bits).swizzle_dyn_within_blocks(vector(simd, *line));
                    (sum, union) = (sum + bit, union | bit);
                }
                excess |= sum ^ union;
            }
        }
        excess.simd_ne(0).any_true()
    }

    /// The number of clues in each third of each line of one direction: 0 for the rows, or else 1.
    #[inline(always)]
    pub(super) fn clues_by_third<S: Simd>(&self, simd: S, direction: usize) -> [u8x16<S>; 3] {
        let mut clues = [u8x16::splat(simd, 0); 3];
        for (place, across) in self.0[9 - 9 * direction..][..9].iter().enumerate() {
            clues[place / 3] += vector(simd, *across).min(1);
        }
        clues
    }

    #[inline(always)]
    pub(super) fn twins(&self, simd: impl Simd) -> Twins {
        let mut twins = Twins { adjacent: 0, apart: 0 };
        for (chute, lines) in self.0.chunks_exact(3).enumerate() {
            let [a, b, c] =
                [vector(simd, lines[0]), vector(simd, lines[1]), vector(simd, lines[2])];
            let (ab, bc, ac) =
                (a.simd_eq(b).all_true(), b.simd_eq(c).all_true(), a.simd_eq(c).all_true());
            twins.adjacent |= (u32::from(ab) << 1 | u32::from(bc) << 2) << (3 * chute);
            twins.apart |= u32::from(ac) << (3 * chute + 2);
        }
        twins
    }
}

/// Equal lines of one chute. Swapping them changes nothing, so only one order need be tried.
#[derive(Clone, Copy)]
pub(super) struct Twins {
    /// The lines that equal the one before them.
    adjacent: u32,
    /// The last lines of chutes that equal the first.
    apart: u32,
}

impl Twins {
    /// A set of lines, a bit each, less those that have an earlier twin in it.
    #[inline(always)]
    pub(super) fn first_of_each(self, lines: u32) -> u32 {
        lines & !(lines << 1 & self.adjacent | lines << 2 & self.apart)
    }

    /// The number of ways to reorder twins.
    pub(super) fn orders(self) -> u64 {
        let pairs = |chute: u32| {
            (self.adjacent >> (3 * chute) & 7).count_ones() + (self.apart >> (3 * chute + 2) & 1)
        };
        (0..6).map(|chute| [1, 2, 6, 6][pairs(chute) as usize]).product()
    }
}

#[inline(always)]
pub(super) fn vector<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x16<S> {
    u8x16::load_array(simd, bytes)
}

/// Three things in rising order, without a branch.
#[inline]
pub(super) fn sorted<T: Ord + Copy>([a, b, c]: [T; 3]) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}
