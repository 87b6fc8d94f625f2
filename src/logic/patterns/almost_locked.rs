//! ALS-XZ. An almost locked set is N cells of a house with N + 1 candidates, so it lacks just one.
//! If every X of one set sees every X of another, one of them lacks X and holds all its other
//! digits. A digit Z that they share then goes from the cells that see every Z of both.
//!
//! With two such digits X, each set holds one of them, and all its other digits.

use super::geometry::{SEARCH_ORDER, common_peers, houses, shared_houses, subsets};
use super::smallest;
use crate::grid::{Digit, DigitSet};
use crate::logic::{CandidateSet, Deduction, Flow, Position, Reason, Subset, Technique, Visit};

pub fn find(position: &Position, visit: Visit) -> Flow {
    let (sets, mut found) = (almost_locked_sets(position), Vec::new());
    for (place, first) in sets.iter().enumerate() {
        found.extend(sets[place + 1..].iter().filter_map(|second| join(position, first, second)));
    }
    smallest::report(found, visit)
}

struct AlmostLocked {
    subset: Subset,
    /// For each digit, the cells that see all its places in the set.
    watchers: CandidateSet,
}

fn almost_locked_sets(position: &Position) -> Vec<AlmostLocked> {
    let mut sets = Vec::new();
    for house in houses(&SEARCH_ORDER) {
        for cells in subsets(house.cells() & position.open()) {
            let digits = position.digits_in(cells);
            if digits.len() == cells.len() + 1 && shared_houses(cells).next() == Some(house) {
                let mut watchers = CandidateSet::EMPTY;
                for digit in digits {
                    watchers[digit] = common_peers(position.places(digit) & cells);
                }
                sets.push(AlmostLocked { subset: Subset { house, cells, digits }, watchers });
            }
        }
    }
    sets
}

/// What follows from two sets, and from how many cells.
fn join(position: &Position, a: &AlmostLocked, b: &AlmostLocked) -> Option<(usize, Deduction)> {
    let shared = a.subset.digits & b.subset.digits;
    if shared.len() < 2 || !(a.subset.cells & b.subset.cells).is_empty() {
        return None;
    }
    let is_restricted =
        |&digit: &Digit| (position.places(digit) & b.subset.cells).is_subset(a.watchers[digit]);
    let restricted: DigitSet = shared.iter().filter(is_restricted).collect();
    let (in_either, in_each) = match restricted.len() {
        1 => (shared - restricted, DigitSet::EMPTY),
        2 => (restricted, !restricted),
        _ => return None,
    };
    let (cells, mut eliminations) = (a.subset.cells | b.subset.cells, CandidateSet::EMPTY);
    for digit in in_either | in_each {
        let (first, second) = (a.watchers[digit], b.watchers[digit]);
        let watchers = if in_each.contains(digit) { first | second } else { first & second };
        eliminations[digit] = (position.places(digit) & watchers) - cells;
    }
    let reason = Reason::AlmostLocked { sets: [a.subset, b.subset], restricted };
    // Within one house the two would be a plain naked subset.
    (!eliminations.is_empty() && shared_houses(cells).next().is_none())
        .then(|| (cells.len(), Deduction::eliminating(Technique::AlsXz, reason, eliminations)))
}
