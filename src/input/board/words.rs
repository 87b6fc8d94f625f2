//! The words of a line, and the lines that hold no record.

pub fn of(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_sign = |it| matches!(it, '/' | '#' | '=' | '`' | '<' | '>' | '\n' | '\x0c' | '\r');
    text.split(move |it| is_sign(it) || parts_cells(it)).filter(|word| !word.is_empty())
}

/// The words between the signs that may stand in a row of a grid.
pub(super) fn in_row(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|it| it == '!' || parts_cells(it)).filter(|word| !word.is_empty())
}

fn parts_cells(symbol: char) -> bool {
    let is_bracket = matches!(symbol, '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'');
    is_bracket || matches!(symbol, ' ' | '\t' | ',' | ';' | ':' | '|' | '&')
}

/// The text before the first `mark`, or all of it.
pub fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` is how a program prints a cell without a value.
pub fn is_null(word: &str) -> bool {
    matches!(word, "-1" | "-1." | "-1.0" | "null" | "NULL" | "None" | "nil" | "nan" | "NaN" | "NA")
}

/// Whether a word is a date, or a size such as `640x480`, whose characters could all be cells.
pub(super) fn is_date_or_size(word: &str) -> bool {
    let lengths = || word.split(['-', '.']).map(|it| if is_digits(it) { it.len() } else { 0 });
    let is_date = word.len() == 10 && (lengths().eq([4, 2, 2]) || lengths().eq([2, 2, 4]));
    let is_side = |side: &str| is_digits(side) && side.len() < 5 && !side.starts_with('0');
    let is_size = |(a, b): (&str, &str)| is_side(a) && is_side(b) && a.len().abs_diff(b.len()) < 2;
    is_date || word.len() != 4 && word.len() < 9 && word.split_once('x').is_some_and(is_size)
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let Some(rest) = line.strip_prefix(['#', '%']) else {
        return line.starts_with("//") || line.starts_with("```");
    };
    let is_figures = |word: &str| word.bytes().all(|it| b"0123456789#%._-*".contains(&it));
    let first = rest.split([' ', '\t', ',', ';', '|']).next().unwrap_or(rest);
    // Neither `#12 <puzzle>`, nor cells of which the first is `#`, nor a spreadsheet's error.
    let is_item = is_digits(first) && of(rest).skip(1).any(|it| it.len() >= 16 && is_figures(it));
    let is_cells = first.len() >= 8 && is_figures(first) && first.contains(char::is_numeric);
    let errors = ["N/A", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "DIV/0!", "ERROR!"];
    let is_error = errors.contains(&first) && !rest[first.len()..].trim_end().starts_with(' ');
    !is_item && !is_error && (!is_cells || is_date_or_size(first))
}

/// Whether `line` is empty, only separators, or a rule. 81 dashes are an empty puzzle, and two
/// quotes are a null.
pub fn is_decoration(line: &str) -> bool {
    let is_stroke = |symbol| matches!(symbol, '-' | '_' | '*' | '+' | '~');
    line.trim() != "\"\"" && of(line).all(|word| word.chars().all(is_stroke) && word.len() != 81)
}
