//! Taking the text of a board apart, before its size or its symbols are known.

use std::borrow::Cow;
use std::fmt;

/// What a blank may be written as, unless that is a digit's symbol.
pub const BLANKS: &[u8] = b"._-*?0xX";
/// A number of two figures is one byte: this much more than its value.
pub const NUMBER: u8 = 128;
/// What stands for a character that is not ASCII.
const FOREIGN: u8 = b'~';

/// A byte for each cell of a board or a row.
pub struct Cells<'a>(pub Cow<'a, [u8]>);

impl<'a> Cells<'a> {
    /// Reads a run of symbols, rows of them, separate numbers or a JSON array. Empty fields are
    /// blanks if only that gives a number of cells that `fits`.
    pub fn of(text: &'a str, fits: impl Fn(usize) -> bool) -> Self {
        // No early exit, so that it vectorises.
        if text.bytes().fold(true, |is_run, byte| is_run & is_symbol(byte)) {
            return Self(text.as_bytes().into());
        }
        let lines = lines_of_cells(text);
        let cells = spell(lines.iter().flat_map(|line| words(line)).collect());
        let delimiter = [',', ';', '\t'].into_iter().find(|&mark| text.contains(mark));
        let with_empties = delimiter.filter(|_| !fits(cells.len())).map(|mark| {
            let fields = lines.iter().flat_map(|line| line.split(mark));
            spell(fields.map(|field| field.trim_matches(is_separator)).collect())
        });
        let has_blanks = cells.iter().any(|cell| BLANKS.contains(cell));
        Self(with_empties.filter(|it| fits(it.len()) && !has_blanks).unwrap_or(cells).into())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is nothing but blanks that can be no digits.
    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|cell| b"._-*?".contains(cell))
    }

    /// The cells with spaces between them, which reads back as the same.
    pub fn to_words(&self) -> String {
        Vec::from_iter(self.0.iter().map(|&cell| Symbol(cell).to_string())).join(" ")
    }
}

/// Displays a cell as it was written.
pub struct Symbol(pub u8);

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_sub(NUMBER) {
            Some(number) => number.fmt(f),
            None => char::from(self.0).fmt(f),
        }
    }
}

fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?')
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;:|/\"'`()[]{}&".contains(symbol)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The lines without the rules between boxes, and without a first one that states the size.
fn lines_of_cells(text: &str) -> Vec<&str> {
    let has_digits = |line: &str| line.contains(char::is_alphanumeric);
    let is_one_line = !text.trim().contains(['\n', '\r']);
    let has_dashed_blanks =
        is_one_line || text.lines().any(|line| has_digits(line) && line.contains('-'));
    let is_rule = |line: &str| {
        let is_drawn = line.contains(['+', '=']) || line.contains("--") && !has_dashed_blanks;
        line.trim_matches(' ').is_empty() || is_drawn && !has_digits(line)
    };
    let mut lines: Vec<_> = text.split(['\n', '\r']).filter(|line| !is_rule(line)).collect();
    if lines.len() > 4 && words(lines[0]).all(|word| word.parse() == Ok(lines.len() - 1)) {
        lines.drain(..usize::from(matches!(words(lines[0]).count(), 1 | 2)));
    }
    lines
}

fn spell(words: Vec<&str>) -> Vec<u8> {
    // A few words of two figures are the boxes of a small board: `12|34`.
    let are_pairs = words.len() < 10
        && words.iter().all(|word| word.len() == 2)
        && words.iter().any(|&word| word != "-1");
    let by_word: Option<Vec<_>> = words.iter().map(|word| lone_cell(word)).collect();
    by_word.filter(|_| !are_pairs).unwrap_or_else(|| {
        let byte = |symbol: char| if symbol.is_ascii() { symbol as u8 } else { FOREIGN };
        words.iter().flat_map(|word| word.chars()).map(byte).collect()
    })
}

fn lone_cell(word: &str) -> Option<u8> {
    let figures = word.strip_suffix(".0").filter(|it| !it.starts_with('.')).unwrap_or(word);
    match (figures.as_bytes(), figures.parse::<u8>()) {
        (&[symbol], _) => Some(symbol),
        ([b'0'..=b'9', _], Ok(number @ ..10)) => Some(b'0' + number),
        ([b'0'..=b'9', _], Ok(number)) => Some(NUMBER + number),
        (b"" | b".." | b"--" | b"__" | b"-1" | b"null" | b"None" | b"nan" | b"NaN", _) => {
            Some(b'.')
        }
        _ => None,
    }
}
