//! One word that is, or once was, a board.

use super::cells::CellRun;
use super::spelling::Spelling;
use super::words::{is_digits, words};
use super::written::{Content, Written};
use crate::grid::{Candidates, Cell, Digit, Grid};
use crate::input::fault::Flaw;
use crate::variant::{Word, side_of};

/// The grid that these bytes spell, if they are exactly 81 digits and dots.
#[inline]
pub fn exact_grid(bytes: &[u8]) -> Option<Grid> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    let mut values = [0; 81];
    for (value, &byte) in values.iter_mut().zip(bytes) {
        *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    }
    Grid::from_values(values).ok()
}

/// `None` means that the word does not even resemble a board.
pub fn read_word(word: &str, spelling: Spelling) -> Option<Written> {
    let cells = spelling.cells();
    if let Some(exponent) = spreadsheet_exponent(word) {
        // Only a solution is sure to have kept its first digit.
        let is_board = (cells / 2 + 1..cells).contains(&exponent);
        let cells = if exponent + 1 == cells { cells } else { 1 };
        return is_board.then(|| Written {
            cells,
            text: word.into(),
            ..Written::none(Flaw::Spreadsheet)
        });
    }
    if word.len() < (3 * cells / 4).min(20) {
        return None;
    }
    // HoDoKu puts a plus before each digit that was placed rather than given.
    let is_placed = |after: &str| after.starts_with(|digit| matches!(digit, '1'..='9'));
    if word.len() > cells
        && word.len() - word.matches('+').count() == cells
        && word.split('+').skip(1).all(is_placed)
    {
        return read_word(&word.replace('+', ""), spelling);
    }
    // A sentence may end with a solution.
    if let Some(full) =
        word.strip_suffix('.').filter(|it| it.len() == cells && !it.contains(['.', '0']))
    {
        return read_word(full, spelling);
    }
    let run = CellRun::of_characters(word, spelling);
    if spelling.is_classic() && (700..=760).contains(&run.len()) {
        return match word.parse() {
            Ok(marks) => Some(Written::of_marks(marks)),
            Err(error) => {
                (run.strays < 70).then(|| Written::damaged(Flaw::Marks(error), &run, spelling))
            }
        };
    }
    let board = Written::of_cells(&run, spelling);
    let Err(flaw) = board.content else { return Some(board) };
    resembles_board(word, &run, spelling).then(|| Written {
        content: Err(diagnose(word, spelling).unwrap_or(flaw)),
        text: word.into(),
        ..board
    })
}

fn resembles_board(word: &str, run: &CellRun, spelling: Spelling) -> bool {
    let (cells, misfits) = (spelling.cells(), run.misfits(spelling));
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_glued = || word.split(|it| !spelling.is_cell(it)).any(|part| part.len() >= cells);
    // A word this long is no hash, so an odd choice of blank is likelier.
    let has_odd_blanks = run.len() > 64 && 5 * digits >= cells;
    let is_near = 8 * run.len().abs_diff(cells) <= cells;
    10 * misfits <= run.len()
        || is_near && (5 * misfits <= cells || has_odd_blanks)
        || run.strays > 0
            && digits > 0
            && (spelling.size >= 9 || 3 * misfits <= run.len())
            && is_glued()
}

/// That of a word like `4.30021E+78`. With a decimal comma, it is like `30021E+78`.
fn spreadsheet_exponent(word: &str) -> Option<usize> {
    let (mantissa, exponent) = word.get(..word.len().min(30))?.split_once('+')?;
    mantissa.strip_suffix(['E', 'e'])?.parse::<f64>().ok().and(exponent.parse().ok())
}

/// What happened to a word of the wrong length, if it shows.
pub fn diagnose(word: &str, spelling: Spelling) -> Option<Flaw> {
    let (found, expected) = (word.len(), spelling.cells());
    if is_digits(word) && !word.starts_with('0') && (expected / 2 + 1..expected).contains(&found) {
        if found > 30 && word.trim_end_matches('0').len() <= 17 {
            return Some(Flaw::Spreadsheet);
        }
        // Cells shifted by any other damage all but surely break the rules.
        let restored =
            CellRun::of_characters(&format!("{word:0>expected$}"), spelling).to_board(spelling);
        if word.contains('0') && restored.is_ok_and(|it| it.repeats_in_lines() == 0) {
            return Some(Flaw::LeadingZeros { found, expected });
        }
    }
    let other = Spelling::new(
        side_of(found).filter(|&it| it != spelling.size && Spelling::is_usual_size(it))?,
        None,
    );
    let is_board = CellRun::of_characters(word, other).to_board(other).is_ok();
    is_board.then_some(Flaw::OtherSize { found: other.size, expected: spelling.size })
}

/// The position on a line of a HoDoKu library: `:technique:digit:givens:struck out:...`. Each
/// candidate that is struck out is a digit, a row and a column.
pub fn library_position(text: &str, spelling: Spelling) -> Option<Written> {
    let mut fields =
        text.trim_start().strip_prefix(':').filter(|_| spelling.is_classic())?.split(':');
    let (givens, struck) = (read_word(fields.nth(2)?, spelling)?, fields.next()?);
    let Ok(Content::Digits(board)) = &givens.content else { return Some(givens) };
    let candidate = |word: &str| match *word.as_bytes() {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            Cell::new(usize::from(9 * (row - b'1') + column - b'1')).zip(Digit::new(digit - b'0'))
        }
        _ => None,
    };
    let mut marks = Candidates::from(&board.to_grid()?);
    for word in words(struck) {
        let Some((cell, digit)) = candidate(word) else {
            return Some(Written { content: Err(Flaw::StruckOut(Word::new(word))), ..givens });
        };
        marks[cell] = marks[cell].without(digit);
    }
    Some(Written::of_marks(marks))
}
