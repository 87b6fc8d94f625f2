//! The cells in a line of source code.

use super::Spelling;
use super::words::{before, in_row};

/// A line without its comment, and without what follows its last closing bracket.
pub fn code(line: &str) -> &str {
    let code = [" #", "]#", ",#", "//", "/*", "]]"].into_iter().fold(line, before);
    let closed = code.trim_end_matches([' ', ',', ';', '.']).strip_suffix([']', '}', ')']);
    closed.unwrap_or(code).trim_matches(' ')
}

/// What may be the cells within a line such as `board = [[5, 3, 0],`, `Row 1: 5 3 0` or
/// `53..7.... (checked)`. They start the line, or follow a name.
pub fn listed_cells(code: &str, spelling: Spelling) -> impl Iterator<Item = &str> {
    let is_row = code.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("row"));
    let is_named = code.starts_with(char::is_alphabetic) || code.contains(['=', ':']);
    let opens = move |symbol| is_named && "([{=".contains(symbol) || is_row && symbol == ':';
    let rests = code.match_indices(opens).take(8).map(|(at, _)| &code[at + 1..]);
    [code].into_iter().chain(rests).filter_map(move |text| {
        let note = in_row(text).find(|word| !is_cells(word, spelling));
        let cells = before(note.map_or(text, |note| before(text, note)), " -- ");
        // One word of cells may be a number in a title: `seed = 123456789`, `0.0012345 seconds`.
        let is_set_off = cells.contains(['"', '\'']) || cells.trim_end().ends_with([',', '(', '[']);
        let is_row = in_row(cells).count() > 1 || is_set_off || cells.matches('.').count() > 1;
        is_row.then(|| cells.trim_end_matches([' ', ',', ';', '[', '(', ']']))
    })
}

fn is_cells(word: &str, spelling: Spelling) -> bool {
    // On a large board, many a short word is made of the letters that are digits.
    let is_lower = word.bytes().all(|it| it.is_ascii_lowercase() && it != b'x');
    let is_prose = is_lower && (2..8).contains(&word.len());
    spelling.lone_cell(word).is_some() || spelling.is_run(word) && !is_prose
}
