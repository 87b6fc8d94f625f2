//! The part of a position that is worth searching for subsets and fish.

use super::geometry::houses;
use crate::grid::{CellSet, Digit, DigitSet, House, HouseKind};
use crate::logic::Position;

/// A subset depends only on its house, and a fish only on its digit. So whoever has searched an
/// earlier position in vain need only look where that differs.
#[derive(Clone, Copy, Debug)]
pub struct SearchArea {
    cells: CellSet,
    digits: DigitSet,
    /// Whether to include a pattern whose complement, in its house or among its digit's lines,
    /// is a smaller one with the same eliminations.
    redundant: bool,
}

impl SearchArea {
    pub const EVERYTHING: Self =
        Self { cells: CellSet::ALL, digits: DigitSet::ALL, redundant: true };
    /// Everywhere, for a search that has tried the smaller patterns first.
    pub const FRESH: Self = Self { redundant: false, ..Self::EVERYTHING };
    pub const NOTHING: Self =
        Self { cells: CellSet::EMPTY, digits: DigitSet::EMPTY, redundant: false };

    /// What differs between two positions.
    pub fn changes(before: &Position, after: &Position) -> Self {
        let mut area = Self::NOTHING;
        for digit in Digit::all() {
            let cells = before.places(digit) ^ after.places(digit);
            area.cells |= cells;
            area.digits |= DigitSet::from_bits(u16::from(!cells.is_empty()) << digit.index());
        }
        area
    }

    #[inline]
    pub fn include(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }

    #[inline]
    pub(super) fn houses(self, kinds: &[HouseKind]) -> impl Iterator<Item = House> {
        houses(kinds).filter(move |house| !(house.cells() & self.cells).is_empty())
    }

    #[inline]
    pub(super) fn digits(self) -> DigitSet {
        self.digits
    }

    /// Whether to search `sets` for a pattern that is redundant unless `least` are not empty.
    #[inline]
    pub(super) fn wants(self, sets: &[u16; 9], least: usize) -> bool {
        self.redundant || sets.iter().filter(|&&set| set != 0).count() >= least
    }
}
