//! Hidden rectangle: one corner of a rectangle in two boxes holds only A and B, and in the row
//! and the column of the opposite corner, A fits only in the rectangle. B in that corner would
//! fill all four with A and B, which could then be swapped.

use super::geometry::{house_of, houses_meeting, rectangle};
use crate::grid::{Cell, Digit, HouseKind};
use crate::logic::{Explainable, Flow, Grounds, Position, Query, Step, Words, say};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    for pivot in position.cells_with::<2>() {
        let digits = position.candidates(pivot);
        let lawful = digits
            .iter()
            .fold(position.open(), |cells, digit| cells & position.lawful_places(digit));
        for opposite in lawful {
            let cells = rectangle(pivot, opposite);
            if cells.len() < 4
                || !cells.is_subset(lawful)
                || houses_meeting(HouseKind::Box, cells).count() != 2
            {
                continue;
            }
            let [row, column, _] = opposite.houses().map(|house| house.cells());
            for locked in digits {
                if (position.places(locked) & (row | column)).is_subset(cells) {
                    let eliminations = position.select(opposite.into(), digits.without(locked));
                    query.eliminate(HiddenRectangle { pivot, opposite, locked }, eliminations)?;
                }
            }
        }
    }
    Flow::Continue(())
}

/// `pivot` holds only `locked` and one more digit. In the row and the column of `opposite`,
/// `locked` fits only in the rectangle of the two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HiddenRectangle {
    pivot: Cell,
    opposite: Cell,
    locked: Digit,
}

impl Explainable for HiddenRectangle {
    fn why(&self, step: &Step, words: Words) -> String {
        let Self { pivot, opposite, locked } = *self;
        let digits = step.position.candidates(pivot);
        let (other, digits) = (words.or(digits.without(locked)), words.and(digits));
        let [row, column, _] = opposite.houses().map(|house| words.house(house));
        let cells = words.and(rectangle(pivot, opposite));
        say!(
            words,
            "{pivot} holds only {digits}, and in {row} and {column}, {locked} fits only in the \
             rectangle of {cells}. With {other} in {opposite}, all four would hold {digits}, and \
             swapping those would give a second solution.",
            "{pivot} 只有候选数 {digits}，{row}和{column}的 {locked} 只能填在矩形 {cells} 中。\
             若 {opposite} 填 {other}，四格就只有 {digits}，两数互换会得到第二个解。"
        )
    }

    fn grounds(&self, Step { position, .. }: &Step, grounds: &mut Grounds) {
        let Self { pivot, opposite, locked } = *self;
        grounds.add_subset(house_of(pivot, HouseKind::Box), pivot.into());
        for &line in &opposite.houses()[..2] {
            grounds.add_places(line, locked);
            grounds.shaded |= line.cells();
        }
        grounds.pattern = position.select(rectangle(pivot, opposite), position.candidates(pivot));
    }
}
