//! Last cells and hidden singles, which are nine steps in ten.
//!
//! Their order cannot change a rating, so each sweep finds those of nine houses at once, with
//! shifts of the whole bitboard, and places them all.

use super::values::HIDDEN_IN_LINE;
use super::{Difficulty, Rating};
use crate::grid::{CellSet, Digit};
use crate::logic::{Candidate, Position, Technique};

const LAST_CELL: Difficulty = Technique::LastCell.base_value();
const HIDDEN_IN_BOX: Difficulty = Technique::HiddenSingle.base_value();

/// Places last cells and hidden singles until there are none.
pub fn exhaust(position: &mut Position, rating: &mut Rating) {
    let mut took = |technique, value, steps: u16| {
        if steps > 0 {
            rating.add(technique, value, steps, true);
        }
        steps > 0
    };
    let in_line = |cells| ROWS.alone(cells) | COLUMNS.alone(cells);
    while took(Technique::LastCell, LAST_CELL, last_cells(position))
        || took(Technique::HiddenSingle, HIDDEN_IN_BOX, hidden(position, |c| BOXES.alone(c)))
        || took(Technique::HiddenSingle, HIDDEN_IN_LINE, hidden(position, in_line))
    {}
}

#[inline]
fn last_cells(position: &mut Position) -> u16 {
    let open = position.open();
    let mut placed = 0;
    for cell in BOXES.alone(open) | ROWS.alone(open) | COLUMNS.alone(open) {
        if let Some(digit) = position.candidates(cell).first() {
            position.place(Candidate { cell, digit });
            placed += 1;
        }
    }
    placed
}

#[inline]
fn hidden(position: &mut Position, alone: impl Fn(CellSet) -> CellSet) -> u16 {
    let mut placed = 0;
    for digit in Digit::all() {
        for cell in alone(position.places(digit)) {
            position.place(Candidate { cell, digit });
            placed += 1;
        }
    }
    placed
}

/// Nine houses of one kind. Each is its first cell plus 0 to 2 times each of two strides.
struct Strides {
    strides: [u32; 2],
    first_cells: u128,
}

const ROWS: Strides = Strides { strides: [1, 3], first_cells: spread(1, [9, 27]) };
const COLUMNS: Strides = Strides { strides: [9, 27], first_cells: spread(1, [1, 3]) };
const BOXES: Strides = Strides { strides: [1, 9], first_cells: spread(1, [3, 27]) };

/// Each bit grown into nine, which must not overlap.
#[inline(always)]
const fn spread(bits: u128, [near, far]: [u32; 2]) -> u128 {
    bits * ((1 | 1 << near | 1 << (2 * near)) * (1 | 1 << far | 1 << (2 * far)))
}

impl Strides {
    /// Those of `cells` that share their house with no other.
    #[inline(always)]
    fn alone(&self, cells: CellSet) -> CellSet {
        let (mut once, mut twice) = (cells.bits(), 0);
        for stride in self.strides {
            let [second, third] = [once >> stride, once >> (2 * stride)];
            twice |= twice >> stride | twice >> (2 * stride);
            twice |= once & (second | third) | second & third;
            once |= second | third;
        }
        cells & CellSet::from_bits(spread(self.first_cells & !twice, self.strides))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::{House, HouseKind};

    proptest! {
        #[test]
        fn the_shifts_agree_with_a_look_at_each_house(bits: [u128; 3]) {
            let cells = CellSet::from_bits(bits[0] & bits[1] & bits[2]);
            let kinds = [HouseKind::Row, HouseKind::Column, HouseKind::Box];
            for (layout, kind) in [ROWS, COLUMNS, BOXES].iter().zip(kinds) {
                let houses = House::all().filter(|house| house.kind() == kind);
                let alone = houses.filter_map(|house| (cells & house.cells()).single());
                prop_assert_eq!(layout.alone(cells), alone.collect());
            }
        }
    }
}
