//! One NumPy array of boards.

use std::array;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::grid::{AnyPuzzle, Cell, Grid};
use crate::input::boards::sighting::MaybeBoard;
use crate::input::bytes::Contents;
use crate::input::error::RECORD_LIMIT;
use crate::input::fault::Flaw;
use crate::input::formats::single::read_board;
use crate::input::{ReadError, ReadErrorKind};

/// NumPy's own headers take 128 bytes.
const LONGEST_HEADER: usize = 1024;

/// A place in an array.
pub struct Boards {
    pub spelling: Spelling,
    pub rows_left: usize,
    /// All of an array that is stored a cell at a time, and its number of rows.
    by_cell: Option<(Vec<u8>, usize)>,
    is_square: bool,
}

/// How the boards are stored.
#[derive(Clone, Copy)]
pub struct Spelling {
    kind: TypeChar,
    item_bytes: usize,
    is_big_endian: bool,
    /// The number that stands for a blank.
    pub blank: f64,
}

impl Boards {
    /// Reads the header, at whose start `contents` stands.
    pub fn open(contents: &mut Contents) -> Result<Self, ReadError> {
        let header = header(contents)?;
        let number = match header.dtype() {
            DType::Plain(number) if !number.uses_pickled_array() => number,
            _ => return Err(unsupported("objects or records; save an array of integers".into())),
        };
        let (kind, item_bytes) = (number.type_char(), number.num_bytes().unwrap_or(0));
        let is_big_endian = number.endianness() == Endianness::Big;
        let spelling = Spelling { kind, item_bytes, is_big_endian, blank: 0.0 };
        let rows = match (kind, item_bytes, header.shape()) {
            (TypeChar::ByteStr | TypeChar::UnicodeStr, 81..=4096, &[rows]) => rows as usize,
            (TypeChar::Int | TypeChar::Uint, ..=8, shape) | (TypeChar::Float, 4 | 8, shape) => {
                match *shape {
                    [81] | [9, 9] => 1,
                    [rows, 81]
                    | [rows, 9, 9]
                    | [rows, 81, 1]
                    | [rows, 9, 9, 1]
                    | [rows, 1, 9, 9] => rows as usize,
                    _ => {
                        return Err(unsupported(format!(
                            "shape {shape:?}; expected (n, 81) or (n, 9, 9)"
                        )));
                    }
                }
            }
            _ => return Err(unsupported(format!("the type {number}; save an array of integers"))),
        };
        let is_square = header.shape().windows(2).any(|sides| sides == [9, 9]);
        let mut boards = Self { spelling, rows_left: rows, by_cell: None, is_square };
        if header.order() == Order::Fortran && !spelling.is_text() {
            boards.by_cell =
                Some((take(contents, rows.saturating_mul(spelling.row_bytes()))?, rows));
        }
        Ok(boards)
    }

    /// The next `count` rows, one after another.
    pub fn read(&mut self, contents: &mut Contents, count: usize) -> Result<Vec<u8>, ReadError> {
        self.rows_left -= count;
        let Some((all, rows)) = &self.by_cell else {
            return take(contents, count * self.spelling.row_bytes());
        };
        let (first, size) = (rows - self.rows_left - count, self.spelling.item_bytes);
        let place = |cell| if self.is_square { cell % 9 * 9 + cell / 9 } else { cell };
        let items =
            (first..first + count).flat_map(|row| (0..81).map(move |it| row + rows * place(it)));
        Ok(items.flat_map(|item| &all[size * item..][..size]).copied().collect())
    }
}

impl Spelling {
    fn is_text(self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    pub fn row_bytes(self) -> usize {
        self.item_bytes * if self.is_text() { 1 } else { 81 }
    }

    /// Whether these rows have a 10 and no 0, as where a model's tokens count from 1.
    pub fn counts_from_one(self, rows: &[u8]) -> bool {
        let numbers = || rows.chunks(self.item_bytes).map(|item| self.number(item));
        !self.is_text() && numbers().all(|it| it >= 1.0) && numbers().any(|it| it == 10.0)
    }

    pub fn board(self, row: &[u8]) -> MaybeBoard {
        if self.is_text() {
            // Zeros pad a string, and each ASCII character of a wide one.
            return read_board(&Vec::from_iter(row.iter().copied().filter(|&byte| byte != 0)));
        }
        let plain = row.try_into().ok().filter(|_| self.blank == 0.0);
        if let Some(grid) = plain.and_then(|values| Grid::from_values(values).ok()) {
            return Ok(AnyPuzzle::Givens(grid));
        }
        let numbers: [f64; 81] = array::from_fn(|at| {
            self.number(&row[at * self.item_bytes..][..self.item_bytes]) - self.blank
        });
        let is_cell = |number: f64| number <= 9.0 && f64::from(number as u8) == number;
        match Cell::all().zip(numbers).find(|&(_, number)| !is_cell(number)) {
            Some((cell, number)) => Err(Flaw::Number(number.to_bits(), cell)),
            None => Ok(AnyPuzzle::Givens(Grid::from_values(numbers.map(|it| it as u8))?)),
        }
    }

    fn number(self, item: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = match self.is_big_endian {
            true => item.iter().fold(0, append),
            false => item.iter().rfold(0, append),
        };
        let unused = 64 - 8 * item.len();
        match (self.kind, item.len()) {
            (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
            (TypeChar::Float, _) => f64::from_bits(bits),
            (TypeChar::Int, _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

fn header(contents: &mut Contents) -> Result<NpyHeader, ReadError> {
    let find =
        |text: &[u8], at_end| (at_end || text.len() == LONGEST_HEADER).then(|| text.to_vec());
    let start = contents.look(0, LONGEST_HEADER, find)?.unwrap_or_default();
    let text = start.get(10..).and_then(|text| text.split(|&byte| byte == b'\n').next());
    let text = String::from_utf8_lossy(text.unwrap_or_default());
    // The library's parser takes exponential time on nesting, and multiplies the sides unchecked.
    let sides = text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|it| it.len() > 1);
    let is_tame = text.matches(['(', '[', '{']).count() <= 4
        && sides.map(|digits| digits.len() - 1).sum::<usize>() <= 14;
    let mut rest = &start[..];
    let header = match is_tame {
        true => NpyHeader::from_reader(&mut rest).map_err(|_| damaged("has a damaged header"))?,
        false => return Err(unsupported("records, or a damaged header".into())),
    };
    contents.skip(start.len() - rest.len());
    Ok(header)
}

fn take(contents: &mut Contents, bytes: usize) -> Result<Vec<u8>, ReadError> {
    let mut all = Vec::new();
    while let want @ 1.. = (bytes - all.len()).min(RECORD_LIMIT) {
        let has_all = contents.look(0, want, |text, _| (text.len() == want).then_some(()))?;
        has_all.ok_or_else(|| damaged("is cut off"))?;
        all.extend_from_slice(&contents.take(want));
    }
    Ok(all)
}

pub fn damaged(cause: &str) -> ReadError {
    ReadError::new(ReadErrorKind::Damaged, format!("the NumPy array {cause}"))
}

fn unsupported(what: String) -> ReadError {
    ReadError::new(ReadErrorKind::Unsupported, format!("the NumPy array has {what}"))
}
