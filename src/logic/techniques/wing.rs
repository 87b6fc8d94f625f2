//! XY-Wing and XYZ-Wing: a pivot sees pincers with XZ and YZ. If it takes X or Y, a pincer
//! takes Z; so Z goes from the cells that see every Z of the three.

use super::geometry::{around, common_peers};
use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::{
    Candidate, CandidateSet, Explainable, Flow, Grounds, Link, Position, Query, Step, Technique,
    Words, say,
};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    let (is_xy, bivalue) = (query.technique == Technique::XyWing, position.cells_with::<2>());
    let pivots = if is_xy { bivalue } else { position.cells_with::<3>() };
    for pivot in pivots {
        // A pincer has all but one of the pivot's candidates.
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for places in position.candidates(pivot).iter().map(|digit| position.places(digit)) {
            twice |= once & places;
            once |= places;
        }
        let fitting = if is_xy { once - twice } else { twice };
        let mut pincers = bivalue & pivot.peers() & fitting;
        for first in around(pivot, pincers) {
            pincers = pincers.without(first);
            for second in around(pivot, pincers) {
                let [xz, yz] = [first, second].map(|cell| position.candidates(cell));
                if let Some(digit) = (xz & yz).single()
                    && position.candidates(pivot).without(digit) == xz ^ yz
                {
                    let wing = Wing { digit, pivot, pincers: [first, second] };
                    let places = position.places(digit);
                    let victims = places & common_peers(places & wing.cells());
                    query.eliminate(wing, CandidateSet::of(digit, victims))?;
                }
            }
        }
    }
    Flow::Continue(())
}

/// Whatever `pivot` takes, it or one of `pincers` is `digit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wing {
    digit: Digit,
    pivot: Cell,
    pincers: [Cell; 2],
}

impl Wing {
    fn cells(&self) -> CellSet {
        CellSet::from_iter(self.pincers).with(self.pivot)
    }
}

impl Explainable for Wing {
    fn why(&self, Step { position, .. }: &Step, words: Words) -> String {
        let Self { digit, pivot, mut pincers } = *self;
        pincers.sort_by_key(|&cell| position.candidates(cell).without(digit));
        let [x, y] = pincers.map(|cell| words.or(position.candidates(cell).without(digit)));
        let (choices, [first, second]) = (words.or(position.candidates(pivot)), pincers);
        let holders = words.or(position.places(digit) & self.cells());
        say!(
            words,
            "{pivot} is {choices}; {x} there forces {first}={digit}, and {y} forces \
             {second}={digit}. So {holders} is {digit}, and no cell that sees each of them can be.",
            "{pivot} 是 {choices}：若填 {x}，则 {first} 是 {digit}；若填 {y}，则 {second} 是 \
             {digit}。{holders} 必有一格是 {digit}，同时看到它们的格不能填 {digit}。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        grounds.add_cells(self.cells());
        self.pincers.into_iter().for_each(|pincer| grounds.add_peers([self.pivot, pincer]));
        grounds.pattern = step.position.select(self.cells(), DigitSet::ALL);
    }

    fn links(&self, position: &Position) -> Vec<Link> {
        let mut links = Vec::new();
        for pincer in self.pincers {
            for other in position.candidates(pincer).without(self.digit) {
                let off = Candidate::new(pincer, other);
                links.push(Link::weak(Candidate::new(self.pivot, other), off));
                links.push(Link::strong(off, Candidate::new(pincer, self.digit)));
            }
        }
        links
    }
}
