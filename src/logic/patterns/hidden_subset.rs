//! Hidden subsets: N digits that fit only N cells of a house leave those no room for others.

use super::geometry::{SEARCH_ORDER, candidates_by_place, transpose, unpack};
use super::{Scope, choose};
use crate::grid::DigitSet;
use crate::logic::{Candidate, Deduction, Flow, Position, Reason, Subset, Technique, Visit};

/// Finds hidden pairs, triples or quads, or the direct form of the first two.
pub fn find(position: &Position, technique: Technique, scope: Scope, visit: Visit) -> Flow {
    let (size, is_direct) = match technique {
        Technique::DirectHiddenPair => (2, true),
        Technique::DirectHiddenTriple => (3, true),
        Technique::HiddenPair => (2, false),
        Technique::HiddenTriple => (3, false),
        _ => (4, false),
    };
    let conclude = if is_direct { place } else { eliminate };
    for house in scope.houses(&SEARCH_ORDER) {
        let candidates = candidates_by_place(position, house);
        if scope.wants(&candidates, if is_direct { size + 1 } else { 2 * size + 1 }) {
            choose::tight(&transpose(candidates), size, |digits, cells| {
                let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
                conclude(position, technique, Subset { house, cells, digits }, visit)
            })?;
        }
    }
    Flow::Continue(())
}

fn eliminate(position: &Position, technique: Technique, subset: Subset, visit: Visit) -> Flow {
    let eliminations = position.select(subset.cells, !subset.digits);
    Deduction::eliminating(technique, Reason::HiddenSubset(subset), eliminations).report(visit)
}

/// Reports the digits that the subset pushes out of its cells into a single other one.
fn place(position: &Position, technique: Technique, subset: Subset, visit: Visit) -> Flow {
    for digit in position.digits_in(subset.cells) - subset.digits {
        if let Some(cell) = (position.places_in(subset.house, digit) - subset.cells).single() {
            let placement = Candidate { cell, digit };
            visit(Deduction::placing(technique, Reason::HiddenSubset(subset), placement))?;
        }
    }
    Flow::Continue(())
}
