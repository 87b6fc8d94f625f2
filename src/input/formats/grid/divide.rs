//! Dividing a run of rows into grids, by the gaps between them.

use std::ops::Range;

use super::row::{Row, Slot, WIDEST, counts_up};
use crate::grid::{Candidates, Cell};
use crate::input::fault::Cause;
use crate::input::{Position, Records, Solution};

/// A row and where it stands.
pub struct Placed {
    pub row: Row,
    pub line: u64,
    /// The strength of the gap before it.
    pub gap: u8,
}

impl Placed {
    /// Whether it might stand between grids rather than in one.
    fn could_be_spacer(&self) -> bool {
        let Self { row, .. } = self;
        row.is_hollow() || row.is_heading() || row.stray.is_some() || row.width < 9
    }
}

/// Adds a record for each grid in `rows`.
pub fn divide(rows: &[Placed], marks: bool, records: &mut Records) {
    if rows.len() < 9 && rows.iter().all(|placed| placed.row.is_hollow())
        || matches!(rows, [lone] if !lone.row.is_sound() || lone.row.is_heading())
    {
        return;
    }
    let widest = rows[1..].iter().map(|placed| placed.gap).max().unwrap_or(0);
    let parts: Vec<_> = rows.chunk_by(|_, next| next.gap < widest.max(1)).collect();
    // Gaps between short parts are those between bands or rows, not between grids.
    let is_banded = parts.iter().all(|part| part.len() <= 4);
    if parts.len() > 1 && !is_banded {
        parts.into_iter().for_each(|part| divide(part, marks, records));
    } else if let Some(grids) = only_arrangement(rows) {
        grids.for_each(|grid| emit(grid, marks, records));
    } else if parts.len() > 3 && parts.len() % 3 == 0 && parts.iter().all(|part| part.len() > 1) {
        let mut rest = rows;
        for bands in parts.chunks(3) {
            let grid;
            (grid, rest) = rest.split_at(bands.iter().map(|band| band.len()).sum());
            divide(grid, marks, records);
        }
    } else if has_hollow_spacers(rows) {
        let pieces = rows.split(|placed| placed.row.is_hollow());
        pieces.for_each(|piece| divide(piece, marks, records));
    } else {
        let count = rows.len();
        let cause =
            if count == 9 || count > 13 { Cause::Undivided(count) } else { Cause::Rows(count) };
        records.push_fault(rows[0].line, cause, &excerpt(rows));
    }
}

/// Whether the first grid seems to end at a row of separators, as grids do in a spreadsheet.
fn has_hollow_spacers(rows: &[Placed]) -> bool {
    rows.len() > 13 && (rows[8].row.is_hollow() || rows[9].row.is_hollow())
}

/// The grids, if there is just one way to lay them out at even steps with only spacers between.
fn only_arrangement(rows: &[Placed]) -> Option<impl Iterator<Item = &[Placed]>> {
    let used = rows.iter().rposition(|placed| !placed.row.is_hollow()).map_or(0, |last| last + 1);
    let fits = |&(lead, step): &(usize, usize)| {
        let count = used.saturating_sub(lead).div_ceil(step).max(1);
        let end = lead + (count - 1) * step + 9;
        let is_spacer = |at: usize| at < lead || (at - lead) % step >= 9;
        (used..=rows.len()).contains(&end)
            // A lone grid has no step to choose.
            && if count == 1 { step == 9 } else { step > 9 || !has_hollow_spacers(rows) }
            && (0..end).all(|at| !is_spacer(at) || rows[at].could_be_spacer())
            && rows[lead..end].chunks(step).all(|grid| is_evenly_spaced(&grid[..9]))
    };
    let layouts = (0..rows.len().saturating_sub(8).min(4))
        .flat_map(|lead| (9..12).map(move |step| (lead, step)));
    let mut fitting = layouts.filter(fits);
    let (lead, step) = fitting.next().filter(|_| fitting.next().is_none())?;
    let count = used.saturating_sub(lead).div_ceil(step).max(1);
    Some(rows[lead..].chunks(step).take(count).map(|grid| &grid[..9]))
}

/// Whether the gaps between rows are all alike, and those between bands too.
fn is_evenly_spaced(grid: &[Placed]) -> bool {
    let (rows, bands) = (grid[1].gap, grid[3].gap);
    rows <= bands && (1..9).all(|at| grid[at].gap == if at % 3 == 0 { bands } else { rows })
}

fn emit(grid: &[Placed], marks: bool, records: &mut Records) {
    match read(grid) {
        Ok(cells) => {
            let position =
                if marks { Position::Marks(cells) } else { Position::Givens(cells.givens()) };
            records.push(grid[0].line, Ok(position), Solution::Absent, &[]);
        }
        Err(cause) => records.push_fault(grid[0].line, cause, &excerpt(grid)),
    }
}

fn read(grid: &[Placed]) -> Result<Candidates, Cause> {
    let columns = columns(grid);
    for (row, &Placed { row: cells, line, .. }) in (1..).zip(grid) {
        if let Some(found) = cells.stray {
            return Err(Cause::RowCharacter { row, line, found });
        }
        if columns.is_none() && cells.width != 9 {
            return Err(Cause::LineLength { row, line, found: cells.width });
        }
    }
    let first = columns.map_or(0, |columns| columns.start);
    let mut marks = Candidates::ALL;
    for cell in Cell::all() {
        if let Slot::Digits(digits) = grid[cell.row()].row.slots()[first + cell.column()] {
            marks[cell] = digits;
        }
    }
    Ok(marks)
}

/// The nine columns of a grid whose rows all have the same margins or numbers beside them.
fn columns(grid: &[Placed]) -> Option<Range<usize>> {
    let width = grid[0].row.width;
    if !(10..=WIDEST).contains(&width) || grid.iter().any(|placed| placed.row.width != width) {
        return None;
    }
    let column = |at: usize| grid.iter().map(move |placed| placed.row.slots()[at]);
    let is_margin = |at| column(at).all(|slot| slot == Slot::Empty) || counts_up(column(at));
    let windows = (0..=width - 9).map(|first| first..first + 9);
    let mut fitting =
        windows.filter(|window| (0..width).all(|at| window.contains(&at) || is_margin(at)));
    fitting.next().filter(|_| fitting.next().is_none())
}

/// The first rows on one line, to show in a malformed record.
fn excerpt(rows: &[Placed]) -> Vec<u8> {
    let symbol = |slot: &Slot| match *slot {
        Slot::Digits(digits) => digits.single().map_or(b'.', |digit| b'0' + digit.get()),
        Slot::Blank(b'?') => b'?',
        Slot::Blank(_) | Slot::Empty => b'.',
    };
    let row = |placed: &Placed| placed.row.slots().iter().map(symbol).collect();
    rows.iter().take(12).map(row).collect::<Vec<Vec<u8>>>().join(&b'/')
}
