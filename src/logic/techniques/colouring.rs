//! Simple colouring: the conjugate pairs of a digit join cells into two sides, of which it fills
//! exactly one. A side with two cells in a house is the wrong one; otherwise the digit goes from
//! the cells that see both sides.

use super::conjugate;
use super::geometry::{SEARCH_ORDER, seen_by};
use crate::grid::{Cell, CellSet, Digit};
use crate::logic::{
    Candidate, CandidateSet, Explainable, Flow, Grounds, Link, MarkKind, Position, Query, Step,
    Words, say,
};

pub fn find(position: &Position, query: &mut Query) -> Flow {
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
            query.eliminate(Colouring { digit, sides, clash }, victims)?;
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

/// `digit` fills all of one side and none of the other. Two cells of the first may `clash`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colouring {
    digit: Digit,
    sides: [CellSet; 2],
    clash: Option<[Cell; 2]>,
}

impl Explainable for Colouring {
    fn why(&self, _: &Step, words: Words) -> String {
        let (digit, [first, second]) = (self.digit, self.sides.map(|side| words.and(side)));
        let sequel = match self.clash {
            Some([a, b]) => say!(
                words,
                "The first is impossible, as {a} sees {b}.",
                "{a} 和 {b} 不能同时是 {digit}，前一组不成立。"
            ),
            None => say!(
                words,
                "No cell that sees both sides can be {digit}.",
                "同时看到两组的格不能填 {digit}。"
            ),
        };
        say!(
            words,
            "Following the houses with two places for {digit}, it goes either in {first}, or in \
             {second}. {sequel}",
            "沿 {digit} 的强链染色：{digit} 要么填在 {first}，要么填在 {second}。{sequel}"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Self { digit, sides: [first, second], .. } = *self;
        let pairs = conjugate::pairs(&step.position, digit, &SEARCH_ORDER);
        let coloured = pairs.filter(|pair| (first | second).contains(pair[0]));
        coloured.for_each(|pair| grounds.add_pair(&step.position, digit, pair));
        grounds.pattern[digit] = first | second;
        grounds.apart = Some((MarkKind::OTHER_SIDE, second));
    }

    fn links(&self, position: &Position) -> Vec<Link> {
        let pairs = conjugate::pairs(position, self.digit, &SEARCH_ORDER);
        let mut pairs: Vec<_> = pairs.flat_map(conjugate::both_ways).collect();
        pairs.retain(|pair| self.sides[0].contains(pair[0]));
        pairs.sort_unstable();
        pairs.dedup();
        let at = |cell| Candidate::new(cell, self.digit);
        pairs.into_iter().map(|[from, to]| Link::strong(at(from), at(to))).collect()
    }
}
