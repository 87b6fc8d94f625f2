//! Pencil marks, and singles on one board at a time.

use super::lanes::Lanes;
use crate::grid::{Candidates, Cell, CellSet, Digit, DigitSet, House};

/// A digit in a cell.
pub type CellDigit = (Cell, Digit);

#[derive(Clone, Copy, Debug)]
pub struct TrialBoard {
    /// A filled cell has its digit alone, and no peer has that.
    marks: Candidates,
    open: CellSet,
}

impl TrialBoard {
    /// The marks once their singles are placed, unless that ends in a contradiction.
    pub fn new(marks: Candidates) -> Option<Self> {
        Self { marks, open: CellSet::ALL }.settled()
    }

    pub fn open(&self) -> CellSet {
        self.open
    }

    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    pub fn marks(&self) -> &Candidates {
        &self.marks
    }

    /// The candidates of the open cells, in reading order.
    #[inline]
    pub fn choices(&self) -> impl Iterator<Item = CellDigit> {
        self.open.iter().flat_map(|cell| self.marks[cell].iter().map(move |digit| (cell, digit)))
    }

    /// Whether `choice` is one of them.
    pub fn is_open_to(&self, (cell, digit): CellDigit) -> bool {
        self.open.contains(cell) && self.marks[cell].contains(digit)
    }

    /// Gives `lanes` the groups of the candidates, numbered in that order. Returns their number.
    pub fn load_into(&self, lanes: &mut Lanes) -> usize {
        let (mut groups, mut count) = ([(0_u8, [0_u16; 9]); 81 + 27 * 9], 0);
        for cell in self.open {
            for digit in self.marks[cell] {
                let [row, column, block] =
                    cell.houses().map(|it| 81 + 9 * it.index() + digit.index());
                for group in [cell.index(), row, column, block] {
                    let (size, members) = &mut groups[group];
                    members[usize::from(*size)] = count;
                    *size += 1;
                }
                count += 1;
            }
        }
        lanes.load(groups.iter().map(|(size, members)| (usize::from(*size), members)));
        count.into()
    }

    /// Whether `other` has every mark that this has.
    pub fn is_within(&self, other: &Self) -> bool {
        let extra = |cell| self.marks[cell] - other.marks[cell];
        Cell::all().fold(DigitSet::EMPTY, |all, cell| all | extra(cell)).is_empty()
    }

    /// The board after `choice` and the singles that follow, unless they end in a contradiction.
    pub fn with(mut self, choice: CellDigit) -> Option<Self> {
        self.place(choice);
        self.settled()
    }

    /// The same after taking some candidates away.
    pub fn without(mut self, choices: impl IntoIterator<Item = CellDigit>) -> Option<Self> {
        choices.into_iter().for_each(|(cell, digit)| self.marks[cell] -= digit.into());
        self.settled()
    }

    fn place(&mut self, (cell, digit): CellDigit) {
        self.open -= cell.into();
        self.marks[cell] = digit.into();
        for peer in cell.peers() & self.open {
            self.marks[peer] -= digit.into();
        }
    }

    fn settled(mut self) -> Option<Self> {
        loop {
            let before = self.open;
            for cell in self.open {
                let digit = self.marks[cell].first()?;
                if self.marks[cell] == digit.into() {
                    self.place((cell, digit));
                }
            }
            if self.open == before {
                House::all().try_for_each(|house| self.place_hidden(house))?;
            }
            if self.open == before || self.is_solved() {
                return Some(self);
            }
        }
    }

    /// Places the hidden singles of `house`. It fails if a digit has no place there.
    #[inline]
    fn place_hidden(&mut self, house: House) -> Option<()> {
        let [mut once, mut twice, mut unplaced] = [DigitSet::EMPTY; 3];
        for marks in (0..9).map(|place| self.marks[house.cell(place)]) {
            twice |= once & marks;
            once |= marks;
            unplaced |= if marks.single().is_some() { DigitSet::EMPTY } else { marks };
        }
        for digit in unplaced - twice {
            let mut cells = (house.cells() & self.open).iter();
            self.place((cells.find(|&cell| self.marks[cell].contains(digit))?, digit));
        }
        (once == DigitSet::ALL).then_some(())
    }
}
