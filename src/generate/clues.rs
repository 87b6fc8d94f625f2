//! What the clues of a puzzle rule out without a search.

use super::fill::HOUSES;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, House};

/// The clues of a puzzle, indexed so that singles are seen without a loop.
#[derive(Clone)]
pub struct IndexedClues {
    cells: CellSet,
    /// The digits of each house.
    used: [DigitSet; 27],
    /// For each digit, the cells of the rows, of the columns and of the boxes that hold it.
    covered: [[CellSet; 3]; 9],
}

impl IndexedClues {
    const NONE: Self = Self {
        cells: CellSet::EMPTY,
        used: [DigitSet::EMPTY; 27],
        covered: [[CellSet::EMPTY; 3]; 9],
    };
    const FULL: Self =
        Self { cells: CellSet::ALL, used: [DigitSet::ALL; 27], covered: [[CellSet::ALL; 3]; 9] };

    /// The clues of a grid that obeys the rules.
    pub fn of(grid: &Grid) -> Self {
        if grid.clue_count() == 81 {
            return Self::FULL;
        }
        let mut clues = Self::NONE;
        grid.clues().for_each(|(cell, digit)| clues.toggle(cell, digit));
        clues
    }

    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// Takes a clue away, or adds one that fits.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, digit: Digit) {
        self.cells ^= cell.into();
        for (covered, house) in self.covered[digit.index()].iter_mut().zip(HOUSES[cell.index()]) {
            self.used[house] ^= digit.into();
            *covered ^= House::from_index(house).cells();
        }
    }

    /// The digits that no clue rules out of a blank cell.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let [row, column, block] = HOUSES[cell.index()];
        !(self.used[row] | self.used[column] | self.used[block])
    }

    /// Whether `digit`, which fits the blank `cell`, is a naked or a hidden single there.
    #[inline]
    pub fn forces(&self, cell: Cell, digit: Digit) -> bool {
        let [rows, columns, boxes] = self.covered[digit.index()];
        let elsewhere = !(self.cells | rows | columns | boxes).with(cell);
        let is_hidden = |house| (elsewhere & House::from_index(house).cells()).is_empty();
        let [row, column, block] = HOUSES[cell.index()].map(is_hidden);
        row | column | block | (self.candidates(cell) == digit.into())
    }
}
