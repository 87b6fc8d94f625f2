//! One puzzle that stands alone: an argument, a table's cell or a JSON string.

use super::array;
use super::grid::{GridFormat, GridStyle};
use super::serial::SerialFormat;
use crate::grid::{AnyPuzzle, Grid};
use crate::input::fault::Flaw;
use crate::input::text::boundary;
use crate::input::text::scan::{exact_grid, scan};
use crate::input::text::unicode::normalize;
use crate::input::text::words::words;
use crate::input::{Fault, Records, Solution};

/// Reads one puzzle in any form: a line, nine rows, a JSON array or pencil marks.
pub fn parse_puzzle(text: &str) -> Result<AnyPuzzle, Fault> {
    parse_bytes(text.as_bytes())
}

/// Reads a predicted solution. Beside a puzzle a second grid is its solution, but here either
/// could be the one meant.
pub fn parse_prediction(text: &str) -> Result<Grid, Fault> {
    let has_rival = |grid: Grid| {
        let second = scan(&normalize(text.as_bytes())).map(|found| found.solution);
        matches!(second, Some(Solution::Given(other)) if other != grid)
    };
    match parse_puzzle(text) {
        Err(Fault(Flaw::Missing)) => Err(Fault(Flaw::Empty)),
        Ok(AnyPuzzle::Givens(grid)) if text.len() > 2 * 81 && has_rival(grid) => {
            Err(Fault(Flaw::TwoGrids))
        }
        read => read.map(|position| position.givens()),
    }
}

/// As [`parse_puzzle`], for text in any encoding that a file may have.
pub fn parse_bytes(bytes: &[u8]) -> Result<AnyPuzzle, Fault> {
    if let Some(grid) = exact_grid(bytes) {
        return Ok(AnyPuzzle::Givens(grid));
    }
    let text = normalize(bytes);
    let text = text.trim_matches([' ', '\n', '\r']);
    if words(text).next().is_none() {
        return Err(Fault(Flaw::Missing));
    }
    if let Some(board) = array::parse_board(text) {
        return board;
    }
    if boundary::count_lines(text.as_bytes()) >= 4
        && let Some(grid) = parse_rows(text.as_bytes())
    {
        return grid;
    }
    match scan(text) {
        Some(found) if found.puzzles > 1 => Err(Fault(Flaw::Several(found.puzzles))),
        Some(found) => found.puzzle,
        None => Err(Fault(Flaw::Text)),
    }
}

fn parse_rows(text: &[u8]) -> Option<Result<AnyPuzzle, Fault>> {
    let mut style = GridStyle::default();
    boundary::lines(text).for_each(|line| style.learn(&normalize(boundary::without_ending(line))));
    let mut records = Records::default();
    records.reset(style.has_marks(), 0);
    GridFormat::new(style, false).parse(text, 1, true, &mut records).ok()?;
    Some(match (records.malformed(), records.puzzles()) {
        ([bad, ..], _) => Err(bad.fault),
        (_, []) => return None,
        (_, [_]) => Ok(records.puzzle(0)),
        _ => Err(Fault(Flaw::Several(records.len()))),
    })
}
