//! Naked subsets: N cells of a house that hold only N digits take those from its other cells.

use super::choose;
use super::geometry::{SEARCH_ORDER, houses, unpack};
use crate::grid::{DigitSet, HouseKind};
use crate::logic::{Deduction, Position, Reason, Search, Subset, Technique, Visit};

pub fn block_pairs(position: &Position, visit: Visit) -> Search {
    find(position, Technique::BlockPair, 2, &[HouseKind::Box], visit)
}

pub fn line_pairs(position: &Position, visit: Visit) -> Search {
    find(position, Technique::NakedPair, 2, &[HouseKind::Column, HouseKind::Row], visit)
}

pub fn triples(position: &Position, visit: Visit) -> Search {
    find(position, Technique::NakedTriple, 3, &SEARCH_ORDER, visit)
}

pub fn quads(position: &Position, visit: Visit) -> Search {
    find(position, Technique::NakedQuad, 4, &SEARCH_ORDER, visit)
}

fn find(
    position: &Position,
    technique: Technique,
    size: usize,
    kinds: &[HouseKind],
    visit: Visit,
) -> Search {
    for house in houses(kinds) {
        let candidates = std::array::from_fn(|place| position.candidates(house.cell(place)).bits());
        choose::tight(&candidates, size, |cells, digits| {
            let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
            let reason = Reason::NakedSubset(Subset { house, cells, digits });
            let eliminations = position.select(house.cells() - cells, digits);
            Deduction::eliminating(technique, reason, eliminations).report(visit)
        })?;
    }
    Search::Continue(())
}
