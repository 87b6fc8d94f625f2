//! Reading the rows of one grid.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::divide::Placed;
use crate::grid::{AnyPuzzle, Candidates, Cell, DigitSet};
use crate::input::boards::account::Account;
use crate::input::boards::row::{NULL, RowSlot, WIDEST, counts_up};
use crate::input::boards::sighting::Sighting;
use crate::input::fault::Flaw;

/// A grid, or a puzzle on one line among grids.
pub struct Piece {
    pub line: u64,
    pub account: Account,
    pub excerpt: Vec<u8>,
    /// The text between the last piece and this one, and its own, if they are kept.
    pub text: [Vec<u8>; 2],
}

impl Piece {
    pub fn read(rows: &[Placed], is_grid: bool, has_marks: bool) -> Self {
        let board = match rows.len() {
            _ if is_grid && has_marks => read(rows).map(AnyPuzzle::Marks),
            _ if is_grid => read(rows).map(|marks| AnyPuzzle::Givens(marks.givens())),
            count @ (9 | 14..) => Err(Flaw::Undivided(count)),
            count => Err(Flaw::Rows(count)),
        };
        let board = Sighting::new(board, &[]).as_puzzle();
        let own = rows.iter().flat_map(|placed| &placed.text).skip(1).flatten().copied().collect();
        Self {
            line: rows[0].line,
            account: Account::new(board),
            excerpt: if board.is_ok() { Vec::new() } else { excerpt(rows) },
            text: [rows[0].text[0].clone(), own],
        }
    }
}

fn read(grid: &[Placed]) -> Result<Candidates, Flaw> {
    let columns = columns(grid);
    for (row, &Placed { row: cells, line, .. }) in (1..).zip(grid) {
        if let Some(found) = cells.stray {
            return Err(Flaw::RowCharacter { row, line, found });
        }
        if columns.is_none() && cells.width != 9 {
            return Err(Flaw::LineLength { row, line, found: cells.width });
        }
    }
    let first = columns.map_or(0, |columns| columns.start);
    let slot = |cell: Cell| grid[cell.row()].row.slots()[first + cell.column()];
    // No branch could guess which cells are blank. The signs are alike if they share all their bits.
    let (mut marks, mut in_any, mut in_all) = (Candidates::ALL, 0, u8::MAX);
    for cell in Cell::all() {
        let slot = slot(cell);
        marks[cell] = if let RowSlot::Digits(digits) = slot { digits } else { DigitSet::ALL };
        let sign = if let RowSlot::Blank(sign) = slot { sign } else { 0 };
        (in_any, in_all) = (in_any | sign, in_all & select_unpredictable(sign == 0, u8::MAX, sign));
    }
    if in_any & !in_all == 0 {
        return Ok(marks);
    }
    let find = |sign| Cell::all().find(|&cell| slot(cell) == RowSlot::Blank(sign));
    match (find(NULL), find(b'0')) {
        // Zeros beside nulls may be digits that count from 0.
        (Some(cell), Some(_)) => Err(Flaw::EmptyCell(cell)),
        _ if marks == Candidates::ALL => Err(Flaw::Pattern),
        _ => Ok(marks),
    }
}

/// The nine columns of a grid whose rows all have the same margins, numbers or dashes beside them.
fn columns(grid: &[Placed]) -> Option<Range<usize>> {
    let width = grid[0].row.width;
    if !(10..=WIDEST).contains(&width) || grid.iter().any(|placed| placed.row.width != width) {
        return None;
    }
    let column = |at: usize| grid.iter().map(move |placed| placed.row.slots()[at]);
    let is_all = |at, kind| column(at).all(|slot| slot == kind);
    let is_margin = |at| {
        is_all(at, RowSlot::Empty)
            || counts_up(column(at))
            || at == 0 && is_all(at, RowSlot::Blank(b'-'))
    };
    let windows = (0..=width - 9).map(|first| first..first + 9);
    let mut fitting =
        windows.filter(|window| (0..width).all(|at| window.contains(&at) || is_margin(at)));
    fitting.next().filter(|_| fitting.next().is_none())
}

/// The first rows on one line, to show in a malformed record.
fn excerpt(rows: &[Placed]) -> Vec<u8> {
    let symbol = |slot: &RowSlot| match *slot {
        RowSlot::Digits(digits) => digits.single().map_or(b'.', |digit| b'0' + digit.get()),
        RowSlot::Stray => b'?',
        RowSlot::Blank(_) | RowSlot::Empty => b'.',
    };
    let row = |placed: &Placed| placed.row.slots().iter().map(symbol).collect();
    rows.iter().take(12).map(row).collect::<Vec<Vec<u8>>>().join(&b'/')
}
