//! A board of pencil marks.

use std::fmt;
use std::mem::replace;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::digits::cell_value;
use super::{Cell, Digit, DigitSet, Grid, ParseGridError};

/// The digits that each cell may still take. A cell with one candidate is a given.
///
/// It parses from and displays as 729 characters: nine a cell, each its digit or `.`.
///
/// ```
/// use ninefold::{Candidates, Cell, Digit};
///
/// let mut marks = Candidates::ALL;
/// let corner = Cell::at(0, 0).unwrap();
/// marks[corner] = marks[corner].without(Digit::new(2).unwrap());
/// assert!(marks.to_string().starts_with("1.3456789123456789"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Candidates([DigitSet; 81]);

impl Candidates {
    /// Every digit in every cell.
    pub const ALL: Self = Self([DigitSet::ALL; 81]);

    /// The cells that have exactly one candidate, as a grid.
    pub fn givens(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in Cell::all() {
            grid.set(cell, self[cell].single());
        }
        grid
    }

    /// Makes each given the only candidate of its cell, and tells whether all were candidates
    /// before.
    pub(crate) fn keep_givens(&mut self, givens: &Grid) -> bool {
        givens.clues().all(|(cell, digit)| replace(&mut self[cell], digit.into()).contains(digit))
    }

    /// The 729 characters.
    pub fn to_ascii(&self) -> [u8; 729] {
        let mut text = [b'.'; 729];
        for cell in Cell::all() {
            for digit in self[cell] {
                text[9 * cell.index() + digit.index()] = b'0' + digit.get();
            }
        }
        text
    }
}

/// A clue becomes its cell's only candidate, and a blank gets all nine. Nothing is eliminated.
impl From<&Grid> for Candidates {
    fn from(grid: &Grid) -> Self {
        Self(grid.values().map(|value| Digit::new(value).map_or(DigitSet::ALL, DigitSet::from)))
    }
}

impl Index<Cell> for Candidates {
    type Output = DigitSet;

    #[inline]
    fn index(&self, cell: Cell) -> &DigitSet {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Candidates {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut DigitSet {
        &mut self.0[cell.index()]
    }
}

/// Takes 729 characters, each a blank or the digit of its place, and ignores white space.
impl FromStr for Candidates {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let places = Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)));
        let mut marks = Self([DigitSet::EMPTY; 81]);
        for ((cell, digit), symbol) in places.zip(symbols.clone()) {
            match cell_value(symbol) {
                Some(0) => {}
                Some(value) if value == digit.get() => marks[cell] = marks[cell].with(digit),
                _ => return Err(ParseGridError::Character { found: symbol, cell }),
            }
        }
        match symbols.count() {
            729 => Ok(marks),
            found => Err(ParseGridError::Length { found, expected: 729 }),
        }
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii()))
    }
}
