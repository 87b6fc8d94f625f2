//! Finding the boards among the other words of a line.

use super::account::Account;
use super::rules::Rule;
use super::sighting::{Likeness, Sighting, could_hold_board};
use super::spread;
use super::word::read_word;
use crate::grid::{AnyPuzzle, Candidates, Cell, Digit, Grid, ParseGridError};
use crate::input::fault::Flaw;
use crate::input::text::words::{is_cell, is_date, words};

/// Accounts for normalized text. `None` means that nothing there even resembles a board.
pub fn scan(text: &str) -> Option<Account> {
    let sight = |word: &str| Some(Sighting::new(read_word(word)?, word.as_bytes()));
    let mut seen: Vec<_> = words(text).filter(|word| word.len() > 4).filter_map(sight).collect();
    let has_puzzle = seen
        .iter()
        .any(|it| it.likeness < Likeness::Scrap || it.board == Ok(AnyPuzzle::Givens(Grid::EMPTY)));
    if !has_puzzle || text.len() > seen.iter().map(|it| it.length).sum::<usize>() + 81 {
        let spreads = spread::read(text).into_iter().filter(|it| it.is_ok() || !has_puzzle);
        let spreads = spreads.map(|grid| Sighting::new(grid.map(AnyPuzzle::Givens), &[]));
        let place = if has_puzzle { seen.len() } else { 0 };
        seen.splice(place..place, spreads);
    }
    let mut account = Account::of(seen).or_else(|| Some(Account::new(Err(remnant(text)?))))?;
    account.puzzle = match account.puzzle {
        Ok(AnyPuzzle::Givens(grid)) => strike_out(grid, text),
        Err(flaw) if !has_puzzle => Err(stray_separator(text).unwrap_or(flaw)),
        other => other,
    };
    account.add_rule(Rule::in_text(text.as_bytes()));
    Some(account)
}

/// What to warn of in a comment or a title, which is not read.
pub fn aside(text: &str) -> Option<String> {
    let is_puzzle = |word| matches!(read_word(word), Some(Ok(it)) if it.givens() != Grid::EMPTY);
    if could_hold_board(text.as_bytes()) && words(text).any(is_puzzle) {
        return Some("a comment or other markup holds a puzzle, which is not read".to_owned());
    }
    Rule::in_text(text.as_bytes()).map(Rule::warning)
}

/// The struck-out candidates, if this is a line of a HoDoKu library:
/// `:technique:digit:givens:struck out:...`.
pub fn library_field(text: &str) -> Option<&str> {
    let mut fields = text.trim_start().strip_prefix(':')?.split(':');
    fields.nth(2).filter(|givens| givens.len() >= 81).and(fields.next())
}

/// Applies those, each of which is a digit, a row and a column.
fn strike_out(givens: Grid, text: &str) -> Result<AnyPuzzle, Flaw> {
    let Some(struck) = library_field(text).filter(|struck| !struck.trim().is_empty()) else {
        return Ok(AnyPuzzle::Givens(givens));
    };
    let candidate = |word: &str| match *word.as_bytes() {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            Cell::new(usize::from(9 * (row - b'1') + column - b'1')).zip(Digit::new(digit - b'0'))
        }
        _ => None,
    };
    let mut marks = Candidates::from(&givens);
    for word in words(struck) {
        let (cell, digit) = candidate(word).ok_or(Flaw::StruckOut)?;
        marks[cell] = marks[cell].without(digit);
    }
    Ok(AnyPuzzle::Marks(marks))
}

/// The flaw for 81 characters of which one, such as a space, splits the puzzle in two.
fn stray_separator(text: &str) -> Option<Flaw> {
    let text = text.trim();
    let (cell, found) = Cell::all().zip(text.chars()).find(|&(_, symbol)| !is_cell(symbol))?;
    let fits = text.chars().count() == 81 && text.matches(is_cell).count() >= 79;
    fits.then_some(Flaw::Cells(ParseGridError::Character { found, cell }))
}

/// The flaw for a line of little but cells, in no arrangement that makes a puzzle.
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
