//! The digits on a board of any size.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::cells::{Cells, Symbol};
use super::error::{Defect, VariantError, Word};
use super::spot::{Spot, side_of};
use super::symbols::{STRAY, Symbols};
use crate::grid::Grid;

/// Digits and blanks on a board from 4x4 to 25x25, and the symbols that they are written in.
///
/// It parses from a run of symbols, from rows, and from separate numbers. It displays on one line.
///
/// ```
/// use ninefold::Board;
///
/// let board: Board = "1 0 0 4\n0 4 0 0\n0 0 2 0\n3 0 0 1".parse()?;
/// assert_eq!((board.size(), board.clue_count()), (4, 6));
/// assert_eq!(board.to_string(), "1..4.4....2.3..1");
/// # Ok::<(), ninefold::VariantError>(())
/// ```
#[derive(Clone, Eq)]
pub struct Board {
    pub(super) values: Vec<u8>,
    pub(super) size: u8,
    pub(super) symbols: Symbols,
}

/// The symbols of digits beyond the size make no difference.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values && self.symbols.agree(other.symbols, self.size())
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

impl Board {
    /// The board with these values in reading order, of which 0 is a blank.
    pub fn from_values(values: impl Into<Vec<u8>>) -> Result<Self, VariantError> {
        let values = values.into();
        let size = side_of(values.len()).ok_or(Defect::NotSquare(values.len()))?;
        match values.iter().position(|&value| usize::from(value) > size) {
            Some(cell) => Err(beyond(&values[cell].to_string(), cell, size).into()),
            None => Ok(Self { values, size: size as u8, symbols: Symbols::default() }),
        }
    }

    /// Reads a board that is written in these symbols. Parsing would detect them instead.
    pub fn with_symbols(text: &str, symbols: Symbols) -> Result<Self, VariantError> {
        Self::parse(text, Some(symbols))
    }

    fn parse(text: &str, symbols: Option<Symbols>) -> Result<Self, VariantError> {
        let cells = Cells::of(text, |count| side_of(count).is_some());
        let size = side_of(cells.len()).ok_or(Defect::NotSquare(cells.len()))?;
        Ok(Self::read(&cells, size, symbols)?)
    }

    /// The board of this size that `cells` spell.
    pub(crate) fn read(
        Cells(cells): &Cells,
        size: usize,
        symbols: Option<Symbols>,
    ) -> Result<Self, Defect> {
        if cells.len() != size * size {
            return Err(Defect::Length { found: cells.len(), expected: size * size });
        }
        let symbols = match symbols {
            Some(symbols) if symbols.len() < size => return Err(Defect::FewSymbols(size)),
            Some(symbols) => symbols,
            None => Symbols::of(cells, size)?.unwrap_or_default(),
        };
        let table = symbols.values(size);
        let values: Vec<_> = cells.iter().map(|&byte| table[usize::from(byte)]).collect();
        let Some(cell) = memchr::memchr(STRAY, &values) else {
            return Ok(Self { values, size: size as u8, symbols });
        };
        Err(match cells[cell] {
            byte if symbols.continues_with(byte) => beyond(&Symbol(byte).to_string(), cell, size),
            byte => Defect::Symbol { found: byte.into(), spot: Spot::of(cell, size) },
        })
    }

    /// The same digits, to be written in other symbols.
    pub(crate) fn in_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Its digits, if it is 9x9.
    pub(crate) fn to_grid(&self) -> Option<Grid> {
        Grid::from_values(self.values[..].try_into().ok()?).ok()
    }

    pub(crate) fn empty(size: usize) -> Self {
        Self { values: vec![0; size * size], size: size as u8, symbols: Symbols::default() }
    }

    /// How many cells a side has.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The cells in reading order: 0 for a blank, and the digits from 1.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// How many cells are not blank.
    pub fn clue_count(&self) -> usize {
        self.values.iter().map(|&value| u16::from(value != 0)).sum::<u16>().into()
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.values.contains(&0)
    }

    /// How many digits repeat an earlier one in their row or their column.
    pub(crate) fn repeats_in_lines(&self) -> usize {
        let (mut columns, mut repeats) = ([0_u32; 25], 0);
        for values in self.values.chunks(self.size()) {
            let mut row = 0;
            for (column, value) in columns.iter_mut().zip(values) {
                repeats += usize::from((row | *column) & 1 << value > 1);
                (row, *column) = (row | 1 << value, *column | 1 << value);
            }
        }
        repeats
    }

    pub(crate) fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// Whether its text alone leads a reader to its symbols.
    pub(crate) fn shows_its_symbols(&self) -> bool {
        if self.size <= 9 && self.symbols.are_classic() {
            return true;
        }
        let (size, table) = (self.size(), self.symbols.by_value(self.size(), b'.'));
        let cells = Vec::from_iter(self.values.iter().map(|&value| table[usize::from(value % 32)]));
        let shown = Symbols::of(&cells, size).map(Option::unwrap_or_default);
        shown.is_ok_and(|it| {
            it.are_listed_alike(self.symbols, size)
                && (size > 9 || it.are_classic() || self.symbols.contains(b'A', size))
        })
    }

    /// How this board writes a value.
    pub(crate) fn symbol(&self, value: u8, blank: u8) -> impl fmt::Display + use<> {
        Symbol(self.symbols.by_value(self.size(), blank)[usize::from(value)])
    }

    /// Shows `take` the board on one line, in ASCII that no format needs to quote.
    pub(crate) fn spell<T>(&self, blank: u8, take: impl FnOnce(&[u8]) -> T) -> T {
        let table = self.symbols.by_value(self.size(), blank);
        let bytes = self.values.iter().map(|&value| table[usize::from(value % 32)]);
        if self.symbols.are_numbers() {
            return take(Cells(bytes.collect()).to_words().as_bytes());
        }
        let mut text = [0; 625];
        text.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
        take(&text[..self.values.len()])
    }
}

fn beyond(found: &str, cell: usize, size: usize) -> Defect {
    Defect::Beyond { found: Word::new(found), spot: Spot::of(cell, size), size: size as u8 }
}

impl From<&Grid> for Board {
    fn from(grid: &Grid) -> Self {
        Self { values: grid.values().to_vec(), size: 9, symbols: Symbols::default() }
    }
}

impl FromStr for Board {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(b'.', |text| f.pad(&String::from_utf8_lossy(text)))
    }
}

crate::grid::debug_as_display!(Board);
