//! Singles: a cell with one digit left, or a digit with one cell left.

use super::geometry::{SEARCH_ORDER, houses};
use crate::grid::DigitSet;
use crate::logic::{Candidate, Deduction, Flow, Position, Reason, Technique, Visit};

pub fn last_cells(position: &Position, visit: Visit) -> Flow {
    for house in houses(&SEARCH_ORDER) {
        if let Some(cell) = (position.open() & house.cells()).single()
            && let Some(digit) = position.candidates(cell).single()
        {
            let placement = Candidate { cell, digit };
            visit(Deduction::placing(Technique::LastCell, Reason::LastCell(house), placement))?;
        }
    }
    Flow::Continue(())
}

pub fn naked(position: &Position, visit: Visit) -> Flow {
    for cell in position.cells_with::<1>() {
        for digit in position.candidates(cell) {
            let placement = Candidate { cell, digit };
            visit(Deduction::placing(Technique::NakedSingle, Reason::NakedSingle, placement))?;
        }
    }
    Flow::Continue(())
}

pub fn hidden(position: &Position, visit: Visit) -> Flow {
    for house in houses(&SEARCH_ORDER) {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digits in (0..9).map(|place| position.candidates(house.cell(place))) {
            twice |= once & digits;
            once |= digits;
        }
        for digit in once - twice {
            for cell in position.places_in(house, digit) {
                let (reason, placement) = (Reason::HiddenSingle(house), Candidate { cell, digit });
                visit(Deduction::placing(Technique::HiddenSingle, reason, placement))?;
            }
        }
    }
    Flow::Continue(())
}
