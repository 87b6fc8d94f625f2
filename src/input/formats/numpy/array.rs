//! One NumPy array.

use std::borrow::Cow;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeChar::*};

use crate::input::board::{one_hot_choices, spell_cells, spell_numbers};
use crate::input::record::{Kept, Repr};
use crate::input::{RECORD_LIMIT, ReadError, Result, bytes::Contents};
use crate::variant::USUAL_SIZES;

/// NumPy's own headers take 128 bytes.
const LONGEST_HEADER: usize = 1024;

/// An open array, which is read some rows at a time.
pub struct NumpyArray {
    pub name: String,
    pub contents: Contents,
    pub shape: Vec<usize>,
    pub row: RowType,
    is_fortran: bool,
}

/// How a row is stored.
#[derive(Clone, Copy)]
pub struct RowType {
    kind: TypeChar,
    item_bytes: usize,
    is_big_endian: bool,
    items: usize,
    /// How many numbers make a cell, if it is a board of numbers.
    pub choices: Option<usize>,
    /// The number that stands for a blank.
    pub blank: f64,
}

impl NumpyArray {
    /// Reads the header, at whose start `contents` stands.
    pub fn open(name: String, mut contents: Contents) -> Result<Self> {
        let header = header(&mut contents)?;
        let DType::Plain(number) = header.dtype() else { return Err(unsupported("records")) };
        let (kind, item_bytes) = (number.type_char(), number.num_bytes().unwrap_or(0));
        match (kind, item_bytes) {
            (ByteStr | UnicodeStr, 1..) | (Int | Uint | Bool, 1..=8) | (Float, 2 | 4 | 8) => {}
            (Object, _) => return Err(unsupported("objects")),
            _ => return Err(unsupported(&format!("the type {number}"))),
        }
        let is_big_endian = number.endianness() == Endianness::Big;
        let row = RowType { kind, item_bytes, is_big_endian, items: 1, choices: None, blank: 0.0 };
        let shape = header.shape().iter().map(|&side| side as usize).collect();
        let is_fortran = header.order() == Order::Fortran;
        Ok(Self { name, contents, shape, row, is_fortran })
    }

    /// Whether all of it is one board. Sixteen rows of sixteen may also be 4x4 puzzles.
    pub fn is_one_board(&mut self) -> bool {
        let is_small = |bytes: &[u8]| self.row.numbers(bytes).all(|it| it <= 4.0);
        match self.shape[..] {
            _ if self.row.is_text() => self.shape.is_empty(),
            [16, 16] => !self.contents.peek(256 * self.row.item_bytes).is_ok_and(is_small),
            [rows, columns] => rows == columns && USUAL_SIZES.contains(&rows),
            _ => self.shape.len() == 1,
        }
    }

    /// Takes its first dimension for that of the rows.
    pub fn find_rows(&mut self) -> Result<()> {
        let RowType { kind, item_bytes, .. } = self.row;
        let is_board = |&choices: &usize| !self.row.is_text() && (choices > 1 || kind != Bool);
        self.row.choices = one_hot_choices(&self.shape[1..]).filter(is_board);
        self.row.items = self.shape[1..].iter().product();
        if !(1..=RECORD_LIMIT).contains(&self.row.bytes()) {
            return Err(unsupported(&format!("the shape {:?}", self.shape)));
        } else if self.is_fortran {
            let (mut places, mut step) = (vec![0], item_bytes);
            let (shape, all) = (self.shape.clone(), self.look_ahead(self.shape[0])?);
            for side in shape {
                let along = |at| (0..side).map(move |it| at + it * step);
                places = places.into_iter().flat_map(along).collect();
                step *= side;
            }
            let rows =
                Vec::from_iter(places.iter().flat_map(|&at| &all[at..][..item_bytes]).copied());
            self.contents.rewrite(&rows);
        }
        Ok(())
    }

    /// The next `count` rows, without moving on.
    pub fn look_ahead(&mut self, count: usize) -> Result<&[u8]> {
        let bytes = count.saturating_mul(self.row.bytes());
        self.contents.peek(bytes)?.get(..bytes).ok_or_else(|| damaged("is cut off"))
    }

    /// The next `count` rows. If it has only one, that stands for all.
    pub fn read(&mut self, count: usize) -> Result<Vec<u8>> {
        let rows = self.look_ahead(count.min(self.shape[0]))?.to_vec();
        self.contents.skip(if self.shape[0] > 1 { rows.len() } else { 0 });
        Ok(rows)
    }
}

impl RowType {
    pub fn is_text(self) -> bool {
        matches!(self.kind, ByteStr | UnicodeStr)
    }

    pub fn bytes(self) -> usize {
        self.item_bytes.saturating_mul(self.items)
    }

    /// Whether these rows have no 0 and go one past the size, as where tokens count from 1.
    pub fn counts_from_one(self, rows: &[u8]) -> bool {
        let past = (self.items.isqrt() + 1) as f64;
        self.numbers(rows).all(|it| it >= 1.0) && self.numbers(rows).any(|it| it == past)
    }

    /// One of some `rows`, as a table of text would hold it.
    pub fn text(self, rows: &[u8], at: usize) -> Cow<'_, [u8]> {
        let row = &rows[at * self.bytes() % rows.len()..][..self.bytes()];
        let items =
            || Vec::from_iter(row.chunks(self.item_bytes).map(|it| self.item(it))).join(&b',');
        let numbers = |choices| spell_numbers(self.numbers(row).map(|it| it - self.blank), choices);
        let are_bytes = self.item_bytes == 1 && self.blank == 0.0;
        match self.choices {
            Some(it) if are_bytes => spell_cells(row, it).unwrap_or_else(|| numbers(it)).into(),
            Some(choices) => numbers(choices).into(),
            None if self.items == 1 => self.item(row),
            None if self.is_text() => items().into(),
            None => [b"[", &items()[..], b"]"].concat().into(),
        }
    }

    /// One of some `rows`, with its type. JSON has no `NaN` and no infinity.
    pub fn value(self, rows: &[u8], at: usize) -> Kept<'_> {
        let (text, is_number) = (self.text(rows, at), !self.is_text() && self.choices.is_none());
        let is_literal = is_number && !text.contains(&b'N') && !text.contains(&b'i');
        Kept::new(if is_literal { Repr::Literal } else { Repr::Text }, text)
    }

    fn item(self, item: &[u8]) -> Cow<'_, [u8]> {
        let characters = || item.chunks(4).flat_map(|it| char::from_u32(self.bits(it) as u32));
        let length = || item.iter().rposition(|&it| it != 0).map_or(0, |at| at + 1);
        let text = match self.kind {
            ByteStr => return item[..length()].into(),
            UnicodeStr => characters().filter(|&it| it != '\0').collect(),
            Bool => (item != [0]).to_string(),
            Int => self.signed(item).to_string(),
            Uint => self.bits(item).to_string(),
            _ if item.len() == 4 => format!("{:?}", f32::from_bits(self.bits(item) as u32)),
            _ => format!("{:?}", self.numbers(item).sum::<f64>()),
        };
        text.into_bytes().into()
    }

    fn numbers(self, bytes: &[u8]) -> impl Iterator<Item = f64> + Clone {
        bytes.chunks_exact(self.item_bytes).map(move |item| match (self.kind, item.len()) {
            (Float, 2) => half::f16::from_bits(self.bits(item) as u16).into(),
            (Float, 4) => f32::from_bits(self.bits(item) as u32).into(),
            (Float, _) => f64::from_bits(self.bits(item)),
            (Int, _) => self.signed(item) as f64,
            _ => self.bits(item) as f64,
        })
    }

    fn signed(self, item: &[u8]) -> i64 {
        let unused = 64 - 8 * item.len();
        (self.bits(item) << unused) as i64 >> unused
    }

    fn bits(self, item: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    }
}

fn header(contents: &mut Contents) -> Result<NpyHeader> {
    let start = contents.peek(LONGEST_HEADER)?;
    let text = start.get(10..).and_then(|text| text.split(|&byte| byte == b'\n').next());
    let text = String::from_utf8_lossy(text.unwrap_or_default());
    // The library's parser takes exponential time on nesting, and multiplies the sides unchecked.
    let sides = text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|it| it.len() > 1);
    let figures: usize = sides.map(|digits| digits.len() - 1).sum();
    if text.matches(['(', '[', '{']).count() > 4 || figures > 14 || text.matches(',').count() > 10 {
        return Err(unsupported("records, or a damaged header"));
    }
    let mut rest = start;
    let header = NpyHeader::from_reader(&mut rest).map_err(|_| damaged("has a damaged header"))?;
    let length = start.len() - rest.len();
    contents.skip(length);
    Ok(header)
}

pub fn damaged(cause: &str) -> ReadError {
    ReadError::damaged(format!("the NumPy array {cause}"))
}

pub fn unsupported(what: &str) -> ReadError {
    let mend = "save integers of shape (n, 81) or (n, 9, 9), or strings";
    ReadError::unsupported(format!("the NumPy array has {what}; {mend}"))
}
