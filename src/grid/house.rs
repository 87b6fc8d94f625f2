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

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::from_index(index);
        let [row, column, block] = cell.houses();
        let seen = row.cells().bits() | column.cells().bits() | block.cells().bits();
        peers[index] = CellSet::from_bits(seen).without(cell);
        index += 1;
    }
    peers
};

impl Cell {
    /// The cell's row, column and box.
    #[inline]
    pub const fn houses(self) -> [House; 3] {
        [
            House::of(HouseKind::Row, self.row()),
            House::of(HouseKind::Column, self.column()),
            House::of(HouseKind::Box, self.box_index()),
        ]
    }

    /// The 20 other cells that share a house with this one.
    #[inline]
    pub fn peers(self) -> CellSet {
        PEERS[self.index()]
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peers_share_a_row_a_column_or_a_box() {
        for (a, b) in Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b))) {
            let same_box = a.row() / 3 == b.row() / 3 && a.column() / 3 == b.column() / 3;
            let sees = a != b && (a.row() == b.row() || a.column() == b.column() || same_box);
            assert_eq!(a.peers().contains(b), sees, "{a} and {b}");
        }
    }
}
