//! Empty rectangle: a digit's places in a box lie in one row and one column. A line elsewhere has
//! two places for it, one of them in that row. Either its other place takes the digit, or the box
//! must use the column; so the cell where those two meet loses it. Rows and columns may swap.

use super::conjugate;
use super::geometry::{corner, crossing, house_of, houses};
use crate::grid::{Cell, Digit, HouseKind};
use crate::logic::{Deduction, Flow, Position, Reason, Technique, Visit};

pub fn find(position: &Position, visit: Visit) -> Flow {
    for digit in Digit::all() {
        for block in houses(&[HouseKind::Box]) {
            let places = position.places_in(block, digit);
            for hinge in block.cells() {
                let [row, column, _] = hinge.houses().map(|house| house.cells());
                if places.is_subset(row | column)
                    && !places.is_subset(row)
                    && !places.is_subset(column)
                {
                    around(position, digit, hinge, visit)?;
                }
            }
        }
    }
    Flow::Continue(())
}

fn around(position: &Position, digit: Digit, hinge: Cell, visit: Visit) -> Flow {
    let is_outside = |cell: Cell| cell.box_index() != hinge.box_index();
    for kind in [HouseKind::Row, HouseKind::Column] {
        let arm = house_of(hinge, crossing(kind)).cells();
        for [near, far] in conjugate::pairs(position, digit, &[kind]).flat_map(conjugate::both_ways)
        {
            let victim =
                if kind == HouseKind::Row { corner(hinge, far) } else { corner(far, hinge) };
            if arm.contains(near) && is_outside(near) && is_outside(victim) {
                let reason = Reason::EmptyRectangle { digit, hinge, near, far };
                let eliminations = position.select(victim.into(), digit.into());
                Deduction::eliminating(Technique::EmptyRectangle, reason, eliminations)
                    .report(visit)?;
            }
        }
    }
    Flow::Continue(())
}
