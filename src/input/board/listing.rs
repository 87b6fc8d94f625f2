//! The cells in a line of source code.

use super::spelling::Spelling;
use super::words::{ascii_set, words_between};

/// The words between the signs that may stand in a row.
pub fn row_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    words_between(const { ascii_set(b" \t,;|!:&\"'[]{}()") }, text)
}

/// A line without its comment, and without what follows its last closing bracket.
pub fn code(line: &str) -> &str {
    let code =
        [" #", "]#", ",#", "//", "/*", "]]"].iter().fold(line, |text, mark| before(text, mark));
    let closed = code.trim_end_matches([' ', ',', ';', '.']).strip_suffix([']', '}', ')']);
    closed.unwrap_or(code).trim_matches(' ')
}

/// The cells within a line such as `board = [[5, 3, 0],` or `53..7.... (checked)`.
pub fn listed_cells(code: &str, spelling: Spelling) -> Option<&str> {
    let text = after_name(code, spelling).unwrap_or(code);
    let note = row_words(text).find(|word| !is_cells(word, spelling));
    let cells = before(note.map_or(text, |note| before(text, note)), " -- ");
    // One word of cells may be a number in a title: `seed = 123456789`, `0.0012345 seconds`.
    let is_set_off = match text.len() < code.len() {
        true => cells.contains(['"', '\'']),
        false => cells.trim_end().ends_with(['"', '\'', ',', '(', '[']),
    };
    let is_row = row_words(cells).count() > 1 || is_set_off || cells.matches('.').count() > 1;
    is_row.then(|| cells.trim_end_matches([' ', ',', ';', '[', '(', ']']))
}

/// What follows a name: from the bracket that opens a list of cells, or from `=` or `Row 1:`.
fn after_name(code: &str, spelling: Spelling) -> Option<&str> {
    let is_list = |rest: &&str| {
        let inside = rest.split(['(', '[', '{', ')', ']', '}']).next().unwrap_or_default();
        row_words(inside).take_while(|word| is_cells(word, spelling)).count() >= 3
    };
    let mut lists = code.match_indices(['(', '[', '{']).map(|(at, _)| &code[at + 1..]);
    let is_row =
        code.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("row")) && !code.contains('=');
    let is_named = code.starts_with(char::is_alphabetic) || code.contains(['=', ':']);
    let assigned = || Some(code.split_once(if is_row { ':' } else { '=' })?.1);
    lists.find(is_list).or_else(assigned).filter(|_| is_named)
}

fn is_cells(word: &str, spelling: Spelling) -> bool {
    // On a large board, many a short word is made of the letters that are digits.
    let is_prose = word.len() > 1
        && word.len() < 8
        && word.bytes().all(|it| it.is_ascii_lowercase() && it != b'x');
    spelling.lone_cell(word).is_some() || spelling.is_run(word) && !is_prose
}

fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}
