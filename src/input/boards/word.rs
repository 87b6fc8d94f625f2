//! One word that is, or once was, a board.

use super::rules::is_region_map;
use super::sighting::{LONGEST_HASH, MaybeBoard, SHORTEST_BOARD};
use crate::grid::{AnyPuzzle, Grid, cell_value};
use crate::input::fault::Flaw;
use crate::input::text::words::is_cell;

/// The grid that these bytes spell, if they are exactly 81 cells.
pub fn exact_grid(bytes: &[u8]) -> Option<Grid> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    let value = |byte: u8| match byte {
        b'.' | b'_' | b'-' | b'*' | b'x' | b'X' => 0,
        _ => byte.wrapping_sub(b'0'),
    };
    let mut values = [0; 81];
    values.iter_mut().zip(bytes).for_each(|(slot, &byte)| *slot = value(byte));
    Grid::from_values(values).ok()
}

/// `None` means that the word does not even resemble a board.
pub fn read_word(word: &str) -> Option<MaybeBoard> {
    // HoDoKu puts a plus before each digit that was placed rather than given.
    let is_placed = |after: &str| after.starts_with(|digit| matches!(digit, '1'..='9'));
    let has_placed = word.len() > 81 && word.split('+').skip(1).all(is_placed);
    let placed = || exact_grid(has_placed.then(|| word.replace('+', ""))?.as_bytes());
    if let Some(grid) = exact_grid(word.as_bytes()).or_else(placed) {
        let is_pattern = grid == Grid::EMPTY && word.bytes().any(|it| it != word.as_bytes()[0]);
        return Some(if is_pattern { Err(Flaw::Pattern) } else { Ok(AnyPuzzle::Givens(grid)) });
    }
    if is_huge_number(word) {
        return Some(Err(Flaw::Spreadsheet));
    }
    if word.len() < 16 {
        return None;
    }
    if let Some(side) = other_size(word) {
        return Some(Err(Flaw::OtherSize(side)));
    }
    let (length, cells) = (word.chars().count(), word.matches(is_cell).count());
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let resembles = match length {
        ..SHORTEST_BOARD => false,
        // Longer than any common hash, so an odd choice of blank is likelier.
        70..=90 => digits >= 15 || 10 * cells >= 8 * length,
        _ => 10 * cells >= 9 * length,
    };
    let is_glued = |run: &str| run.len() > LONGEST_HASH && digits > 0;
    let resembles =
        resembles || word.split(|it| !is_cell(it)).any(is_glued) || is_region_map(word.as_bytes());
    resembles.then(|| match length {
        700..=760 => word.parse().map(AnyPuzzle::Marks).map_err(Flaw::Cells),
        162.. if cells == length && length < 700 => Err(Flaw::Joined(length)),
        _ => Err(diagnose(word)),
    })
}

/// Whether `word` is like `4.30021E+78`. With a decimal comma, it is like `30021E+78`.
fn is_huge_number(word: &str) -> bool {
    let Some((mantissa, exponent)) = word.split_once(['E', 'e']) else {
        return false;
    };
    mantissa.parse::<f64>().is_ok()
        && exponent.starts_with('+')
        && matches!(exponent.parse(), Ok(20..=81_u8))
}

fn other_size(word: &str) -> Option<usize> {
    let side = [4, 6, 12, 16, 25].into_iter().find(|side| side * side == word.len())?;
    let fits = |symbol: char| match cell_value(symbol) {
        Some(value) => usize::from(value) <= side,
        None => side > 9 && symbol.is_ascii_alphabetic(),
    };
    word.chars().all(fits).then_some(side)
}

/// Why a word that resembles a grid is not one.
fn diagnose(word: &str) -> Flaw {
    let is_integer = word.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0');
    if is_integer && (41..81).contains(&word.len()) {
        if word.trim_end_matches('0').len() <= 17 {
            return Flaw::Spreadsheet;
        }
        // Cells shifted by any other damage all but surely break the rules.
        let restored = exact_grid(format!("{word:0>81}").as_bytes());
        if word.contains('0') && restored.is_some_and(|grid| grid.conflict().is_none()) {
            return Flaw::LeadingZeros(word.len());
        }
    }
    word.parse::<Grid>().err().map_or(Flaw::Text, Flaw::Cells)
}
