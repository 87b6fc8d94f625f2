//! Finding the puzzle, and its solution, among the other words of a line.

use super::spread;

use super::words::{is_cell, is_date, words};
use crate::grid::{AnyPuzzle, Cell, Grid, ParseGridError, cell_value};
use crate::input::fault::Flaw;
use crate::input::{Fault, Solution};

/// A shorter word is never taken for a damaged grid of 81 cells.
pub const SHORTEST_GRID: usize = 20;

/// What a line holds.
pub struct Finding {
    pub puzzle: Result<AnyPuzzle, Fault>,
    pub solution: Solution,
    /// How many well-formed grids with blanks there are.
    pub puzzles: usize,
}

/// Looks for a puzzle in normalized text. `None` means that nothing there even resembles one.
///
/// The puzzle is the first grid with a blank, and the solution the first without. A damaged grid
/// keeps its place in that order, so that its neighbour is not read in its stead.
pub fn scan(text: &str) -> Option<Finding> {
    let (mut open, mut damaged, mut puzzles) = (None, None, 0);
    let mut full = [None; 2];
    for word in words(text).filter(|word| word.len() > 4) {
        match read_word(word) {
            None => {}
            Some(Ok(position)) if position.is_full() => {
                full[usize::from(full[0].is_some())].get_or_insert(position.givens());
            }
            Some(Ok(position)) => {
                puzzles += 1;
                open.get_or_insert(Ok(position));
            }
            Some(Err(cause)) if open.is_none() && is_nearly_a_puzzle(word) => {
                open = Some(Err(cause))
            }
            Some(Err(cause)) => damaged = damaged.or(Some((cause, word.len()))),
        }
    }
    let mut solution = match (full[0], damaged) {
        (Some(grid), _) => Solution::Given(grid),
        (None, Some((cause, SHORTEST_GRID..))) => Solution::Unreadable(Fault(cause)),
        _ => Solution::Absent,
    };
    let puzzle = if let Some(open) = open {
        open
    } else if let Some(spread) = spread::read(text) {
        spread.map(|grids| {
            let (puzzle, second) = puzzle_first(grids);
            solution = second.or(full[0]).map_or(Solution::Absent, Solution::Given);
            AnyPuzzle::Givens(puzzle)
        })
    } else if let Some((cause, _)) = damaged {
        Err(stray_separator(text).unwrap_or(cause))
    } else if let Some(grid) = full[0] {
        solution = full[1].map_or(Solution::Absent, Solution::Given);
        Ok(AnyPuzzle::Givens(grid))
    } else {
        Err(remnant(text)?)
    };
    Some(Finding { puzzle: puzzle.map_err(Fault), solution, puzzles })
}

fn puzzle_first(grids: spread::GridPair) -> spread::GridPair {
    match grids {
        (first, Some(second)) if first.clue_count() == 81 => (second, Some(first)),
        _ => grids,
    }
}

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

/// Reads a word that is, or once was, a grid.
fn read_word(word: &str) -> Option<Result<AnyPuzzle, Flaw>> {
    if let Some(grid) = exact_grid(word.as_bytes()) {
        return Some(Ok(AnyPuzzle::Givens(grid)));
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
        ..SHORTEST_GRID => false,
        // Longer than any common hash, so an odd choice of blank is likelier.
        70..=90 => digits >= 15 || 10 * cells >= 8 * length,
        _ => 10 * cells >= 9 * length,
    };
    resembles.then(|| match length {
        700..=760 => word.parse().map(AnyPuzzle::Marks).map_err(Flaw::Cells),
        _ => Err(diagnose(word)),
    })
}

/// Whether a damaged word is surely the puzzle, rather than a solution, a hash or a serial number.
fn is_nearly_a_puzzle(word: &str) -> bool {
    word.len() > 64 && word.chars().filter(|&symbol| cell_value(symbol) == Some(0)).count() > 8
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

/// The cause for 81 characters of which one, such as a space, splits the puzzle in two.
fn stray_separator(text: &str) -> Option<Flaw> {
    let text = text.trim();
    let (cell, found) = Cell::all().zip(text.chars()).find(|&(_, symbol)| !is_cell(symbol))?;
    let fits = text.chars().count() == 81 && text.matches(is_cell).count() >= 79;
    fits.then_some(Flaw::Cells(ParseGridError::Character { found, cell }))
}

/// The cause for a line of little but cells, in no arrangement that makes a puzzle.
fn remnant(text: &str) -> Option<Flaw> {
    let text = text.trim();
    let cells = text.matches(is_cell).count();
    let letters = text.matches(|symbol: char| symbol.is_alphabetic() && !is_cell(symbol)).count();
    let is_stump = cells > 0 && cells == text.len() && !is_date(text);
    let is_scattered = cells >= 27 && letters * 8 <= cells;
    (is_stump || is_scattered).then(|| match text.parse::<Grid>() {
        Err(error) => Flaw::Cells(error),
        Ok(_) => Flaw::Uneven,
    })
}
