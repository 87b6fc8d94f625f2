//! The cells in a line of source code.

use crate::input::text::names::Folded;
use crate::input::text::words::{ascii_set, is_cell, lone_cell, words_between};

/// The cells within a line such as `board = [[5, 3, 0], # first` or `53..7.... (checked)`.
pub fn listed_cells(line: &str) -> Option<&str> {
    let code = ["#", "//", "/*", " -- "].iter().fold(line, |text, mark| before(text, mark));
    let text = after_name(code).unwrap_or(code);
    let note = row_words(text).find(|word| !is_cells(word));
    let cells = note.map_or(text, |note| before(text, note));
    // One word of cells may be a number in a title: `seed = 123456789`, `0.0012345 seconds`.
    let is_set_off = match text.len() < code.len() {
        true => cells.contains(['"', '\'']),
        false => {
            note.is_none() || cells.matches('.').count() > 1 || !cells.trim_end().ends_with(is_cell)
        }
    };
    let words = row_words(cells).count();
    (words == 1 && is_set_off || words >= 3).then_some(cells)
}

/// What follows a name: from the bracket that opens a list of cells, or from `=` or `Row 1:`.
fn after_name(code: &str) -> Option<&str> {
    row_words(code).next().filter(|word| *word == "x" || !is_cells(word))?;
    let is_list = |rest: &&str| {
        let inside = rest.split(['(', '[', '{', ')', ']', '}']).next().unwrap_or_default();
        row_words(inside).take_while(|word| is_cells(word)).count() >= 3
    };
    let mut lists = code.match_indices(['(', '[', '{']).map(|(at, _)| &code[at + 1..]);
    let is_row = Folded::new(code.as_bytes()).as_str().starts_with("row") && !code.contains('=');
    lists.find(is_list).or_else(|| Some(code.split_once(if is_row { ':' } else { '=' })?.1))
}

fn is_cells(word: &str) -> bool {
    lone_cell(word).is_some() || word.chars().all(is_cell)
}

pub fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}

/// The words between the signs that may stand in a row.
pub fn row_words(text: &str) -> impl Iterator<Item = &str> {
    words_between(const { ascii_set(b" \t,;|!:\"'[]{}()") }, text)
}
