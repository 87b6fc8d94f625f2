//! XY-Wing and XYZ-Wing: a pivot sees pincers with XZ and YZ. If it takes X or Y, a pincer
//! takes Z; so Z goes from the cells that see every Z of the three.

use super::geometry::{around, common_peers};
use crate::grid::{Cell, CellSet};
use crate::logic::{CandidateSet, Deduction, Flow, Position, Reason, Technique, Visit};

pub fn xy(position: &Position, visit: Visit) -> Flow {
    find(position, Technique::XyWing, position.cells_with::<2>(), visit)
}

pub fn xyz(position: &Position, visit: Visit) -> Flow {
    find(position, Technique::XyzWing, position.cells_with::<3>(), visit)
}

fn find(position: &Position, technique: Technique, pivots: CellSet, visit: Visit) -> Flow {
    let bivalue = position.cells_with::<2>();
    for pivot in pivots {
        // A pincer has all but one of the pivot's candidates.
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for places in position.candidates(pivot).iter().map(|digit| position.places(digit)) {
            twice |= once & places;
            once |= places;
        }
        let fitting = if technique == Technique::XyWing { once - twice } else { twice };
        let mut pincers = bivalue & pivot.peers() & fitting;
        for first in around(pivot, pincers) {
            pincers = pincers.without(first);
            for second in around(pivot, pincers) {
                if let Some(wing) = wing(position, technique, pivot, [first, second]) {
                    wing.report(visit)?;
                }
            }
        }
    }
    Flow::Continue(())
}

fn wing(
    position: &Position,
    technique: Technique,
    pivot: Cell,
    pincers: [Cell; 2],
) -> Option<Deduction> {
    let [xz, yz] = pincers.map(|cell| position.candidates(cell));
    let digit = (xz & yz).single()?;
    if position.candidates(pivot).without(digit) != xz ^ yz {
        return None;
    }
    let places = position.places(digit);
    let cells = places & common_peers(places & CellSet::from_iter(pincers).with(pivot));
    let reason = Reason::Wing { digit, pivot, pincers };
    Some(Deduction::eliminating(technique, reason, CandidateSet::of(digit, cells)))
}
