//! A column of puzzles, solutions or predictions, read in place.

use std::borrow::Cow;
use std::ops::Range;

use ninefold::Grid;
use ninefold::internal::input::{self, spell_cells, spell_numbers};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub struct PyColumn<'py> {
    pieces: Vec<Piece<'py>>,
    pub rows: usize,
}

/// Consecutive rows of a column, in contiguous arrays.
#[derive(FromPyObject)]
enum Piece<'py> {
    /// Strings as Arrow keeps them: one more offset than rows, and the bytes that they divide.
    Text(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, u8>),
    /// Numbers, with how many make a board and how many a cell. The second array is empty, unless
    /// a byte could not hold some number: then it has them all as they were.
    Numbers(PyReadonlyArray1<'py, u8>, PyReadonlyArray1<'py, f64>, usize, usize),
}

/// The pieces of a column, which any thread can read.
pub struct BoardColumn<'a> {
    /// Each with the number of its first row.
    pieces: Vec<(usize, Slices<'a>)>,
    pub rows: usize,
}

#[derive(Clone, Copy)]
enum Slices<'a> {
    Text(&'a [i64], &'a [u8]),
    Numbers { bytes: &'a [u8], exact: &'a [f64], width: usize, choices: usize },
}

/// One row of a column.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Text(&'a [u8]),
    Numbers { bytes: &'a [u8], exact: Option<&'a [f64]>, choices: usize },
}

impl<'a> BoardColumn<'a> {
    /// A column that was not given has no rows.
    pub fn new(column: Option<&'a PyColumn>) -> PyResult<Self> {
        let (mut pieces, mut rows) = (Vec::new(), 0);
        for piece in column.iter().flat_map(|it| &it.pieces) {
            let (slices, length) = match *piece {
                Piece::Text(ref offsets, ref bytes) => {
                    let offsets = offsets.as_slice()?;
                    (Slices::Text(offsets, bytes.as_slice()?), offsets.len().saturating_sub(1))
                }
                Piece::Numbers(ref bytes, ref exact, width, choices) => {
                    let (bytes, exact) = (bytes.as_slice()?, exact.as_slice()?);
                    (Slices::Numbers { bytes, exact, width, choices }, bytes.len() / width)
                }
            };
            pieces.push((rows, slices));
            rows += length;
        }
        Ok(Self { pieces, rows })
    }

    /// These `rows`, as far as the column has them.
    #[inline]
    pub fn get(&self, rows: Range<usize>) -> impl Iterator<Item = Item<'a>> {
        let mut at =
            self.pieces.partition_point(|&(first, _)| first <= rows.start).saturating_sub(1);
        (rows.start..rows.end.min(self.rows)).map(move |row| {
            while self.pieces.get(at + 1).is_some_and(|&(first, _)| first <= row) {
                at += 1;
            }
            let (slices, row) = (self.pieces[at].1, row - self.pieces[at].0);
            match slices {
                Slices::Text(offsets, bytes) => {
                    let range = offsets[row] as usize..offsets[row + 1] as usize;
                    Item::Text(bytes.get(range).unwrap_or_default())
                }
                Slices::Numbers { bytes, exact, width, choices } => {
                    let range = row * width..(row + 1) * width;
                    Item::Numbers { bytes: &bytes[range.clone()], exact: exact.get(range), choices }
                }
            }
        })
    }
}

impl<'a> Item<'a> {
    /// The grid that it is, if that is 81 numbers from 0 to 9.
    #[inline]
    pub fn grid(self) -> Option<Grid> {
        let Self::Numbers { bytes, choices: 1, .. } = self else { return None };
        Grid::from_values(bytes.try_into().ok()?).ok()
    }

    /// Whether it is 81 digits and blanks, and nothing else.
    #[inline]
    pub fn is_plain(self) -> bool {
        match self {
            Self::Numbers { .. } => self.grid().is_some(),
            // Without an early exit, the comparisons are made many at a time.
            Self::Text(bytes) => <&[u8; 81]>::try_from(bytes).is_ok_and(|it| {
                it.iter().fold(true, |all, it| all & (it.is_ascii_digit() | (*it == b'.')))
            }),
        }
    }

    /// The text that a file would have for it.
    #[inline]
    pub fn text(self) -> Cow<'a, [u8]> {
        match self {
            Self::Text(bytes) => bytes.into(),
            Self::Numbers { bytes, exact, choices } => {
                let damaged = || match exact {
                    Some(exact) => spell_numbers(exact.iter().copied(), choices),
                    None => spell_numbers(bytes.iter().copied().map(f64::from), choices),
                };
                spell_cells(bytes, choices).unwrap_or_else(damaged).into()
            }
        }
    }
}

/// How many numbers make a cell in an array of this shape, if it is a board.
#[pyfunction]
pub fn one_hot_choices(shape: Vec<usize>) -> Option<usize> {
    input::one_hot_choices(&shape)
}

/// The text of one board that has so many `choices` for each cell.
#[pyfunction]
pub fn spell(numbers: Vec<f64>, choices: usize) -> String {
    String::from_utf8_lossy(&spell_numbers(numbers.into_iter(), choices)).into()
}
