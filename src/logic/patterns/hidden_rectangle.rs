//! Hidden rectangle: one corner of a rectangle in two boxes holds only A and B, and in the row
//! and the column of the opposite corner, A fits only in the rectangle. B in that corner would
//! fill all four with A and B, which could then be swapped.

use super::geometry::{houses_meeting, rectangle};
use crate::grid::HouseKind;
use crate::logic::{Deduction, Flow, Position, Reason, Technique, Visit};

pub fn find(position: &Position, visit: Visit) -> Flow {
    for pivot in position.cells_with::<2>() {
        let digits = position.candidates(pivot);
        let lawful = digits
            .iter()
            .fold(position.open(), |cells, digit| cells & position.lawful_places(digit));
        for opposite in lawful {
            let cells = rectangle(pivot, opposite);
            if cells.len() < 4
                || !cells.is_subset(lawful)
                || houses_meeting(HouseKind::Box, cells).count() != 2
            {
                continue;
            }
            let [row, column, _] = opposite.houses().map(|house| house.cells());
            for locked in digits {
                if (position.places(locked) & (row | column)).is_subset(cells) {
                    let reason = Reason::HiddenRectangle { pivot, opposite, locked };
                    let eliminations = position.select(opposite.into(), digits.without(locked));
                    Deduction::eliminating(Technique::HiddenRectangle, reason, eliminations)
                        .report(visit)?;
                }
            }
        }
    }
    Flow::Continue(())
}
