//! The sizes of boards, and the places of their cells.

use std::fmt;
use std::ops::RangeInclusive;

/// How many cells a side may have.
pub const SIZES: RangeInclusive<usize> = 4..=25;

/// The size of a board with so many cells.
pub fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && SIZES.contains(side))
}

/// The cells that share a side with this one.
pub fn neighbours(size: usize, cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / size, cell % size);
    let sides = [
        (row > 0, cell.wrapping_sub(size)),
        (column > 0, cell.wrapping_sub(1)),
        (column + 1 < size, cell + 1),
        (row + 1 < size, cell + size),
    ];
    sides.into_iter().filter_map(|(exists, cell)| exists.then_some(cell))
}

/// Each two cells that share a side, in reading order.
pub fn neighbouring_pairs(size: usize) -> impl Iterator<Item = [usize; 2]> {
    let pairs = move |cell| neighbours(size, cell).map(move |other| [cell, other]);
    (0..size * size).flat_map(pairs).filter(|[one, other]| one < other)
}

/// A cell's row and column, from 0. It displays as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub u8, pub u8);

impl Spot {
    /// The cell at this place in reading order.
    pub fn of(cell: usize, size: usize) -> Self {
        Self((cell / size) as u8, (cell % size) as u8)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u16::from(self.0) + 1, u16::from(self.1) + 1)
    }
}
