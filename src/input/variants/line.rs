//! A variant on one line.

use std::borrow::Cow;

use super::written::{Written, is_region_map};
use crate::input::boards::rules::{andoku_rules, cages_in};
use crate::input::text::words::words;
use crate::variant::{Cells, side_of};

/// What stands on a normalized line: words that are boards, or else one or two boards spread over
/// all of it. Andoku's `givens|regions|X` may have our rules for its tag, and `|cages` after it.
pub fn written_on(text: &str) -> Written<'_> {
    let (mut written, rows) = (Written::default(), words(text).count());
    if rows >= 12 && words(text).all(|row| row.len() == rows) {
        return Written { puzzle: text.into(), ..written };
    }
    if let Some(rules) = andoku_rules(text) {
        (written.rules, written.places.rules, written.places.regions) = (rules.into(), true, true);
    }
    let cages = cages_in(text).unwrap_or_default();
    (written.cages, written.places.cages) = (cages.into(), !cages.is_empty());
    let is_cells = |word: &str| {
        let is_odd = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x' || *byte == b'+';
        let is_word = side_of(word.len()).is_none_or(|side| side <= 9);
        let is_text = is_word && 4 * word.bytes().filter(is_odd).count() > word.len();
        word.len() >= 12 && (!is_text || is_region_map(word))
    };
    let mut boards: Vec<_> = words(text).filter(|word| is_cells(word)).collect();
    // A board outranks a long number, and a puzzle its solution.
    let longest = boards.iter().map(|it| it.len()).max().unwrap_or(0);
    boards.retain(|word| 2 * word.len() > longest);
    let map = (0..boards.len())
        .rfind(|&at| (boards.len() > 1 || text.contains('|')) && is_region_map(boards[at]));
    let is_in_place =
        |&at: &usize| written.places.regions && text.split('|').nth(1) == boards.get(at).copied();
    if let Some(map) = map.or(Some(1).filter(is_in_place)).filter(|&at| at < boards.len()) {
        (written.regions, written.places.regions) = (boards.remove(map).into(), true);
    }
    boards.sort_by_key(|word| !word.contains(['.', '0', '_', '-', '*']));
    match boards[..] {
        [] if written.places.regions => {
            written.puzzle = text.split('|').next().unwrap_or(text).into()
        }
        [] => (written.puzzle, written.solution) = spread(text),
        [puzzle, ref others @ ..] => {
            written.puzzle = puzzle.into();
            written.others.extend(others.iter().map(|&word| ("".into(), word.into())));
        }
    }
    written
}

/// The same for a text that is one puzzle in any form, perhaps with its rules after it.
pub fn written_alone(text: &str) -> Written<'_> {
    let has_parts = text.contains('|') && !text.trim().contains('\n');
    let with_parts = has_parts.then(|| written_on(text)).filter(|it| !it.places.is_classic());
    with_parts.unwrap_or_else(|| Written { puzzle: text.trim().into(), ..Written::default() })
}

/// A line of separate cells, halved if it has those of a puzzle and its solution.
fn spread(text: &str) -> (Cow<'_, str>, Cow<'_, str>) {
    let cells = Cells::of(text, |count| side_of(count).is_some()).len();
    let is_pair = cells.is_multiple_of(2) && side_of(cells / 2).is_some();
    let middle = words(text).nth(words(text).count() / 2).filter(|_| is_pair);
    let (puzzle, solution) =
        text.split_at(middle.map_or(text.len(), |it| it.as_ptr().addr() - text.as_ptr().addr()));
    (puzzle.into(), solution.into())
}
