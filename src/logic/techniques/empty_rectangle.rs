//! Empty rectangle: a digit's places in a box lie in one row and one column. A line elsewhere has
//! two places for it, one of them in that row. Either its other place takes the digit, or the box
//! must use the column; so the cell where those two meet loses it. Rows and columns may swap.

use super::conjugate;
use super::geometry::{corner, crossing, house_of, houses};
use crate::grid::{Cell, Digit, HouseKind};
use crate::logic::{
    Candidate, Explainable, Flow, Grounds, Link, Position, Query, Step, Words, say,
};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    for digit in Digit::all() {
        for block in houses(&[HouseKind::Box]) {
            let places = position.places_in(block, digit);
            for hinge in block.cells() {
                let [row, column, _] = hinge.houses().map(|house| house.cells());
                if places.is_subset(row | column)
                    && !places.is_subset(row)
                    && !places.is_subset(column)
                {
                    around(position, digit, hinge, query)?;
                }
            }
        }
    }
    Flow::Continue(())
}

fn around(position: &Position, digit: Digit, hinge: Cell, query: &mut Query) -> Flow {
    let is_outside = |cell: Cell| cell.box_index() != hinge.box_index();
    for kind in [HouseKind::Row, HouseKind::Column] {
        let arm = house_of(hinge, crossing(kind)).cells();
        for [near, far] in conjugate::pairs(position, digit, &[kind]).flat_map(conjugate::both_ways)
        {
            let victim =
                if kind == HouseKind::Row { corner(hinge, far) } else { corner(far, hinge) };
            if arm.contains(near) && is_outside(near) && is_outside(victim) {
                let eliminations = position.select(victim.into(), digit.into());
                query.eliminate(EmptyRectangle { digit, hinge, near, far }, eliminations)?;
            }
        }
    }
    Flow::Continue(())
}

/// In the box of `hinge`, `digit` lies wholly in its row and column. `near`, which is in one of
/// those, and `far` are the digit's only places in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EmptyRectangle {
    digit: Digit,
    hinge: Cell,
    near: Cell,
    far: Cell,
}

impl Explainable for EmptyRectangle {
    fn why(&self, step: &Step, words: Words) -> String {
        let Self { digit, hinge, near, far } = *self;
        let [row, column, block] = hinge.houses().map(|house| words.house(house));
        let left = if near.row() == hinge.row() { &column } else { &row };
        let pair = words.pair(&step.position, digit, [near, far]);
        say!(
            words,
            "In {block}, {digit} fits only in {row} and {column}. It also goes in {pair}. Either \
             {far} is {digit}, or {near} is and {block} has its {digit} in {left}.",
            "{block}的 {digit} 只能填在{row}或{column}，而 {digit} 必在{pair}。要么 {far} 是 \
             {digit}，要么 {near} 是 {digit}，使{block}的 {digit} 落在{left}。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Self { digit, hinge, near, far } = *self;
        let block = house_of(hinge, HouseKind::Box);
        grounds.add_places(block, digit);
        grounds.add_pair(&step.position, digit, [near, far]);
        grounds.pattern[digit] = step.position.places_in(block, digit).with(near).with(far);
        grounds.shaded = block.cells();
    }

    fn links(&self, position: &Position) -> Vec<Link> {
        let Self { digit, hinge, near, far } = *self;
        let at = |cell| Candidate { cell, digit };
        let arm = position.places_in(house_of(hinge, HouseKind::Box), digit) & near.peers();
        let weak = arm.iter().map(|cell| Link::weak(at(near), at(cell)));
        [Link::strong(at(far), at(near))].into_iter().chain(weak).collect()
    }
}
