//! Naked subsets: N cells of a house that hold only N digits take those from its other cells.

use super::geometry::{SEARCH_ORDER, candidates_by_place, unpack};
use super::{Scope, choose};
use crate::grid::{CellSet, DigitSet, House};
use crate::logic::{
    CandidateSet, Deduction, Escape, Flow, Position, Reason, Subset, Technique, Visit,
};

/// Finds block pairs, naked pairs in lines, triples or quads.
pub fn find(position: &Position, technique: Technique, scope: Scope, visit: Visit) -> Flow {
    let (size, kinds) = match technique {
        Technique::BlockPair => (2, &SEARCH_ORDER[..1]),
        Technique::NakedPair => (2, &SEARCH_ORDER[1..]),
        Technique::NakedTriple => (3, &SEARCH_ORDER[..]),
        _ => (4, &SEARCH_ORDER[..]),
    };
    for house in scope.houses(kinds) {
        let candidates = candidates_by_place(position, house);
        if !scope.wants(&candidates, 2 * size) {
            continue;
        }
        choose::tight(&candidates, size, |cells, digits| {
            let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
            let reason = Reason::NakedSubset(Subset { house, cells, digits });
            let eliminations = position.select(house.cells() - cells, digits);
            Deduction::eliminating(technique, reason, eliminations).report(visit)
        })?;
    }
    Flow::Continue(())
}

/// Finds the subsets of `size` in which `carriers`, one of which must take one of `extras`, count
/// as a single cell. Each comes with its eliminations. Its other cells must hold all its digits,
/// but for the `exempt` ones.
pub(super) fn around(
    position: &Position,
    house: House,
    carriers: CellSet,
    extras: DigitSet,
    exempt: DigitSet,
    size: usize,
    found: &mut impl FnMut(Escape, CandidateSet) -> Flow,
) -> Flow {
    let candidates = std::array::from_fn(|place| match house.cell(place) {
        cell if Some(cell) == carriers.first() => extras.bits(),
        cell if carriers.contains(cell) => 0,
        cell => position.candidates(cell).bits(),
    });
    choose::tight(&candidates, size, |cells, digits| {
        let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
        let others = cells - carriers;
        if others == cells || position.digits_in(others) | exempt != digits {
            return Flow::Continue(());
        }
        let eliminations = position.select(house.cells() - cells - carriers, digits);
        found(Escape::NakedSubset(Subset { house, cells: others, digits }), eliminations)
    })
}
