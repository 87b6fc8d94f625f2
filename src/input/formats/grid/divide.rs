//! Dividing a run of rows into grids, by the gaps between them.

use std::ops::Range;

use super::row::{GridRow, RowSlot, WIDEST, counts_up};
use crate::grid::{AnyPuzzle, Candidates, Cell};
use crate::input::fault::Flaw;
use crate::input::{Records, Solution};

/// How strongly each kind of line parts the rows around it.
pub const RULE: u8 = 1;
pub const EMPTY_LINE: u8 = 4;
pub const COMMENT: u8 = 16;

/// A row and where it stands.
pub struct Placed {
    pub row: GridRow,
    pub line: u64,
    /// The strength of the gap before it.
    pub gap: u8,
    /// The text of that gap and its own, if they are kept.
    pub text: [Vec<u8>; 2],
}

impl Placed {
    /// Whether it might stand between grids rather than in one.
    fn could_be_spacer(&self) -> bool {
        let Self { row, .. } = self;
        row.is_hollow()
            || row.is_heading()
            || row.stray.is_some()
            || !(9..=WIDEST).contains(&row.width)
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
    let is_banded = parts.iter().all(|part| part.len() <= 4) || are_banded_grids(rows, widest);
    if rows.len() == 9 && widest < COMMENT {
        emit(rows, marks, records);
    } else if parts.len() > 1 && !is_banded {
        parts.into_iter().for_each(|part| divide(part, marks, records));
    } else if let Some(arrangement) = Arrangement::of(rows) {
        arrangement.grids(rows).for_each(|grid| emit(grid, marks, records));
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
        reject(rows, records);
    }
}

/// Adds one malformed record for rows that make no grid.
pub fn reject(rows: &[Placed], records: &mut Records) {
    let cause = match rows.len() {
        count @ (9 | 14..) => Flaw::Undivided(count),
        count => Flaw::Rows(count),
    };
    records.push_fault(rows[0].line, cause, &excerpt(rows));
    records.finish(&text(rows));
}

/// Whether `rows` are whole grids with this `gap` between their bands, whatever is between grids.
fn are_banded_grids(rows: &[Placed], gap: u8) -> bool {
    rows.chunks(9).all(|grid| grid.len() == 9 && grid[3].gap == gap && is_evenly_spaced(grid))
}

/// Whether the first grid seems to end at a row of separators, as grids do in a spreadsheet.
fn has_hollow_spacers(rows: &[Placed]) -> bool {
    rows.len() > 13 && (rows[8].row.is_hollow() || rows[9].row.is_hollow())
}

/// A way to lay grids out in a run of rows: after `lead` spacers, one every `step` rows.
#[derive(Clone, Copy)]
struct Arrangement {
    lead: usize,
    step: usize,
    grids: usize,
}

impl Arrangement {
    /// The only arrangement that fits `rows`, if there is just one.
    fn of(rows: &[Placed]) -> Option<Self> {
        let used = rows.iter().rposition(|it| !it.row.is_hollow()).map_or(0, |last| last + 1);
        let new = |lead, step| Self {
            lead,
            step,
            grids: used.saturating_sub(lead).div_ceil(step).max(1),
        };
        let all = (0..4).flat_map(|lead| (9..12).map(move |step| new(lead, step)));
        let mut fitting = all.filter(|it| (used..=rows.len()).contains(&it.end()) && it.fits(rows));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn end(self) -> usize {
        self.lead + (self.grids - 1) * self.step + 9
    }

    fn fits(self, rows: &[Placed]) -> bool {
        let is_spacer = |at: usize| at < self.lead || (at - self.lead) % self.step >= 9;
        let is_step_possible = match self.grids {
            1 => self.step == 9,
            _ => self.step > 9 || !has_hollow_spacers(rows),
        };
        is_step_possible
            && (0..self.end()).all(|at| !is_spacer(at) || rows[at].could_be_spacer())
            && self.grids(rows).all(is_evenly_spaced)
    }

    fn grids(self, rows: &[Placed]) -> impl Iterator<Item = &[Placed]> {
        rows[self.lead..self.end()].chunks(self.step).map(|grid| &grid[..9])
    }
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
                if marks { AnyPuzzle::Marks(cells) } else { AnyPuzzle::Givens(cells.givens()) };
            records.push(grid[0].line, Ok(position), Solution::Absent, &[]);
        }
        Err(cause) => records.push_fault(grid[0].line, cause, &excerpt(grid)),
    }
    records.finish(&text(grid));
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
    let mut marks = Candidates::ALL;
    for cell in Cell::all() {
        if let RowSlot::Digits(digits) = grid[cell.row()].row.slots()[first + cell.column()] {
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
    let is_margin = |at| column(at).all(|slot| slot == RowSlot::Empty) || counts_up(column(at));
    let windows = (0..=width - 9).map(|first| first..first + 9);
    let mut fitting =
        windows.filter(|window| (0..width).all(|at| window.contains(&at) || is_margin(at)));
    fitting.next().filter(|_| fitting.next().is_none())
}

fn text(rows: &[Placed]) -> Vec<u8> {
    rows.iter().flat_map(|placed| &placed.text).skip(1).flatten().copied().collect()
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
