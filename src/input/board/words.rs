//! The words of a line, and the lines that hold no record.

/// The characters that come between words, a bit each. None of them is ever a cell.
const SEPARATORS: u128 = ascii_set(b" \t\n\x0c\r,;:|/#=&\"'`()[]{}<>");

pub(super) const fn ascii_set(members: &[u8]) -> u128 {
    match members {
        [] => 0,
        [first, rest @ ..] => 1 << *first | ascii_set(rest),
    }
}

#[inline]
pub(super) fn is_in(set: u128, symbol: u32) -> bool {
    set.checked_shr(symbol).is_some_and(|bits| bits & 1 != 0)
}

#[inline]
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    words_between(SEPARATORS, text)
}

/// The words between the members of an [`ascii_set`].
#[inline]
pub(super) fn words_between(set: u128, mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let start = text.bytes().position(|byte| !is_in(set, byte.into()))?;
        let length = text.bytes().skip(start).position(|byte| is_in(set, byte.into()));
        let word;
        (word, text) = text[start..].split_at(length.unwrap_or(text.len() - start));
        Some(word)
    })
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` is how a program prints a cell without a value.
#[inline]
pub fn is_null(word: &str) -> bool {
    matches!(word, "-1" | "-1." | "-1.0" | "null" | "NULL" | "None" | "nil" | "nan" | "NaN" | "NA")
}

/// Whether a word is a date, or a size such as `640x480`, whose characters could all be cells.
pub(super) fn is_date_or_size(word: &str) -> bool {
    let lengths = || Vec::from_iter(word.split(['-', '.']).map(str::len));
    let is_side = |side: &str| is_digits(side) && side.len() < 5 && !side.starts_with('0');
    let is_size = |(a, b): (&str, &str)| is_side(a) && is_side(b) && a.len().abs_diff(b.len()) < 2;
    word.len() == 10
        && matches!(lengths()[..], [4, 2, 2] | [2, 2, 4])
        && word.split(['-', '.']).all(is_digits)
        || word.len() != 4 && word.len() < 9 && word.split_once('x').is_some_and(is_size)
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let Some(rest) = line.strip_prefix(['#', '%']) else {
        return line.starts_with("//") || line.starts_with("```");
    };
    let is_figure = |symbol: char| symbol.is_ascii_digit() || "#%._-*".contains(symbol);
    let first = rest.split([' ', '\t', ',', ';', '|']).next().unwrap_or(rest);
    // Neither `#12 <puzzle>`, nor cells of which the first is `#`, nor a spreadsheet's error.
    let is_item = is_digits(first)
        && words(rest).skip(1).any(|word| word.len() >= 16 && word.chars().all(is_figure));
    let is_cells = first.len() >= 8
        && first.chars().all(is_figure)
        && first.contains(|it: char| it.is_ascii_digit());
    !is_item && (!is_cells || is_date_or_size(first)) && !starts_with_error_value(line)
}

/// Whether the first field of `line` is what a spreadsheet writes for a formula that failed.
fn starts_with_error_value(line: &str) -> bool {
    let field = line.split([',', ';', '\t', '|']).next().unwrap_or(line).trim_end();
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#DIV/0!", "#ERROR!"];
    errors.contains(&field)
}

/// Whether `line` is empty, only separators, or a rule. 81 dashes are an empty puzzle, and two
/// quotes are a null.
pub fn is_decoration(line: &str) -> bool {
    let is_stroke = |symbol| matches!(symbol, '-' | '_' | '*' | '+' | '~');
    line.trim() != "\"\"" && words(line).all(|word| word.chars().all(is_stroke) && word.len() != 81)
}
