//! Naked subsets: N cells of a house that hold only N digits take those from its other cells.

use super::choose;
use super::geometry::{SEARCH_ORDER, houses, unpack};
use crate::grid::{CellSet, DigitSet, House, HouseKind};
use crate::logic::{CandidateSet, Deduction, Position, Reason, Search, Subset, Technique, Visit};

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

/// Finds the subsets of `size` in which `carriers`, one of which must take one of `extras`, count
/// as a single cell. Each comes with its eliminations.
pub(super) fn around(
    position: &Position,
    house: House,
    carriers: CellSet,
    extras: DigitSet,
    size: usize,
    mut found: impl FnMut(Subset, CandidateSet) -> Search,
) -> Search {
    let candidates = std::array::from_fn(|place| match house.cell(place) {
        cell if Some(cell) == carriers.first() => extras.bits(),
        cell if carriers.contains(cell) => 0,
        cell => position.candidates(cell).bits(),
    });
    choose::tight(&candidates, size, |cells, digits| {
        let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
        if (cells & carriers).is_empty() {
            return Search::Continue(());
        }
        let eliminations = position.select(house.cells() - cells - carriers, digits);
        found(Subset { house, cells: cells - carriers, digits }, eliminations)
    })
}
