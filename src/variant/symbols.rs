//! How the digits of a board are written.

use std::array;
use std::str::FromStr;

use super::cells::{BLANKS, NUMBER};
use super::error::{Defect, VariantError};

/// What stands for each digit of a [`Board`](super::Board). The default is `1` to `9`, then `A` to
/// `P`. It parses from a range such as `0-F` or `A-P`, from all the symbols in order, or from
/// `numbers` or a range such as `0-15`, which mean numbers with spaces between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ops", derive(serde::Deserialize, serde::Serialize))]
pub struct Symbols([u8; 25]);

/// The value of a byte that is neither a digit nor a blank.
pub(super) const STRAY: u8 = u8::MAX;

const ALPHABET: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Default for Symbols {
    fn default() -> Self {
        Self::from_place(1)
    }
}

impl Symbols {
    /// The run of the alphabet from this place on.
    fn from_place(first: usize) -> Self {
        Self(array::from_fn(|digit| ALPHABET[first + digit]))
    }

    /// The numbers from this one on.
    fn numbers(first: u8) -> Self {
        let numbers = array::from_fn(|digit| first + digit as u8);
        Self(numbers.map(|number| number + if number < 10 { b'0' } else { NUMBER }))
    }

    pub(crate) fn are_numbers(self) -> bool {
        self.0[10] > NUMBER
    }

    /// Whether a 9x9 board in these is written as a classic one.
    pub(crate) fn are_classic(self) -> bool {
        self.agree(Self::default(), 9)
    }

    /// Whether a board of this size is written alike in both.
    pub(super) fn agree(self, other: Self, size: usize) -> bool {
        self.0[..size] == other.0[..size]
    }

    /// Whether `byte` is a digit on a board of this size, in either letter case.
    pub(crate) fn contains(self, byte: u8, size: usize) -> bool {
        self.0[..size].iter().any(|symbol| symbol.eq_ignore_ascii_case(&byte))
    }

    /// The symbols of a board of this size, written so that they parse again.
    pub(crate) fn list(self, size: usize) -> String {
        match self.are_numbers() && size > 9 {
            true => format!("{}-{}", char::from(self.0[0]), self.0[size - 1] - NUMBER),
            false => {
                self.0[..size.min(self.len())].iter().map(|&symbol| char::from(symbol)).collect()
            }
        }
    }

    /// Whether both have the same list for this size.
    pub(crate) fn are_listed_alike(self, other: Self, size: usize) -> bool {
        self == other || self.list(size) == other.list(size)
    }

    /// Whether every puzzle of this size in them is read back with the same values.
    pub(crate) fn are_evident(self, size: usize) -> bool {
        let evident = [Self::default(), Self::numbers(1), Self::from_place(10)];
        evident.iter().any(|it| it.are_listed_alike(self, size))
    }

    /// How many digits have a symbol.
    pub(super) fn len(self) -> usize {
        self.0.iter().position(|&symbol| symbol == 0).unwrap_or(self.0.len())
    }

    /// The byte for each value on a board of this size, from a blank up.
    pub(super) fn by_value(self, size: usize, blank: u8) -> [u8; 32] {
        let mut bytes = [if self.contains(blank, size) { b'.' } else { blank }; 32];
        bytes[1..=25].copy_from_slice(&self.0);
        bytes
    }

    /// The value of each byte on a board of this size, in either letter case.
    pub(super) fn values(self, size: usize) -> [u8; 256] {
        let mut values = [STRAY; 256];
        BLANKS.iter().for_each(|&blank| values[usize::from(blank)] = 0);
        for (value, symbol) in (1..).zip(&self.0[..size]) {
            values[usize::from(symbol.to_ascii_lowercase())] = value;
            values[usize::from(symbol.to_ascii_uppercase())] = value;
        }
        values
    }

    /// Whether `byte` would be a digit on a larger board.
    pub(super) fn continues_with(self, byte: u8) -> bool {
        byte > NUMBER || self.0.contains(&byte.to_ascii_uppercase())
    }

    /// The symbols that some cells show. `None` means that they fit both ours and `0` to `F`.
    pub(crate) fn of(cells: &[u8], size: usize) -> Result<Option<Self>, Defect> {
        let is_letter = |byte: u8| byte.is_ascii_alphabetic() & (byte | b' ' != b'x');
        let letter =
            has(cells, is_letter).then(|| cells.iter().find(|it| is_letter(**it))).flatten();
        let ours = if has(cells, |it| it > NUMBER) { Self::numbers(1) } else { Self::default() };
        let from_zero = if ours.are_numbers() { Self::numbers(0) } else { Self::from_place(0) };
        let zeros = memchr::memchr_iter(b'0', cells).count();
        let has_highest = has(cells, |it| it.eq_ignore_ascii_case(&ours.0[size - 1]));
        let has_other_blanks = has(cells, |it| matches!(it, b'.' | b'_' | b'-' | b'*' | b'?'));
        let symbols = match (zeros, has_highest, has_other_blanks) {
            _ if letter.is_some() && !has(cells, |it| matches!(it, b'1'..=b'9')) => {
                Self::from_place(10)
            }
            _ if size <= 9 => return Ok(Some(Self::default())),
            (0, false, _) if !ours.are_numbers() => return Ok(None),
            (0, ..) | (_, true, false) => ours,
            (_, false, false) if zeros > size => ours,
            (_, false, _) if has_other_blanks || zeros == size => from_zero,
            _ => return Err(Defect::Ambiguous),
        };
        let is_lower = letter.is_some_and(u8::is_ascii_lowercase);
        Ok(Some(if is_lower { Self(symbols.0.map(|it| it.to_ascii_lowercase())) } else { symbols }))
    }
}

/// Without an early exit, so that it vectorises.
fn has(cells: &[u8], is_wanted: impl Fn(u8) -> bool) -> bool {
    cells.iter().fold(false, |any, &cell| any | is_wanted(cell))
}

impl FromStr for Symbols {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        let place = |end: u8| ALPHABET.iter().position(|it| it.eq_ignore_ascii_case(&end));
        let listed = match *text.as_bytes() {
            _ if text.eq_ignore_ascii_case("numbers") => return Ok(Self::numbers(1)),
            [first @ (b'0' | b'1'), b'-', b'1' | b'2', b'0'..=b'9'] => {
                return Ok(Self::numbers(first - b'0'));
            }
            [first, b'-', last] => {
                let run = place(first).zip(place(last)).and_then(|(a, b)| ALPHABET.get(a..=b));
                let run = run.unwrap_or_default();
                if last.is_ascii_lowercase() { run.to_ascii_lowercase() } else { run.to_vec() }
            }
            ref all => all.to_vec(),
        };
        let is_new =
            |at: usize| !listed[..at].iter().any(|it| it.eq_ignore_ascii_case(&listed[at]));
        let is_sound = (4..=25).contains(&listed.len())
            && (0..listed.len()).all(|at| listed[at].is_ascii_alphanumeric() && is_new(at));
        let symbols = Self(array::from_fn(|at| listed.get(at).copied().unwrap_or(0)));
        Ok(is_sound.then_some(symbols).ok_or(Defect::Symbols)?)
    }
}
