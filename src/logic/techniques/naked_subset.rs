//! Naked subsets: N cells of a house that hold only N digits take those from its other cells.

use super::choose;
use super::escape::Escape;
use super::geometry::{SEARCH_ORDER, candidates_by_place, unpack};
use crate::grid::{CellSet, DigitSet, House};
use crate::logic::{
    CandidateSet, Explainable, Flow, Grounds, Position, Query, Step, Subset, Technique, Words, say,
};

/// Finds block pairs, naked pairs in lines, triples or quads.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let (size, kinds) = match query.technique {
        Technique::BlockPair => (2, &SEARCH_ORDER[..1]),
        Technique::NakedPair => (2, &SEARCH_ORDER[1..]),
        Technique::NakedTriple => (3, &SEARCH_ORDER[..]),
        _ => (4, &SEARCH_ORDER[..]),
    };
    for house in query.area.houses(kinds) {
        let candidates = candidates_by_place(position, house);
        if !query.area.wants(&candidates, 2 * size) {
            continue;
        }
        choose::tight(&candidates, size, |cells, digits| {
            let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
            let eliminations = position.select(house.cells() - cells, digits);
            query.eliminate(NakedSubset(Subset { house, cells, digits }), eliminations)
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

/// The cells can hold only the digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NakedSubset(pub Subset);

impl Explainable for NakedSubset {
    fn why(&self, _: &Step, words: Words) -> String {
        let [house, cells, digits] = words.subset(self.0);
        say!(
            words,
            "{cells} can hold only {digits}, so no other cell of {house} can have those digits.",
            "{cells} 只能填 {digits}，{house}的其他格不能填这些数字。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Subset { house, cells, digits } = self.0;
        grounds.add_subset(house, cells);
        grounds.pattern = step.position.select(cells, digits);
        grounds.shaded = house.cells();
    }
}
