//! A column of puzzles, solutions or predictions, read in place.

use std::borrow::Cow;
use std::ops::Range;

use ninefold::internal::AnyPuzzle;
use ninefold::internal::input::{Fault, parse_bytes};
use ninefold::{Cell, Grid};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

/// Consecutive rows of a column, in contiguous arrays.
#[derive(FromPyObject)]
pub enum Piece<'py> {
    /// Strings as Arrow keeps them: one more offset than rows, and the bytes that they divide.
    Text(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, u8>),
    /// 81 numbers a row. The second array is empty, unless a byte could not hold some number: then
    /// it has them all as they were.
    Digits(PyReadonlyArray1<'py, u8>, PyReadonlyArray1<'py, f64>),
}

/// The pieces of a column, which any thread can read.
pub struct Boards<'a> {
    /// Each with the number of its first row.
    pieces: Vec<(usize, Slices<'a>)>,
    pub rows: usize,
}

#[derive(Clone, Copy)]
enum Slices<'a> {
    Text(&'a [i64], &'a [u8]),
    Digits(&'a [[u8; 81]], &'a [[f64; 81]]),
}

/// One row.
#[derive(Clone, Copy)]
pub enum Written<'a> {
    Text(&'a [u8]),
    Digits(&'a [u8; 81], Option<&'a [f64; 81]>),
}

impl<'a> Boards<'a> {
    pub fn new(pieces: &'a [Piece]) -> PyResult<Self> {
        let mut boards = Self { pieces: Vec::new(), rows: 0 };
        for piece in pieces {
            let slices = match piece {
                Piece::Text(offsets, bytes) => Slices::Text(offsets.as_slice()?, bytes.as_slice()?),
                Piece::Digits(digits, numbers) => Slices::Digits(
                    digits.as_slice()?.as_chunks().0,
                    numbers.as_slice()?.as_chunks().0,
                ),
            };
            boards.pieces.push((boards.rows, slices));
            boards.rows += match slices {
                Slices::Text(offsets, _) => offsets.len().saturating_sub(1),
                Slices::Digits(digits, _) => digits.len(),
            };
        }
        Ok(boards)
    }

    /// Those of `rows` that there are.
    #[inline]
    pub fn get(&self, rows: Range<usize>) -> impl Iterator<Item = Written<'a>> {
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
                    Written::Text(bytes.get(range).unwrap_or_default())
                }
                Slices::Digits(digits, numbers) => Written::Digits(&digits[row], numbers.get(row)),
            }
        })
    }
}

impl<'a> Written<'a> {
    #[inline]
    pub fn read(self) -> Result<AnyPuzzle, Fault> {
        match self {
            Self::Text(bytes) => parse_bytes(bytes),
            Self::Digits(digits, numbers) => Grid::from_values(*digits)
                .map(AnyPuzzle::Givens)
                .map_err(|_| stray(digits, numbers)),
        }
    }

    /// Whether it may be a line such as `givens|regions|X`.
    #[inline]
    pub fn may_have_rules(self) -> bool {
        matches!(self, Self::Text(bytes) if bytes.get(81) == Some(&b'|'))
    }

    /// As it would stand in a table's cell.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(bytes) => String::from_utf8_lossy(bytes),
            Self::Digits(digits, _) if self.read().is_ok() => {
                digits.iter().map(|&it| char::from(b'0' + it)).collect()
            }
            Self::Digits(digits, None) => format!("{digits:?}").into(),
            Self::Digits(_, Some(numbers)) => {
                format!("[{}]", numbers.map(|it| it.to_string()).join(",")).into()
            }
        }
    }
}

/// The first number that is no cell.
#[cold]
fn stray(digits: &[u8; 81], numbers: Option<&[f64; 81]>) -> Fault {
    let at = digits.iter().position(|&digit| digit > 9).unwrap_or(0);
    let number = numbers.map_or(digits[at].into(), |numbers| numbers[at]);
    Fault::of_number(number, Cell::new(at).expect("there are 81"))
}
