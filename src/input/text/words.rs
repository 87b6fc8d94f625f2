//! The words of a line, and the lines that hold no record.

use crate::grid::cell_value;

/// The characters that come between words, a bit each. None of them is ever a cell.
const SEPARATORS: u128 = ascii_set(b" \t\n\x0c\r,;:|/#=&\"'`()[]{}<>");

pub const fn ascii_set(members: &[u8]) -> u128 {
    match members {
        [] => 0,
        [first, rest @ ..] => 1 << *first | ascii_set(rest),
    }
}

#[inline]
fn is_in(set: u128, symbol: u32) -> bool {
    set.checked_shr(symbol).is_some_and(|bits| bits & 1 != 0)
}

#[inline]
pub fn is_separator(symbol: char) -> bool {
    is_in(SEPARATORS, symbol.into())
}

#[inline]
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    words_between(SEPARATORS, text)
}

/// The words between the members of an [`ascii_set`].
#[inline]
pub fn words_between(set: u128, mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let start = text.bytes().position(|byte| !is_in(set, byte.into()))?;
        let length = text.bytes().skip(start).position(|byte| is_in(set, byte.into()));
        let word;
        (word, text) = text[start..].split_at(length.unwrap_or(text.len() - start));
        Some(word)
    })
}

#[inline]
pub fn is_cell(symbol: char) -> bool {
    cell_value(symbol).is_some()
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a word that is one cell: a digit, a blank, or a number such as `5.0` or `5.00e+00`.
#[inline]
pub fn lone_cell(word: &str) -> Option<u8> {
    match word.as_bytes() {
        &[symbol] => cell_value(symbol.into()),
        [digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..] => {
            let value = digit - b'0';
            (word.parse() == Ok(f64::from(value))).then_some(value)
        }
        _ => is_null(word).then_some(0),
    }
}

/// Whether `word` is how a program prints a cell without a value.
#[inline]
pub fn is_null(word: &str) -> bool {
    matches!(word, "-1" | "-1." | "-1.0" | "null" | "NULL" | "None" | "nil" | "nan" | "NaN" | "NA")
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let Some(rest) = line.strip_prefix(['#', '%']) else {
        return (line.starts_with("//") || line.starts_with("```")) && !has_swallowed(line);
    };
    if has_swallowed(rest) {
        return false;
    }
    let mut words = words(rest);
    let Some(first) = words.next().filter(|word| rest.starts_with(word)) else { return true };
    // Neither `#12 <puzzle>`, nor a puzzle whose first cell is mistyped, nor a spreadsheet's error.
    let is_item = first.parse::<u32>().is_ok() && words.next().is_some_and(|word| word.len() > 60);
    let is_puzzle = first.len() == 80 && first.chars().all(is_cell) && !is_decoration(first);
    !is_item && !is_puzzle && !starts_with_error_value(line)
}

/// Whether a word of a comment runs on into a puzzle, as where a newline is lost.
fn has_swallowed(comment: &str) -> bool {
    words(comment).filter(|word| word.len() > 81).any(|word| {
        let text = word.trim_end_matches(is_cell);
        word.len() - text.len() >= 81 && text.ends_with(char::is_alphabetic)
    })
}

/// Whether the first field of `line` is what a spreadsheet writes for a formula that failed.
fn starts_with_error_value(line: &str) -> bool {
    let field = line.split([',', ';', '\t', '|']).next().unwrap_or(line).trim_end();
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#DIV/0!", "#ERROR!"];
    errors.contains(&field)
}

/// Whether `line` is empty, only separators, or a rule. 81 dashes are an empty puzzle.
pub fn is_decoration(line: &str) -> bool {
    let is_stroke = |symbol| matches!(symbol, '-' | '_' | '*' | '+' | '~');
    words(line).all(|word| word.chars().all(is_stroke) && word.len() != 81)
}

/// Whether `word` is a date such as `2006-08-03` or `03.08.2006`, whose characters are all cells.
pub fn is_date(word: &str) -> bool {
    let lengths: Vec<_> = word.split(['-', '.']).map(str::len).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}
