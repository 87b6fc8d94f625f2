//! Houses and bitboards, as the finders need them.

use crate::grid::{Cell, CellSet, DigitSet, House, HouseKind};
use crate::logic::Position;

/// The order in which houses are searched: boxes are the easiest to scan.
pub const SEARCH_ORDER: [HouseKind; 3] = [HouseKind::Box, HouseKind::Column, HouseKind::Row];

/// The nine houses of each of `kinds`.
#[inline]
pub fn houses(kinds: &[HouseKind]) -> impl Iterator<Item = House> + Clone {
    kinds.iter().flat_map(|&kind| (0..9).map(move |number| House::of(kind, number)))
}

/// The houses of this kind that hold any of `cells`.
pub fn houses_meeting(kind: HouseKind, cells: CellSet) -> impl Iterator<Item = House> {
    let all = (0..9).map(move |number| House::of(kind, number));
    all.filter(move |house| !(house.cells() & cells).is_empty())
}

/// All the cells of those houses.
pub fn cells_of_houses_meeting(kind: HouseKind, cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::EMPTY, |all, cell| all | house_of(cell, kind).cells())
}

/// The cells of the lines whose numbers are the bits of `chosen`.
pub fn lines(kind: HouseKind, chosen: u16) -> CellSet {
    houses(&[kind])
        .filter(|line| chosen >> line.index_in_kind() & 1 != 0)
        .fold(CellSet::EMPTY, |cells, line| cells | line.cells())
}

/// For each line of this kind, a bit for each crossing line in which it has one of `places`.
#[inline]
pub fn places_by_line(places: CellSet, kind: HouseKind) -> [u16; 9] {
    let by_row = std::array::from_fn(|row| (places.bits() >> (9 * row)) as u16 & 0o777);
    if kind == HouseKind::Row { by_row } else { transpose(by_row) }
}

/// The cell in the row of one cell and the column of another.
pub fn corner(in_row: Cell, in_column: Cell) -> Cell {
    Cell::from_index(9 * in_row.row() + in_column.column())
}

/// The four corners of the rectangle with this diagonal.
pub fn rectangle(a: Cell, b: Cell) -> CellSet {
    CellSet::from_iter([a, b, corner(a, b), corner(b, a)])
}

/// Every subset of `cells` that has a member.
pub fn subsets(cells: CellSet) -> impl Iterator<Item = CellSet> {
    let next = move |set: &CellSet| {
        set.bits().checked_sub(1).map(|lower| CellSet::from_bits(lower) & cells)
    };
    std::iter::successors(Some(cells), next).filter(|set| !set.is_empty())
}

/// The house of this kind that holds `cell`.
#[inline]
pub fn house_of(cell: Cell, kind: HouseKind) -> House {
    cell.houses()[kind as usize]
}

/// The houses that hold all of `cells`: the box, then the row or column.
pub fn shared_houses(cells: CellSet) -> impl Iterator<Item = House> {
    let around = cells.first().map(Cell::houses).map(|[row, column, block]| [block, row, column]);
    around.into_iter().flatten().filter(move |house| cells.is_subset(house.cells()))
}

/// The cells that see every one of `cells`.
#[inline]
pub fn common_peers(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |common, cell| common & cell.peers())
}

/// The cells that see any of `cells`.
pub fn seen_by(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::EMPTY, |seen, cell| seen | cell.peers())
}

/// Those of `cells` that share a house with `centre`: first its box, then its row, then its column.
#[inline]
pub fn around(centre: Cell, cells: CellSet) -> impl Iterator<Item = Cell> {
    let [row, column, block] = centre.houses();
    let outside = cells - block.cells();
    let in_lines = (outside & row.cells()).iter().chain(outside & column.cells());
    (cells & block.cells()).iter().chain(in_lines)
}

/// Columns for rows, and rows for columns.
#[inline]
pub fn crossing(line: HouseKind) -> HouseKind {
    if line == HouseKind::Row { HouseKind::Column } else { HouseKind::Row }
}

static CELLS: [[Cell; 9]; 27] = {
    let mut cells = [[Cell::from_index(0); 9]; 27];
    let mut slot = 0;
    while slot < 27 * 9 {
        cells[slot / 9][slot % 9] = House::from_index(slot / 9).cell(slot % 9);
        slot += 1;
    }
    cells
};

/// The candidates of each of the house's nine cells, as bits.
#[inline]
pub fn candidates_by_place(position: &Position, house: House) -> [u16; 9] {
    std::array::from_fn(|place| position.candidates(CELLS[house.index()][place]).bits())
}

/// Swaps the rows and columns of nine sets of nine bits.
#[inline]
pub fn transpose(rows: [u16; 9]) -> [u16; 9] {
    /// Each bit of a byte moved to the bottom of a 16-bit lane.
    static LANES: [u128; 256] = {
        let mut lanes = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            lanes[byte] = lanes[byte / 2] << 16 | (byte as u128 & 1);
            byte += 1;
        }
        lanes
    };
    let (mut low, mut last) = ([0_u64; 2], 0);
    for (row, set) in rows.into_iter().enumerate() {
        let lanes = LANES[usize::from(set & 0xff)];
        low = [low[0] | (lanes as u64) << row, low[1] | ((lanes >> 64) as u64) << row];
        last |= set >> 8 << row;
    }
    std::array::from_fn(|column| {
        low.get(column / 4).map_or(last, |&lanes| (lanes >> (column % 4 * 16)) as u16)
    })
}

/// The cells of `house` whose places are the bits of `packed`.
#[inline]
pub fn unpack(house: House, packed: u16) -> CellSet {
    DigitSet::from_bits(packed).iter().map(|place| CELLS[house.index()][place.index()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_mirrors_each_bit() {
        for (row, set) in (0..9).flat_map(|row| (0..512).map(move |set| (row, set))) {
            let mut rows = [0; 9];
            rows[row] = set;
            assert_eq!(transpose(rows), std::array::from_fn(|column| (set >> column & 1) << row));
        }
    }
}
