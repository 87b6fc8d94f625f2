//! Simple colouring: the conjugate pairs of a digit join cells into two sides, of which it fills
//! exactly one. A side with two cells in a house is the wrong one; otherwise the digit goes from
//! the cells that see both sides.

use super::conjugate;
use super::geometry::{SEARCH_ORDER, seen_by};
use crate::grid::{Cell, CellSet, Digit};
use crate::logic::{CandidateSet, Deduction, Flow, Position, Reason, Technique, Visit};

pub fn find(position: &Position, visit: Visit) -> Flow {
    for digit in Digit::all() {
        let pairs = conjugate::pairs(position, digit, &SEARCH_ORDER);
        let pairs: Vec<_> = pairs.flat_map(conjugate::both_ways).collect();
        let mut uncoloured: CellSet = pairs.iter().map(|pair| pair[0]).collect();
        while let Some(start) = uncoloured.first() {
            let [first, second] = colour(start, &pairs);
            uncoloured -= first | second;
            let (sides, clash) = match (clash(first), clash(second)) {
                (None, clash @ Some(_)) => ([second, first], clash),
                (clash, _) => ([first, second], clash),
            };
            let trapped =
                (position.places(digit) & seen_by(first) & seen_by(second)) - first - second;
            let victims = CandidateSet::of(digit, if clash.is_some() { sides[0] } else { trapped });
            let reason = Reason::Colouring { digit, sides, clash };
            Deduction::eliminating(Technique::SimpleColouring, reason, victims).report(visit)?;
        }
    }
    Flow::Continue(())
}

/// The side of `start`, and the other one.
fn colour(start: Cell, pairs: &[[Cell; 2]]) -> [CellSet; 2] {
    let partners = |side: CellSet| -> CellSet {
        pairs.iter().filter(|pair| side.contains(pair[0])).map(|pair| pair[1]).collect()
    };
    let mut side = CellSet::from(start);
    loop {
        let other = partners(side);
        match partners(other) {
            grown if grown == side => return [side, other],
            grown => side = grown,
        }
    }
}

fn clash(side: CellSet) -> Option<[Cell; 2]> {
    side.iter().find_map(|cell| Some([cell, (cell.peers() & side).first()?]))
}
