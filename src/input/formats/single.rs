//! One puzzle that stands alone: an argument, a table's cell or a JSON string.

use super::grid::{Grids, Style};
use super::{Document, json};
use crate::grid::Grid;
use crate::input::fault::Cause;
use crate::input::text::boundary;
use crate::input::text::scan::{exact_grid, scan};
use crate::input::text::unicode::normalize;
use crate::input::text::words::words;
use crate::input::{Fault, Position, Records, Solution};

/// Reads one puzzle in any form: a line, nine rows, a JSON array or pencil marks.
pub fn parse_puzzle(text: &str) -> Result<Position, Fault> {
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
        Err(Fault(Cause::Missing)) => Err(Fault(Cause::Empty)),
        Ok(Position::Givens(grid)) if text.len() > 2 * 81 && has_rival(grid) => {
            Err(Fault(Cause::TwoGrids))
        }
        read => read.map(|position| position.givens()),
    }
}

pub fn parse_bytes(bytes: &[u8]) -> Result<Position, Fault> {
    if let Some(grid) = exact_grid(bytes) {
        return Ok(Position::Givens(grid));
    }
    let text = normalize(bytes);
    let text = text.trim_matches([' ', '\n', '\r']);
    if words(text).next().is_none() {
        return Err(Fault(Cause::Missing));
    }
    if let Some(board) = json::parse_board(text) {
        return board;
    }
    if boundary::count_lines(text.as_bytes()) >= 4
        && let Some(grid) = parse_rows(text.as_bytes())
    {
        return grid;
    }
    match scan(text) {
        Some(found) if found.puzzles > 1 => Err(Fault(Cause::Several(found.puzzles))),
        Some(found) => found.puzzle,
        None => Err(Fault(Cause::Text)),
    }
}

fn parse_rows(text: &[u8]) -> Option<Result<Position, Fault>> {
    let mut style = Style::default();
    boundary::lines(text).for_each(|line| style.learn(&normalize(line)));
    let mut records = Records::default();
    records.reset(style.has_marks(), 0);
    Grids::new(style).parse(text, 1, true, &mut records).ok()?;
    Some(match (records.malformed(), records.puzzles()) {
        ([bad, ..], _) => Err(bad.fault),
        (_, []) => return None,
        (_, [_]) => Ok(records.puzzle(0)),
        _ => Err(Fault(Cause::Several(records.len()))),
    })
}
