//! The size of a board, and what its cells may be written as.

use super::words::{self, is_null};
use super::{EMPTY, NULL};
use crate::variant::{NUMBER, Symbols, USUAL_SIZES, side_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Spelling {
    pub size: usize,
    /// The symbols of a board that does not show its own, or of every board if they are stated.
    pub symbols: Option<Symbols>,
    pub are_symbols_stated: bool,
}

impl Default for Spelling {
    fn default() -> Self {
        Self::new(9, None)
    }
}

impl Spelling {
    pub fn new(size: usize, stated: Option<Symbols>) -> Self {
        Self { size, symbols: stated, are_symbols_stated: stated.is_some() }
    }

    /// The spellings to try on a text, given its size and its symbols where those are stated.
    pub fn candidates(size: Option<usize>, stated: Option<Symbols>) -> impl Iterator<Item = Self> {
        let usual = USUAL_SIZES.into_iter().filter(move |_| size.is_none());
        let sizes = size.into_iter().chain(usual);
        let lettered = sizes.clone().filter(move |&size| size <= 9 && stated.is_none());
        let lettered = lettered.map(|size| Self::new(size, "A-I".parse().ok()));
        sizes.map(move |size| Self::new(size, stated)).chain(lettered)
    }

    /// The usual size that has as many cells as the longest word of `text`.
    pub fn size_suggested_by(text: &str) -> Option<usize> {
        words::of(text).map(str::len).max().and_then(side_of).filter(|it| USUAL_SIZES.contains(it))
    }

    /// Whether its boards are 9x9, in the digits 1 to 9.
    pub fn is_classic(self) -> bool {
        self.size == 9 && self.symbols.is_none_or(Symbols::are_classic)
    }

    fn stated(self) -> Option<Symbols> {
        self.symbols.filter(|_| self.are_symbols_stated)
    }

    pub fn cells(self) -> usize {
        self.size * self.size
    }

    pub(super) fn is_cell(self, symbol: char) -> bool {
        match (symbol.to_ascii_uppercase(), self.stated()) {
            ('0'..='9' | '.' | '_' | '-' | '*' | '?' | 'X', _) => true,
            (letter @ 'A'..='Z', Some(symbols)) => symbols.contains(letter as u8, self.size),
            (letter @ 'A'..='Z', _) if self.size > 9 => letter as u8 - b'A' < self.size as u8,
            _ => false,
        }
    }

    /// Whether every character of `word` is a cell.
    pub fn is_run(self, word: &str) -> bool {
        // No early exit, so that the usual case vectorises.
        let end = b'A' + self.size as u8 * u8::from(self.size > 9 && !self.are_symbols_stated);
        let is_plain = |it: u8| it.is_ascii_digit() | (it == b'.') | (b'A'..end).contains(&it);
        word.bytes().map(is_plain).fold(true, bool::min) || word.chars().all(|it| self.is_cell(it))
    }

    /// Whether a code is written out as a blank, and can be no digit.
    pub(super) fn is_blank(self, code: u8) -> bool {
        let may_be_digit = code == b'0' && self.size > 9;
        let is_digit = self.stated().map_or(may_be_digit, |it| it.contains(code, self.size));
        b"0._-*xX".contains(&code) && !is_digit
    }

    /// The code of a word that is one cell: a symbol, a null, or a number such as `12` or `5.0`.
    pub fn lone_cell(self, word: &str) -> Option<u8> {
        match *word.as_bytes() {
            [] => Some(EMPTY),
            [symbol] => self.is_cell(symbol.into()).then_some(symbol),
            [b'0'..=b'9', b'0'..=b'9', ..] if self.size <= 9 => None,
            [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'.' | b'e', ..] => self.number(word),
            [b'0'..=b'9', b'E', b'+', ..] | [b'1' | b'2', _, b'.', ..] => self.number(word),
            [b'.', b'.'] | [b'-', b'-'] | [b'_', b'_'] if self.size > 9 => Some(b'.'),
            _ => is_null(word).then_some(NULL),
        }
    }

    fn number(self, word: &str) -> Option<u8> {
        // Without an exponent, a longer word such as `5.0000000` is a row.
        let number: f64 = word.parse().ok().filter(|_| word.len() < 5 || word.contains('+'))?;
        match number as u8 {
            whole if f64::from(whole) != number => None,
            digit @ ..10 => Some(b'0' + digit),
            whole @ ..100 if self.size > 9 => Some(NUMBER + whole),
            _ => None,
        }
    }
}
