//! ALS-XZ. An almost locked set is N cells of a house with N + 1 candidates, so it lacks just one.
//! If every X of one set sees every X of another, one of them lacks X and holds all its other
//! digits. A digit Z that they share then goes from the cells that see every Z of both.
//!
//! With two such digits X, each set holds one of them, and all its other digits.

use super::geometry::{SEARCH_ORDER, common_peers, houses, shared_houses, subsets};
use crate::grid::{Digit, DigitSet};
use crate::logic::{
    CandidateSet, Explainable, Flow, Grounds, MarkKind, Position, Query, Reason, Step, Subset,
    Words, say,
};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    let (sets, mut found) = (almost_locked_sets(position), Vec::new());
    for (place, first) in sets.iter().enumerate() {
        found.extend(sets[place + 1..].iter().filter_map(|second| join(position, first, second)));
    }
    query.eliminate_by_smallest(found)
}

/// An almost locked set.
struct Als {
    subset: Subset,
    /// For each digit, the cells that see all its places in the set.
    peers: CandidateSet,
}

fn almost_locked_sets(position: &Position) -> Vec<Als> {
    let mut sets = Vec::new();
    for house in houses(&SEARCH_ORDER) {
        for cells in subsets(house.cells() & position.open()) {
            let digits = position.digits_in(cells);
            if digits.len() == cells.len() + 1 && shared_houses(cells).next() == Some(house) {
                let mut peers = CandidateSet::EMPTY;
                for digit in digits {
                    peers[digit] = common_peers(position.places(digit) & cells);
                }
                sets.push(Als { subset: Subset { house, cells, digits }, peers });
            }
        }
    }
    sets
}

/// What follows from two sets, and from how many cells.
fn join(position: &Position, a: &Als, b: &Als) -> Option<(usize, Reason, CandidateSet)> {
    let shared = a.subset.digits & b.subset.digits;
    if shared.len() < 2 || !(a.subset.cells & b.subset.cells).is_empty() {
        return None;
    }
    let is_restricted =
        |&digit: &Digit| (position.places(digit) & b.subset.cells).is_subset(a.peers[digit]);
    let restricted: DigitSet = shared.iter().filter(is_restricted).collect();
    let (in_either, in_each) = match restricted.len() {
        1 => (shared - restricted, DigitSet::EMPTY),
        2 => (restricted, !restricted),
        _ => return None,
    };
    let (cells, mut eliminations) = (a.subset.cells | b.subset.cells, CandidateSet::EMPTY);
    for digit in in_either | in_each {
        let (first, second) = (a.peers[digit], b.peers[digit]);
        let peers = if in_each.contains(digit) { first | second } else { first & second };
        eliminations[digit] = (position.places(digit) & peers) - cells;
    }
    let reason = AlsXz { sets: [a.subset, b.subset], restricted };
    // Within one house the two would be a plain naked subset.
    (!eliminations.is_empty() && shared_houses(cells).next().is_none())
        .then(|| (cells.len(), reason.into(), eliminations))
}

/// Two sets with one digit more than cells. Each digit of `restricted` fits in only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlsXz {
    sets: [Subset; 2],
    restricted: DigitSet,
}

impl Explainable for AlsXz {
    fn why(&self, step: &Step, words: Words) -> String {
        let [first, second] = self.sets.map(|set| words.holding(set));
        let removed = step.deduction.eliminations.digits();
        let (x, z, any) = (words.and(self.restricted), words.and(removed), words.or(removed));
        let sequel = match self.restricted.len() {
            1 => say!(
                words,
                "They cannot both have {x}, so one has {z}. No cell that sees every {any} of both \
                 sets can take that digit.",
                "两组不能都填 {x}，必有一组填 {z}，看到两组中该数全部位置的格不能填它。"
            ),
            _ => say!(
                words,
                "They cannot both have either of {x}, so each has one of those and all its other \
                 digits.",
                "{x} 都只能填在其中一组，两组必各占一个，并用尽各自的其余数字。"
            ),
        };
        say!(
            words,
            "Two sets have one digit to spare each: {first}; {second}. {sequel}",
            "两组格各多一个候选数：{first}；{second}。{sequel}"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let [first, second] = self.sets;
        grounds.add_subset(first.house, first.cells);
        grounds.add_subset(second.house, second.cells);
        grounds.pattern = step.position.select(first.cells | second.cells, DigitSet::ALL);
        grounds.apart = Some((MarkKind::OTHER_SIDE, second.cells));
    }
}
