//! Singles: a cell with one digit left, or a digit with one cell left.

use super::geometry::{SEARCH_ORDER, houses, seen_by, subsets};
use crate::grid::{CellSet, Digit, DigitSet, House, HouseKind};
use crate::logic::{Candidate, Explainable, Flow, Grounds, Position, Query, Step, Words, say};

pub fn last_cells(position: &Position, query: &mut Query) -> Flow {
    for house in houses(&SEARCH_ORDER) {
        if let Some(cell) = (position.open() & house.cells()).single()
            && let Some(digit) = position.candidates(cell).single()
        {
            query.place(Single::LastCell(house), Candidate { cell, digit })?;
        }
    }
    Flow::Continue(())
}

pub fn naked(position: &Position, query: &mut Query) -> Flow {
    for cell in position.cells_with::<1>() {
        for digit in position.candidates(cell) {
            query.place(Single::Naked, Candidate { cell, digit })?;
        }
    }
    Flow::Continue(())
}

pub fn hidden(position: &Position, query: &mut Query) -> Flow {
    for house in houses(&SEARCH_ORDER) {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digits in (0..9).map(|place| position.candidates(house.cell(place))) {
            twice |= once & digits;
            once |= digits;
        }
        for digit in once - twice {
            for cell in position.places_in(house, digit) {
                query.place(Single::Hidden(house), Candidate { cell, digit })?;
            }
        }
    }
    Flow::Continue(())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Single {
    /// The cell is the only open one of the house.
    LastCell(House),
    /// The cell has one candidate.
    Naked,
    /// The digit has one place in the house.
    Hidden(House),
}

impl Explainable for Single {
    fn title(&self, name: &'static str, words: Words) -> String {
        match self {
            Self::Hidden(house) if house.kind() == HouseKind::Box => words.pick(name, "宫排除"),
            Self::Hidden(_) => words.pick(name, "行列排除"),
            Self::LastCell(_) | Self::Naked => name,
        }
        .to_owned()
    }

    fn why(&self, step: &Step, words: Words) -> String {
        let single @ Candidate { cell, digit } = placement(step);
        match *self {
            Self::LastCell(house) => {
                let house = words.house(house);
                say!(words, "Only one cell of {house} is still empty.", "{house}只剩一个空格。")
            }
            Self::Naked => say!(
                words,
                "Every digit but {digit} is ruled out of {cell}.",
                "{cell} 只剩下候选数 {digit}。"
            ),
            Self::Hidden(house) => {
                let blockers = Blockers::of(&step.position, house, single).text(digit, words);
                let house = words.house(house);
                say!(
                    words,
                    "In {house}, {digit} has only one place left.",
                    "{house}的 {digit} 只剩一个位置可填。"
                ) + &blockers
            }
        }
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Candidate { cell, digit } = placement(step);
        grounds.pattern[digit] = cell.into();
        match *self {
            Self::LastCell(house) => grounds.add_houses([house]),
            Self::Naked => {
                cell.houses().into_iter().for_each(|it| grounds.add_subset(it, cell.into()))
            }
            Self::Hidden(house) => grounds.add_places(house, digit),
        }
        if let Self::LastCell(house) | Self::Hidden(house) = *self {
            grounds.shaded = house.cells();
        }
    }
}

fn placement(step: &Step) -> Candidate {
    step.deduction.placement.expect("a single places a digit")
}

/// The placed digits that make a hidden single, by keeping it out of the other cells of its house.
#[derive(Clone, Copy)]
pub struct Blockers {
    /// Few filled cells that together see every cell of `blocked`.
    pub holders: CellSet,
    /// The house's other open cells that see the digit.
    pub blocked: CellSet,
    /// The rest of them, which have lost the candidate to an earlier step.
    struck: CellSet,
}

impl Blockers {
    pub fn of(position: &Position, house: House, single: Candidate) -> Self {
        let others = (house.cells() & position.open()).without(single.cell);
        let seen = |holders: CellSet| seen_by(holders) & others;
        let all = position.holders(single.digit);
        let blocked = seen(all);
        let fewest = subsets(all).filter(|&some| seen(some) == blocked).min_by_key(|it| it.len());
        let holders = fewest.filter(|_| !blocked.is_empty()).unwrap_or_default();
        Self { holders, blocked, struck: others - blocked }
    }

    fn text(self, digit: Digit, words: Words) -> String {
        let cells = words.and(self.struck);
        let struck = match self.struck.len() {
            0 => String::new(),
            _ => say!(
                words,
                " It has been removed from {cells}.",
                "{cells} 的候选数 {digit} 已删去。"
            ),
        };
        let cells = words.and(self.holders);
        struck
            + &match self.holders.len() {
                0 => String::new(),
                1 => say!(
                    words,
                    " The {digit} in {cells} rules out the other cells.",
                    "其余空格被 {cells} 的 {digit} 排除。"
                ),
                _ => say!(
                    words,
                    " The {digit}s in {cells} rule out the other cells.",
                    "其余空格被 {cells} 的 {digit} 排除。"
                ),
            }
    }
}
