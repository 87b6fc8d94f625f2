//! W-Wing: two cells hold the same two candidates, X and Z. If both took X, some house would have
//! no place left for it; so one of them takes Z.

use super::geometry::SEARCH_ORDER;
use super::{alternating, conjugate};
use crate::grid::{Cell, Digit};
use crate::logic::{Candidate, Flow, Position, Query};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    let mut bivalue = position.cells_with::<2>().iter();
    while let Some(first) = bivalue.next() {
        let digits = position.candidates(first);
        // Twins that see each other are a naked pair.
        let is_twin =
            |&cell: &Cell| position.candidates(cell) == digits && !first.peers().contains(cell);
        for second in bivalue.clone().filter(is_twin) {
            for x in digits {
                if let Some(chain) = bridge(position, [first, second], x) {
                    alternating::report(position, &chain, query)?;
                }
            }
        }
    }
    Flow::Continue(())
}

/// The chain from one twin to the other through a conjugate pair of `x`.
fn bridge(position: &Position, [first, second]: [Cell; 2], x: Digit) -> Option<[Candidate; 6]> {
    let z = position.candidates(first).without(x).single()?;
    let [near, far] =
        conjugate::pairs(position, x, &SEARCH_ORDER)
            .flat_map(conjugate::both_ways)
            .find(|&[near, far]| first.peers().contains(near) && second.peers().contains(far))?;
    let chain = [(first, z), (first, x), (near, x), (far, x), (second, x), (second, z)];
    Some(chain.map(|(cell, digit)| Candidate { cell, digit }))
}
