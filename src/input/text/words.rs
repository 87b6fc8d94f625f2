//! The words of a line, and the lines that hold no record.

use crate::grid::cell_value;

/// Whether `symbol` comes between words. No such character is ever a cell.
pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t'..='\r' | ',' | ';' | ':' | '|' | '/' | '#' | '=' | '&')
        || matches!(symbol, '"' | '\'' | '`' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub fn is_cell(symbol: char) -> bool {
    cell_value(symbol).is_some()
}

/// The value of a word that is one cell: a digit, a blank, or a number such as `5.0` or `5.00e+00`.
pub fn lone_cell(word: &str) -> Option<u8> {
    match word.as_bytes() {
        &[symbol] => cell_value(symbol.into()),
        [digit @ b'0'..=b'9', b'.', ..] => {
            let value = digit - b'0';
            (word.parse() == Ok(f64::from(value))).then_some(value)
        }
        _ => None,
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    match line.strip_prefix('#') {
        // `#12 <puzzle>` is an item of a list.
        Some(rest) => {
            let mut words = words(rest);
            let numbered = rest.starts_with(|symbol: char| symbol.is_ascii_digit())
                && words.next().is_some_and(|number| number.len() < 10);
            !(numbered && words.next().is_some_and(|word| word.len() > 60))
        }
        None => ["//", "%", "```"].iter().any(|mark| line.starts_with(mark)),
    }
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
