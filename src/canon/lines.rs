//! A grid read both ways, so that a transposition is just a choice of lines.

use std::array;

use crate::grid::Grid;

/// The six orders of three things.
pub(super) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The nine values of a row or column, padded so that any four bits index it.
pub(super) type LineValues = [u8; 16];

/// The nine rows, then the nine columns. Each three in turn are a chute: a band or a stack.
pub(super) struct GridLines(pub(super) [LineValues; 18]);

impl GridLines {
    pub(super) fn of(grid: &Grid) -> Self {
        let mut lines = [[0; 16]; 18];
        for (row, values) in grid.values().chunks_exact(9).enumerate() {
            lines[row][..9].copy_from_slice(values);
            for (column, &value) in values.iter().enumerate() {
                lines[9 + column][row] = value;
            }
        }
        Self(lines)
    }

    /// Whether some line holds a digit twice.
    pub(super) fn repeat_a_digit(&self) -> bool {
        // A repeat in a column is a place at which two rows agree, and that vectorises.
        let mut repeats = [0; 16];
        for parallel in self.0.chunks_exact(9) {
            for (index, a) in parallel.iter().enumerate() {
                for b in &parallel[..index] {
                    repeats =
                        array::from_fn(|at| repeats[at] | if a[at] == b[at] { a[at] } else { 0 });
                }
            }
        }
        repeats != [0; 16]
    }

    /// The number of clues in each third of a line.
    pub(super) fn clues_by_third(&self, line: usize) -> [u8; 3] {
        array::from_fn(|third| self.0[line][3 * third..][..3].iter().map(|&v| v.min(1)).sum())
    }

    pub(super) fn twins(&self) -> Twins {
        let mut twins = Twins { adjacent: 0, apart: 0 };
        for (chute, lines) in self.0.chunks_exact(3).enumerate() {
            let equal = |a: usize, b: usize| u32::from(lines[a] == lines[b]) << (3 * chute + b);
            twins.adjacent |= equal(0, 1) | equal(1, 2);
            twins.apart |= equal(0, 2);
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
    pub(super) fn first_of_each(self, lines: u32) -> u32 {
        lines & !(lines << 1 & self.adjacent | lines << 2 & self.apart)
    }
}

/// Three things in rising order, without a branch.
#[inline]
pub(super) fn sorted<T: Ord + Copy>([a, b, c]: [T; 3]) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}
