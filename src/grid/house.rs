use std::fmt;

use super::{Cell, CellSet};

/// The three kinds of [`House`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    /// Nine cells across.
    Row,
    /// Nine cells down.
    Column,
    /// Three cells by three.
    Box,
}

/// A row, column or box: nine cells that hold each digit once. It displays as `column 5`,
/// counting from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

static CELLS: [CellSet; 27] = {
    let mut cells = [CellSet::EMPTY; 27];
    let mut slot = 0;
    while slot < 27 * 9 {
        cells[slot / 9] = cells[slot / 9].with(House::from_index(slot / 9).cell(slot % 9));
        slot += 1;
    }
    cells
};

impl House {
    #[inline]
    pub(crate) const fn of(kind: HouseKind, number: usize) -> Self {
        debug_assert!(number < 9);
        Self::from_index(9 * kind as usize + number)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
    }

    /// The nine rows, then the nine columns, then the nine boxes.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..27).map(Self)
    }

    /// The place in [`House::all`], from 0 to 26.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is a row, a column or a box.
    #[inline]
    pub const fn kind(self) -> HouseKind {
        match self.0 / 9 {
            0 => HouseKind::Row,
            1 => HouseKind::Column,
            _ => HouseKind::Box,
        }
    }

    /// The place among the houses of its kind, from 0 to 8.
    #[inline]
    pub const fn index_in_kind(self) -> usize {
        self.index() % 9
    }

    /// The nine cells.
    #[inline]
    pub const fn cells(self) -> CellSet {
        CELLS[self.index()]
    }

    /// The cell at `place` (0 to 8) in reading order.
    #[inline]
    pub(crate) const fn cell(self, place: usize) -> Cell {
        let number = self.index_in_kind();
        Cell::from_index(match self.kind() {
            HouseKind::Row => 9 * number + place,
            HouseKind::Column => 9 * place + number,
            HouseKind::Box => 9 * (number / 3 * 3 + place / 3) + number % 3 * 3 + place % 3,
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind() {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
        };
        write!(f, "{kind} {}", self.index_in_kind() + 1)
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
