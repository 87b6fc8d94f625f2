//! XY-Chain: cells with two candidates, each of which sees the next. If the first is not Z it
//! takes its other digit, which forces the next cell, and so on until the last is Z. So one end
//! is Z, which goes from the cells that see both.

use super::alternating;
use crate::grid::{CellSet, DigitSet};
use crate::logic::{Candidate, CandidateSet, Flow, Position, Query};

/// Reports the shortest chain for each elimination, shortest first.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let bivalue = position.cells_with::<2>();
    let mut links: Vec<ChainEnd> = (position.select(bivalue, DigitSet::ALL).iter())
        .enumerate()
        .map(|(root, off)| ChainEnd::new(position, off, root, None, CellSet::EMPTY))
        .collect();
    let mut reached = vec![CandidateSet::EMPTY; links.len()];
    let mut eliminated = CandidateSet::EMPTY;

    // One breadth-first search from every start at once meets the chains in order of length.
    let mut next = 0;
    while let Some(&link) = links.get(next) {
        let start = links[link.root].off;
        let victims = position.places(start.digit) & start.cell.peers() & link.on.cell.peers();
        if link.on.digit == start.digit && !victims.is_subset(eliminated[start.digit]) {
            eliminated[start.digit] |= victims;
            alternating::report(position, &trace(&links, next), query)?;
        }
        let digit = link.on.digit;
        let forced = bivalue & position.places(digit) & link.on.cell.peers();
        for cell in forced - link.cells - reached[link.root][digit] {
            let off = Candidate { cell, digit };
            reached[link.root].insert(off);
            links.push(ChainEnd::new(position, off, link.root, Some(next), link.cells));
        }
        next += 1;
    }
    Flow::Continue(())
}

/// The last cell of a chain, which loses one candidate and so takes the other.
#[derive(Clone, Copy)]
struct ChainEnd {
    off: Candidate,
    on: Candidate,
    root: usize,
    previous: Option<usize>,
    /// All the cells of the chain. Never returning to one loses no shortest chain, since the
    /// stretch between two visits would itself be a chain with an elimination.
    cells: CellSet,
}

impl ChainEnd {
    fn new(
        position: &Position,
        off: Candidate,
        root: usize,
        previous: Option<usize>,
        before: CellSet,
    ) -> Self {
        let other = position.candidates(off.cell).without(off.digit);
        let on = Candidate::new(off.cell, other.single().expect("the cell has two candidates"));
        Self { off, on, root, previous, cells: before.with(off.cell) }
    }
}

fn trace(links: &[ChainEnd], last: usize) -> Vec<Candidate> {
    let backwards = std::iter::successors(Some(links[last]), |link| Some(links[link.previous?]));
    let mut chain: Vec<_> = backwards.flat_map(|link| [link.on, link.off]).collect();
    chain.reverse();
    chain
}
