//! Writing columns to buffers.
//!
//! | Kind | A cell holds | If it is empty |
//! |---|---|---|
//! | grid | 81 numbers, or 81 characters | zeros |
//! | integer | an `i64` | 0 |
//! | decimal | an `f64` | NaN |
//! | words | a `u32`: the number of a text in the call's lexicon, from 1 | 0 |

use std::ptr;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use ninefold::internal::output::Value;
use ninefold::{Difficulty, Grid};
use pyo3::prelude::*;

use crate::buffer::Writable;
use crate::rows::BadRow;

/// The columns that the caller wants, by name.
#[derive(FromPyObject)]
pub struct Table {
    buffers: Vec<(String, Writable)>,
    /// Whether grids are numbers rather than characters.
    arrays: bool,
}

impl Table {
    /// All of its `rows` rows.
    pub fn share<'a>(&'a mut self, rows: usize, lexicon: &'a Lexicon) -> Share<'a> {
        let columns = self.buffers.iter_mut().map(|(name, cells)| (name.as_str(), cells.get()));
        Share { columns: columns.collect(), rows, arrays: self.arrays, lexicon }
    }
}

/// The texts in a table, each with its number.
#[derive(Default)]
pub struct Lexicon(Mutex<HashMap<String, u32>>);

impl Lexicon {
    fn number(&self, text: String) -> u32 {
        let mut numbers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let next = numbers.len() as u32 + 1;
        *numbers.entry(text).or_insert(next)
    }

    /// The texts in the order of their numbers.
    pub fn into_texts(self) -> Vec<String> {
        let numbers = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut texts = vec![String::new(); numbers.len()];
        numbers.into_iter().for_each(|(text, number)| texts[number as usize - 1] = text);
        texts
    }
}

/// Consecutive rows of a table.
///
/// Each way of filling a column takes the rows that are not puzzles, and a function of a puzzle's
/// index among the others. It does nothing if the column is not wanted.
pub struct Share<'a> {
    columns: Vec<(&'a str, &'a mut [u8])>,
    rows: usize,
    arrays: bool,
    lexicon: &'a Lexicon,
}

impl Share<'_> {
    /// Splits off the first `rows` rows, of which there must be at least one.
    pub fn take(&mut self, rows: usize) -> Self {
        let columns = self.columns.iter_mut().map(|(name, cells)| {
            let bytes = cells.len() / self.rows * rows;
            (*name, cells.split_off_mut(..bytes).unwrap_or_default())
        });
        let columns = columns.collect();
        self.rows -= rows;
        Self { columns, rows, ..*self }
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn wants(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.0 == name)
    }

    pub fn grids<'g>(
        &mut self,
        name: &str,
        bad: &[BadRow],
        grid: impl Fn(usize) -> Option<&'g Grid>,
    ) {
        let arrays = self.arrays;
        self.fill(name, bad, |row| match row.ok().and_then(&grid) {
            Some(grid) if arrays => *grid.values(),
            Some(grid) => grid.to_ascii(b'.'),
            None => [0; 81],
        });
    }

    pub fn integers(&mut self, name: &str, bad: &[BadRow], number: impl Fn(usize) -> u64) {
        self.fill(name, bad, |row| row.map_or(0, &number).to_ne_bytes());
    }

    pub fn decimals(
        &mut self,
        name: &str,
        bad: &[BadRow],
        value: impl Fn(usize) -> Option<Difficulty>,
    ) {
        self.fill(name, bad, |row| {
            row.ok().and_then(&value).map_or(f64::NAN, f64::from).to_ne_bytes()
        });
    }

    /// Here the function is asked about every row.
    pub fn words<'v>(
        &mut self,
        name: &str,
        bad: &'v [BadRow],
        value: impl Fn(Result<usize, &'v BadRow>) -> Value<'v>,
    ) {
        let lexicon = self.lexicon;
        // Most rows say what the one before said, and nearly all the rest what some other did.
        let (mut last, mut known) = (("", 0), HashMap::default());
        self.fill(name, bad, |row| {
            u32::to_ne_bytes(match value(row) {
                Value::Empty => 0,
                Value::Name(name) if ptr::eq(name, last.0) => last.1,
                Value::Name(name) => {
                    last =
                        (name, *known.entry(name).or_insert_with(|| lexicon.number(name.into())));
                    last.1
                }
                other => lexicon.number(other.to_string()),
            })
        });
    }

    /// Marks the rows that are not puzzles, in a byte each.
    pub fn flag(&mut self, name: &str, bad: &[BadRow]) {
        self.fill(name, bad, |row| [row.is_err().into()]);
    }

    #[inline]
    fn fill<'b, const WIDTH: usize>(
        &mut self,
        name: &str,
        bad: &'b [BadRow],
        mut cell: impl FnMut(Result<usize, &'b BadRow>) -> [u8; WIDTH],
    ) {
        let Some((_, cells)) = self.columns.iter_mut().find(|column| column.0 == name) else {
            return;
        };
        let mut passed = 0;
        for (row, place) in cells.as_chunks_mut().0.iter_mut().enumerate() {
            let bad = bad.get(passed).filter(|bad| bad.row == row);
            *place = cell(bad.map_or(Ok(row - passed), Err));
            passed += usize::from(bad.is_some());
        }
    }
}
