//! A board that is written as one word, sound or damaged.

use super::words::{self, is_digits};
use super::{CellRun, Spelling, Written};
use crate::grid::{Candidates, Cell, Digit, Grid};
use crate::input::Flaw;
use crate::variant::{USUAL_SIZES, Word, side_of};

/// The grid that these bytes spell, if they are exactly 81 digits and dots.
#[inline]
pub fn exact_grid(bytes: &[u8]) -> Option<Grid> {
    let bytes: [u8; 81] = bytes.try_into().ok()?;
    let value = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    Grid::from_values(bytes.map(value)).ok()
}

/// `None` means that the word does not even resemble a board.
pub fn read_word(word: &str, spelling: Spelling) -> Option<Written> {
    let cells = spelling.cells();
    if let Some(exponent) = spreadsheet_exponent(word) {
        // Only a solution is sure to have kept its first digit.
        let found = if exponent + 1 == cells { cells } else { 1 };
        let board = Written { cells: found, ..Written::of_text(Flaw::Spreadsheet, word) };
        return (cells / 2 + 1..cells).contains(&exponent).then_some(board);
    } else if word.len() < (3 * cells / 4).min(20) {
        return None;
    }
    // HoDoKu puts a plus before each digit that was placed, and a sentence may end with a solution.
    let is_placed = |after: &str| after.starts_with(|digit| matches!(digit, '1'..='9'));
    let placed = word.split('+').skip(1).all(is_placed).then(|| word.replace('+', ""));
    let full = word.strip_suffix('.').filter(|it| !it.contains(['.', '0']));
    let word =
        placed.as_deref().into_iter().chain(full).find(|it| it.len() == cells).unwrap_or(word);
    let run = CellRun::of_characters(word, spelling);
    if spelling.is_classic() && (700..=760).contains(&run.len()) && run.strays < 70 {
        let damaged = |error| Written::damaged(Flaw::Marks(error), &run, spelling);
        return Some(word.parse().map_or_else(damaged, Written::of_marks));
    }
    let board = Written::of_cells(&run, spelling);
    let Err(flaw) = board.content else { return Some(board) };
    let content = Err(diagnose(word, spelling).unwrap_or(flaw));
    resembles_board(word, &run, spelling).then(|| Written { content, text: word.into(), ..board })
}

fn resembles_board(word: &str, run: &CellRun, spelling: Spelling) -> bool {
    let (cells, misfits) = (spelling.cells(), run.misfits(spelling));
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let has_whole = word.split(|it| !spelling.is_cell(it)).any(|part| part.len() >= cells);
    let is_glued = has_whole && run.strays > 0 && (spelling.size >= 9 || 3 * misfits <= run.len());
    // A word this long is no hash, so an odd choice of blank is likelier.
    let has_odd_blanks = run.len() > 64 && 5 * digits >= cells;
    let is_near =
        8 * run.len().abs_diff(cells) <= cells && (5 * misfits <= cells || has_odd_blanks);
    10 * misfits <= run.len() || is_near || is_glued && digits > 0
}

/// The exponent of a word like `4.30021E+78`. With a decimal comma, it is like `30021E+78`.
fn spreadsheet_exponent(word: &str) -> Option<usize> {
    let (mantissa, exponent) = word.get(..word.len().min(30))?.split_once('+')?;
    mantissa.strip_suffix(['E', 'e'])?.parse::<f64>().ok().and(exponent.parse().ok())
}

/// What happened to a word of the wrong length, if it shows.
pub fn diagnose(word: &str, spelling: Spelling) -> Option<Flaw> {
    let (found, expected) = (word.len(), spelling.cells());
    let read = |word: &str, it: Spelling| CellRun::of_characters(word, it).to_board(it).ok();
    if is_digits(word) && !word.starts_with('0') && (expected / 2 + 1..expected).contains(&found) {
        // Cells shifted by any other damage all but surely break the rules.
        let restored = read(&format!("{word:0>expected$}"), spelling);
        if found > 30 && word.trim_end_matches('0').len() <= 17 {
            return Some(Flaw::Spreadsheet);
        } else if word.contains('0') && restored.is_some_and(|it| it.repeats_in_lines() == 0) {
            return Some(Flaw::LeadingZeros(found, expected));
        }
    }
    let size = side_of(found).filter(|it| *it != spelling.size && USUAL_SIZES.contains(it))?;
    let flaw = Flaw::OtherSize { found: size, expected: spelling.size };
    read(word, Spelling::new(size, None)).and(Some(flaw))
}

/// The position on a line of a HoDoKu library: `:technique:digit:givens:struck out:...`. Each
/// candidate that is struck out is a digit, a row and a column.
pub fn library_position(text: &str, spelling: Spelling) -> Option<Written> {
    let mut fields =
        text.trim_start().strip_prefix(':')?.split(':').filter(|_| spelling.is_classic());
    let (givens, struck) = (read_word(fields.nth(2)?, spelling)?, fields.next()?);
    let Some(board) = givens.digits() else { return Some(givens) };
    let candidate = |word: &str| {
        let [digit, row, column] = <[u8; 3]>::try_from(word.as_bytes()).ok()?;
        let [row, column] = [row, column].map(|it| (b'1'..=b'9').position(|known| known == it));
        Cell::new(9 * row? + column?).zip(Digit::new(digit.wrapping_sub(b'0')))
    };
    let mut marks = Candidates::from(&board.to_grid()?);
    for word in words::of(struck) {
        let Some((cell, digit)) = candidate(word) else {
            return Some(Written { content: Err(Flaw::StruckOut(Word::new(word))), ..givens });
        };
        marks[cell] = marks[cell].without(digit);
    }
    Some(Written::of_marks(marks))
}
