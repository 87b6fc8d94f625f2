//! A board of placed digits.

use std::fmt;
use std::str::FromStr;

use super::{Cell, CellSet, Digit, House};

/// 81 cells, each a digit or blank: a puzzle, a solution or anything between.
///
/// A grid need not obey the rules; [`Grid::conflict`] tells. It parses from and displays as
/// 81 characters in reading order.
///
/// ```
/// use ninefold::{Cell, Grid};
///
/// let grid: Grid = "\
///     .61.3..2.\
///     .5...81.7\
///     .....7.34\
///     ..9..6.78\
///     ..32.95..\
///     57.3..9..\
///     19.7.....\
///     8.24...6.\
///     .4..1.25."
///     .parse()?;
/// assert_eq!(grid.clue_count(), 34);
/// assert_eq!(grid.get(Cell::at(0, 1).unwrap()).unwrap().get(), 6);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Grid([u8; 81]);

/// Two equal digits in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("two {digit}s in {house} ({}, {})", cells[0], cells[1])]
#[non_exhaustive]
pub struct Conflict {
    /// The digit that is there twice.
    pub digit: Digit,
    /// The house that holds both.
    pub house: House,
    /// Where they are, in reading order.
    pub cells: [Cell; 2],
}

/// Why some text, or some numbers, are not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// There are too few cells, or too many.
    #[error("{found} cell{}, expected {expected}", if *found == 1 { "" } else { "s" })]
    #[non_exhaustive]
    Length {
        /// How many there are.
        found: usize,
        /// How many there should be.
        expected: usize,
    },
    /// A character is neither a digit nor a blank.
    #[error("unexpected {found:?} at {cell}")]
    #[non_exhaustive]
    Character {
        /// The character.
        found: char,
        /// The cell that it stands for.
        cell: Cell,
    },
    /// A number is above 9.
    #[error("{found} at {cell}, expected 0 to 9")]
    #[non_exhaustive]
    Value {
        /// The number.
        found: u8,
        /// The cell that it stands for.
        cell: Cell,
    },
}

impl Grid {
    /// The grid with every cell blank.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid with these values in reading order, 0 for a blank.
    #[inline]
    pub fn from_values(values: [u8; 81]) -> Result<Self, ParseGridError> {
        // The maximum vectorises; the search for the culprit does not.
        if values.iter().fold(0, |most, &value| most.max(value)) > 9
            && let Some((cell, found)) = Cell::all().zip(values).find(|&(_, value)| value > 9)
        {
            return Err(ParseGridError::Value { found, cell });
        }
        Ok(Self(values))
    }

    /// The values in reading order, 0 for a blank.
    #[inline]
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// For bulk writers, which must leave no value above 9.
    #[inline]
    pub(crate) const fn values_mut(&mut self) -> &mut [u8; 81] {
        &mut self.0
    }

    /// The digit in `cell`, unless it is blank.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Puts a digit in `cell`, or blanks it.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The filled cells and their digits, in reading order.
    #[inline]
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The filled cells.
    #[inline]
    pub fn filled(&self) -> CellSet {
        self.clues().map(|(cell, _)| cell).collect()
    }

    /// The number of filled cells.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.0.iter().map(|&value| value.min(1)).fold(0, u8::wrapping_add).into()
    }

    /// The first digit, in reading order, that repeats an earlier one in a house.
    pub fn conflict(&self) -> Option<Conflict> {
        let cell = self.first_repeat()?;
        let digit = self.get(cell)?;
        cell.houses().into_iter().find_map(|house| {
            let twin = house.cells().iter().find(|&it| self.get(it) == Some(digit))?;
            (twin != cell).then_some(Conflict { digit, house, cells: [twin, cell] })
        })
    }

    /// The first cell whose digit one of its houses has had before.
    fn first_repeat(&self) -> Option<Cell> {
        // The digits so far in each house. Bit 0, that of a blank, is not looked at.
        let (mut columns, mut boxes) = ([0_u16; 9], [[0_u16; 3]; 3]);
        for (row, values) in self.0.as_chunks::<9>().0.iter().enumerate() {
            let (mut in_row, boxes, mut repeats) = (0, &mut boxes[row / 3], 0_u16);
            for (column, value) in values.iter().enumerate() {
                let (bit, seen) = (1 << value, in_row | columns[column] | boxes[column / 3]);
                repeats |= u16::from(seen & bit > 1) << column;
                in_row |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            if repeats != 0 {
                return Some(Cell::from_index(9 * row + repeats.trailing_zeros() as usize));
            }
        }
        None
    }

    /// Whether this grid is full, obeys the rules and keeps every clue of `puzzle`.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        let cells = puzzle.0.iter().zip(&self.0);
        // No early exit, so that it vectorises.
        cells.fold(true, |kept, (&clue, &value)| kept & ((clue == 0) | (clue == value)))
            && self.has_every_digit_in_every_house()
    }

    fn has_every_digit_in_every_house(&self) -> bool {
        // Most wrong grids show in their sum, which takes a few vector steps.
        if self.0.iter().map(|&value| u16::from(value)).sum::<u16>() != 9 * 45 {
            return false;
        }
        let (mut columns, mut in_all) = ([0u16; 9], u16::MAX);
        for band in self.0.chunks_exact(27) {
            let mut boxes = [0; 3];
            for values in band.chunks_exact(9) {
                let mut row = 0;
                for (column, value) in values.iter().enumerate() {
                    let bit = 1 << value;
                    row |= bit;
                    columns[column] |= bit;
                    boxes[column / 3] |= bit;
                }
                in_all &= row;
            }
            in_all &= boxes[0] & boxes[1] & boxes[2];
        }
        columns.into_iter().fold(in_all, |all, column| all & column) == 0b11_1111_1110
    }

    /// The 81 characters, with `blank` in the blank cells.
    #[inline]
    pub fn to_ascii(&self, blank: u8) -> [u8; 81] {
        self.0.map(|value| if value == 0 { blank } else { b'0' + value })
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Takes 81 cells, with `.`, `0`, `_`, `-`, `*` or `x` for a blank, and ignores white space.
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let mut grid = Self::EMPTY;
        for (cell, symbol) in Cell::all().zip(symbols.clone()) {
            grid.0[cell.index()] =
                cell_value(symbol).ok_or(ParseGridError::Character { found: symbol, cell })?;
        }
        match symbols.count() {
            81 => Ok(grid),
            found => Err(ParseGridError::Length { found, expected: 81 }),
        }
    }
}

/// The value that `symbol` stands for in a cell, 0 for a blank.
pub(crate) fn cell_value(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '-' | '*' | 'x' | 'X' => Some(0),
        _ => None,
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii(b'.')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        text.parse::<Grid>().unwrap_err().to_string()
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        assert_eq!(error("5"), "1 cell, expected 81");
        assert_eq!(error(&".".repeat(80)), "80 cells, expected 81");
        assert_eq!(error(&format!("{:.<81}", "..........é")), "unexpected 'é' at r2c2");
        let mut values = [0; 81];
        values[80] = 10;
        let error = Grid::from_values(values).unwrap_err();
        assert_eq!(error.to_string(), "10 at r9c9, expected 0 to 9");
    }

    #[test]
    fn a_solution_needs_its_rows_its_columns_and_its_boxes() {
        let solves = |value: fn(u8, u8) -> u8| {
            let values = std::array::from_fn(|at| value(at as u8 / 9, at as u8 % 9) % 9 + 1);
            Grid(values).solves(&Grid::EMPTY)
        };
        assert!(solves(|row, column| row * 3 + row / 3 + column));
        assert!(!solves(|row, column| row + column));
        assert!(!solves(|row, column| row * 3 + column));
        assert!(!solves(|row, column| row + column * 3));
        assert!(!Grid::EMPTY.solves(&Grid::EMPTY));
    }

    #[test]
    fn a_conflict_names_both_cells() {
        let mut values = [0; 81];
        (values[31], values[49]) = (1, 1);
        let conflict = Grid::from_values(values).unwrap().conflict().unwrap();
        assert_eq!(conflict.to_string(), "two 1s in column 5 (r4c5, r6c5)");
    }
}
