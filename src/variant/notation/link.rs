//! The links of f-puzzles and SudokuPad, and their bare data.

use super::{Unreadable, lz};

/// How every packed JSON object starts.
pub const PACKED: &str = "N4Ig";
/// An id that starts like packed data by chance is shorter than the data of an empty board.
const SHORTEST_DATA: usize = 60;

/// Each site, and what stands before the id of a puzzle in its links.
const SITES: [&str; 7] = [
    "f-puzzles.com/?",
    "f-puzzles.com?",
    "sudokupad.app/",
    "sudokupad.svencodes.com/",
    "app.crackingthecryptic.com/",
    "test.crackingthecryptic.com/",
    "crackingthecryptic.com/sudoku",
];
/// What SudokuPad puts before the data of f-puzzles.
const OF_FPUZZLES: [&str; 2] = ["fpuzzles", "fpuz"];
/// What it puts before data of its own.
const OF_SUDOKUPAD: [&str; 2] = ["scl", "ctc"];

/// Whether a word is a link to a puzzle, with data or without.
pub fn is_address(word: &str) -> bool {
    let starts = ["https://", "http://", "www.", "beta."];
    let host = starts.iter().fold(word, |rest, start| rest.strip_prefix(start).unwrap_or(rest));
    SITES.iter().any(|site| host.strip_prefix(site).is_some_and(|id| !id.is_empty()))
}

/// Whether a word holds packed data, as a link to any site or bare.
pub fn has_data(word: &str) -> bool {
    let (prefix, data) = split(word);
    let is_bare =
        prefix.is_empty() || OF_FPUZZLES.contains(&prefix) || OF_SUDOKUPAD.contains(&prefix);
    let is_linked = word.contains("load=") || is_address(word) || prefix.contains("fpuz");
    !data.is_empty() && (is_linked || is_bare && data.len() >= SHORTEST_DATA)
}

/// The JSON in a link.
pub fn unpack(word: &str) -> Result<String, Unreadable> {
    let (prefix, data) = split(word);
    if let Some(kind) = OF_SUDOKUPAD.into_iter().find(|kind| prefix.ends_with(kind)) {
        return Err(Unreadable::OnlyDrawings(kind));
    } else if data.is_empty() && !word.contains("load=") {
        return Err(Unreadable::ShortLink);
    }
    lz::unpack(unescaped(data.as_bytes()))
}

/// The bytes of a part of a URL, up to any `%` that starts no escape.
fn unescaped(text: &[u8]) -> impl Iterator<Item = u8> {
    let mut bytes = text.iter().copied();
    std::iter::from_fn(move || match bytes.next()? {
        b'%' => {
            let mut figure = || char::from(bytes.next()?).to_digit(16);
            Some((16 * figure()? + figure()?) as u8)
        }
        byte => Some(byte),
    })
}

/// What stands before the data, and the data without any further parameters.
fn split(word: &str) -> (&str, &str) {
    // White space in the JSON changes the later characters.
    let after = |mark: &str| Some(word.find(&format!("{mark}N4"))? + mark.len());
    let marks = ["load="].into_iter().chain(OF_FPUZZLES).chain(OF_SUDOKUPAD);
    let start = marks.filter_map(after).chain(word.find(PACKED)).min().unwrap_or(word.len());
    let (prefix, rest) = word.split_at(start);
    (prefix, rest.split(['?', '&', '#']).next().unwrap_or(rest))
}
