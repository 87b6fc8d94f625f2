//! Houses and bitboards, as the finders need them.

use crate::grid::{Cell, CellSet, House, HouseKind};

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

/// Columns for rows, and rows for columns.
#[inline]
pub fn crossing(line: HouseKind) -> HouseKind {
    if line == HouseKind::Row { HouseKind::Column } else { HouseKind::Row }
}

/// The part of `cells` that lies in `house`, as a bit for each of the house's nine cells.
#[inline]
pub fn pack(house: House, cells: CellSet) -> u16 {
    let bits = cells.bits() >> house.cell(0).index();
    let low = bits as u64;
    let packed = match house.kind() {
        HouseKind::Row => low & 0o777,
        HouseKind::Box => low & 0o7 | low >> 6 & 0o70 | low >> 12 & 0o700,
        HouseKind::Column => {
            // Every ninth bit is a diagonal of eight bytes, which one product adds up.
            let diagonal = low & 0x8040_2010_0804_0201;
            diagonal.wrapping_mul(0x0101_0101_0101_0101) >> 56 | (bits >> 64) as u64 & 0o400
        }
    };
    packed as u16
}

/// The cells of `house` that `packed` stands for.
#[inline]
pub fn unpack(house: House, packed: u16) -> CellSet {
    (0..9).filter(|place| packed >> place & 1 != 0).map(|place| house.cell(place)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_exactly_the_cells_of_the_house() {
        for house in House::all() {
            for packed in 0..512 {
                assert_eq!(pack(house, unpack(house, packed) | !house.cells()), packed, "{house}");
            }
        }
    }
}
