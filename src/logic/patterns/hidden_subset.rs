//! Hidden subsets: N digits that fit only N cells of a house leave those no room for others.

use super::choose;
use super::geometry::{SEARCH_ORDER, houses, pack, unpack};
use crate::grid::{Digit, DigitSet};
use crate::logic::{Candidate, Deduction, Position, Reason, Search, Subset, Technique, Visit};

pub fn pairs(position: &Position, visit: Visit) -> Search {
    each_subset(position, 2, |pair| eliminate(position, Technique::HiddenPair, pair, visit))
}

pub fn triples(position: &Position, visit: Visit) -> Search {
    each_subset(position, 3, |triple| eliminate(position, Technique::HiddenTriple, triple, visit))
}

pub fn quads(position: &Position, visit: Visit) -> Search {
    each_subset(position, 4, |quad| eliminate(position, Technique::HiddenQuad, quad, visit))
}

pub fn direct_pairs(position: &Position, visit: Visit) -> Search {
    each_subset(position, 2, |pair| place(position, Technique::DirectHiddenPair, pair, visit))
}

pub fn direct_triples(position: &Position, visit: Visit) -> Search {
    each_subset(position, 3, |triple| place(position, Technique::DirectHiddenTriple, triple, visit))
}

fn each_subset(
    position: &Position,
    size: usize,
    mut found: impl FnMut(Subset) -> Search,
) -> Search {
    for house in houses(&SEARCH_ORDER) {
        let places =
            std::array::from_fn(|digit| pack(house, position.places(Digit::from_index(digit))));
        choose::tight(&places, size, |digits, cells| {
            found(Subset {
                house,
                cells: unpack(house, cells),
                digits: DigitSet::from_bits(digits),
            })
        })?;
    }
    Search::Continue(())
}

fn eliminate(position: &Position, technique: Technique, subset: Subset, visit: Visit) -> Search {
    let eliminations = position.select(subset.cells, !subset.digits);
    Deduction::eliminating(technique, Reason::HiddenSubset(subset), eliminations).report(visit)
}

/// Reports the digits that the subset pushes out of its cells into a single other one.
fn place(position: &Position, technique: Technique, subset: Subset, visit: Visit) -> Search {
    for digit in position.digits_in(subset.cells) - subset.digits {
        if let Some(cell) = (position.places_in(subset.house, digit) - subset.cells).single() {
            let placement = Candidate { cell, digit };
            visit(Deduction::placing(technique, Reason::HiddenSubset(subset), placement))?;
        }
    }
    Search::Continue(())
}
