//! One puzzle that stands alone: an argument, a table's cell or a JSON string.

use super::grid::{GridFormat, GridStyle};
use super::serial::SerialFormat;
use crate::grid::{AnyPuzzle, Grid};
use crate::input::boards::account::Account;
use crate::input::boards::array;
use crate::input::boards::scan::scan;
use crate::input::boards::shapes::Shapes;
use crate::input::boards::sighting::MaybeBoard;
use crate::input::boards::word::exact_grid;
use crate::input::fault::Flaw;
use crate::input::text::boundary;
use crate::input::text::unicode::normalize;
use crate::input::text::words::words;
use crate::input::{Fault, Records, Solution};

/// Reads one puzzle in any form: a line, nine rows, a JSON array or pencil marks.
pub fn parse_puzzle(text: &str) -> Result<AnyPuzzle, Fault> {
    parse_bytes(text.as_bytes())
}

/// As [`parse_puzzle`], for text in any encoding that a file may have.
pub fn parse_bytes(bytes: &[u8]) -> Result<AnyPuzzle, Fault> {
    read_board(bytes).map_err(Fault)
}

pub fn read_board(bytes: &[u8]) -> MaybeBoard {
    account_for(bytes).puzzle
}

/// The puzzle, with whatever stands beside it.
pub fn account_for(bytes: &[u8]) -> Account {
    if let Some(grid) = exact_grid(bytes).filter(|grid| *grid != Grid::EMPTY) {
        return Account::new(Ok(AnyPuzzle::Givens(grid)));
    }
    let text = normalize(bytes);
    let text = text.trim_matches([' ', '\n', '\r']);
    if words(text).next().is_none() {
        return Account::new(Err(Flaw::Missing));
    }
    if let Some(board) = array::parse_board(text) {
        return Account::new(board);
    }
    if boundary::count_lines(text.as_bytes()) >= 3
        && let Some(account) = account_for_rows(text)
    {
        return account;
    }
    let mut account = scan(text).unwrap_or_else(|| Account::new(Err(Flaw::Text)));
    let others = account.spares.iter().flatten().filter(|spare| !spare.is_full()).count();
    if others > 0 {
        account.puzzle = Err(Flaw::Several(1 + others));
    }
    account.label = account.label.filter(Result::is_ok);
    account
}

fn account_for_rows(text: &str) -> Option<Account> {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.is_empty());
    let (mut style, mut records) = (GridStyle::default(), Records::default());
    lines().for_each(|line| style.learn(line));
    let rows = style.rows;
    records.reset(style.has_marks(), 0);
    GridFormat::new(style, false).parse(text.as_bytes(), 1, true, &mut records).ok()?;
    if records.is_empty() || !records.malformed().is_empty() {
        let mut shapes = Shapes::default();
        lines().for_each(|line| shapes.add(line));
        let first = || records.malformed().first().filter(|_| !shapes.is_wrapped());
        let flaw = shapes.refusal(rows).or_else(|| Some(first()?.fault.0))?;
        return Some(Account::new(Err(flaw)));
    }
    let several = Err(Flaw::Several(records.len()));
    let mut account =
        Account::new(if records.len() == 1 { Ok(records.puzzle(0)) } else { several });
    if let Solution::Given(solution) = records.solution(0) {
        account.label = Some(Ok(AnyPuzzle::Givens(*solution)));
    }
    Some(account)
}
