//! Hidden subsets: N digits that fit only N cells of a house leave those no room for others.

use super::choose;
use super::geometry::{SEARCH_ORDER, candidates_by_place, transpose, unpack};
use crate::grid::DigitSet;
use crate::logic::{
    Candidate, Explainable, Flow, Grounds, Position, Query, Step, Subset, Technique, Words, say,
};

/// Finds hidden pairs, triples or quads, or the direct form of the first two.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let (size, is_direct) = match query.technique {
        Technique::DirectHiddenPair => (2, true),
        Technique::DirectHiddenTriple => (3, true),
        Technique::HiddenPair => (2, false),
        Technique::HiddenTriple => (3, false),
        _ => (4, false),
    };
    let conclude = if is_direct { place } else { eliminate };
    for house in query.area.houses(&SEARCH_ORDER) {
        let candidates = candidates_by_place(position, house);
        if query.area.wants(&candidates, if is_direct { size + 1 } else { 2 * size + 1 }) {
            choose::tight(&transpose(candidates), size, |digits, cells| {
                let (cells, digits) = (unpack(house, cells), DigitSet::from_bits(digits));
                conclude(position, Subset { house, cells, digits }, query)
            })?;
        }
    }
    Flow::Continue(())
}

fn eliminate(position: &Position, subset: Subset, query: &mut Query) -> Flow {
    query.eliminate(HiddenSubset(subset), position.select(subset.cells, !subset.digits))
}

/// Reports the digits that the subset pushes out of its cells into a single other one.
fn place(position: &Position, subset: Subset, query: &mut Query) -> Flow {
    for digit in position.digits_in(subset.cells) - subset.digits {
        if let Some(cell) = (position.places_in(subset.house, digit) - subset.cells).single() {
            query.place(HiddenSubset(subset), Candidate { cell, digit })?;
        }
    }
    Flow::Continue(())
}

/// The digits can go only in the cells. In the direct form that leaves another digit one place in
/// the house.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HiddenSubset(pub Subset);

impl Explainable for HiddenSubset {
    fn why(&self, step: &Step, words: Words) -> String {
        let [house, cells, digits] = words.subset(self.0);
        let result = words.leaving(step.deduction.placement, self.0.house.kind());
        say!(
            words,
            "In {house}, {digits} fit only in {cells}, so those cells can hold nothing else{result}.",
            "在{house}中，{digits} 只能填在 {cells}，这些格不能填其他数字{result}。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Subset { house, cells, digits } = self.0;
        digits.iter().for_each(|digit| grounds.add_places(house, digit));
        grounds.add_hidden_single(step.deduction.placement, house.kind());
        grounds.pattern = step.position.select(cells, digits);
        grounds.shaded = house.cells();
    }
}
