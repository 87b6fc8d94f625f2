//! Reading boards that take several lines.
//!
//! Rows are held back until it is certain where their grid ends, so that a grid with a row missing
//! never borrows from the next.

use std::mem;
use std::ops::Range;

use super::divide::{COMMENT, EMPTY_LINE, GridRow, RULE, divide};
use super::row::{read_marks, read_row, read_wrapped};
use super::{CellRun, EMPTY, GridStyle, Spelling, Written, cells::counts_up, words};
use crate::grid::{Candidates, Cell};
use crate::input::Flaw;

/// The most grids held back. A longer run without gaps is cut up as if no row were missing.
const MOST_HELD: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridLine {
    Row,
    /// An empty line, a rule or a comment, with how strongly it parts the rows around it.
    Gap(u8),
    /// A title, or a board on one line.
    Text,
}

#[derive(Clone, Default)]
pub struct GridReader {
    style: GridStyle,
    /// The spelling of the rows that are held.
    spelling: Spelling,
    held: Vec<GridRow>,
    /// The strength of the gap since the last row.
    gap: u8,
    /// The boards that are finished, with their first and last lines, for the caller to take.
    pub boards: Vec<(Written, [u64; 2])>,
    pub has_read_grids: bool,
}

impl GridReader {
    pub fn new(style: GridStyle, spelling: Spelling) -> Self {
        Self { style, spelling, ..Self::default() }
    }

    /// The gap since the last grid, unless rows are held or that was not in this `spelling`.
    pub fn gap_since_grid(&self, spelling: Spelling) -> Option<u8> {
        (self.held.is_empty() && self.spelling == spelling).then_some(self.gap)
    }

    /// Chooses the spelling of a grid that starts with this line: the `usual` one, the one that the
    /// lines above have `stated`, or else that of the last grid.
    pub fn choose(&mut self, text: &str, usual: Spelling, stated: Spelling) {
        let choices = if stated.are_symbols_stated { [stated, usual] } else { [usual, stated] };
        let fits = |it: &Spelling| read_row(text, *it).is_some_and(|row| row.is_row(it.size));
        if self.held.is_empty() && !self.style.is_wrapped && choices != [self.spelling; 2] {
            self.spelling = choices.into_iter().find(fits).unwrap_or(self.spelling);
        }
    }

    /// Takes a line of normalized text.
    pub fn add(&mut self, text: &str, line: u64) -> GridLine {
        let kind =
            self.classify(text).map(|row| self.hold(row, line)).err().unwrap_or(GridLine::Row);
        if let GridLine::Gap(strength) = kind {
            self.gap = self.gap.saturating_add(strength);
        }
        // A gap ends a grid once it is wider than any within.
        let mut last = self.held.iter().rev().take(self.spelling.size - 1);
        let is_whole = self.held.len() >= self.spelling.size && last.all(|it| it.gap < self.gap);
        if kind == GridLine::Text || is_whole {
            self.release();
        }
        kind
    }

    fn classify(&self, text: &str) -> Result<CellRun, GridLine> {
        let (style, spelling, size) = (&self.style, self.spelling, self.spelling.size);
        let mut row = match (style.is_wrapped, style.has_marks) {
            _ if text.trim_matches(' ').is_empty() => return Err(GridLine::Gap(EMPTY_LINE)),
            _ if words::is_comment(text) => return Err(GridLine::Gap(COMMENT)),
            (true, _) => read_wrapped(text, spelling),
            (_, true) => read_marks(text, spelling),
            _ => read_row(text, spelling),
        };
        if let Some(row) = row.as_mut().filter(|_| !style.leaves_blanks_empty(spelling)) {
            row.codes.retain(|&code| code != EMPTY);
        }
        let is_blank = |code: &u8| style.blanks.contains(code) || *code == b'.';
        let is_wide = |row: &CellRun| row.len() == size || row.len() > size && row.has_no_cells();
        let is_whole = |row: &CellRun| is_wide(row) || style.is_wrapped && row.len() > 0;
        let between = if text.contains('|') { RULE } else { EMPTY_LINE };

        match row {
            _ if text.contains(char::is_alphanumeric) => row.ok_or(GridLine::Text),
            Some(row) if is_whole(&row) && row.codes.iter().all(is_blank) => Ok(row),
            _ if text.contains(['-', '=', '_', '*', '+', '~']) => Err(GridLine::Gap(RULE)),
            _ if words::is_decoration(text) => Err(GridLine::Gap(between)),
            _ => row.filter(|row| 2 * row.len() > size).ok_or(GridLine::Text),
        }
    }

    fn hold(&mut self, cells: CellRun, line: u64) {
        let (size, lines, mut gap) = (self.spelling.size, [line; 2], mem::take(&mut self.gap));
        let has_room = |row: &GridRow| row.cells.len() < size;
        if self.held.len() >= MOST_HELD * size && !self.held.last().is_some_and(has_room) {
            self.release_whole_grids();
        }
        if !self.style.is_wrapped {
            return self.held.push(GridRow { cells, lines, gap });
        }
        for code in cells.codes {
            if gap > 0 || !self.held.last().is_some_and(has_room) {
                let (cells, gap) = (CellRun::default(), mem::take(&mut gap));
                self.held.push(GridRow { cells, lines, gap });
            }
            let last = self.held.len() - 1;
            self.held[last].cells.codes.push(code);
            self.held[last].lines[1] = line;
        }
    }

    /// Finishes as many grids as the rows make, as if nothing were missing.
    pub fn release_whole_grids(&mut self) {
        let rest = self.held.split_off(self.held.len() - self.held.len() % self.spelling.size);
        self.release();
        self.held = rest;
    }

    /// Ends the run of rows.
    pub fn release(&mut self) {
        let (held, size, is_wrapped) = (&self.held, self.spelling.size, self.style.is_wrapped);
        // Any of the wrapped grids may be the one that lacks a number.
        let is_short = is_wrapped && held.len() > size && held[held.len() - 1].cells.len() < size;
        for rows in if is_short { vec![&held[..]] } else { divide(held, size) } {
            let board = read_grid(rows, self.spelling);
            self.has_read_grids |= board.content.is_ok() || !is_wrapped && rows.len() > 2;
            self.boards.push((board, [rows[0].lines[0], rows[rows.len() - 1].lines[1]]));
        }
        self.held.clear();
    }
}

fn read_grid(rows: &[GridRow], spelling: Spelling) -> Written {
    let (size, is_grid) = (spelling.size, rows.len() == spelling.size);
    let columns = columns_within_margins(rows, size).filter(|_| is_grid);
    let (mut all, mut flaw) = (CellRun::default(), None);
    for (row, GridRow { cells, lines: [line, _], .. }) in (1..).zip(rows) {
        let own = columns.clone().unwrap_or(0..cells.len());
        let stray = cells.stray.map(|(_, found)| Flaw::RowStray { row, line: *line, found });
        let length = Flaw::RowLength { row, line: Some(*line), found: own.len(), size };
        flaw = flaw.or(stray).or((own.len() != size).then_some(length));
        all.codes.extend(&cells.codes[own.clone()]);
        all.marks.extend(cells.marks.get(own).unwrap_or_default());
    }
    let near = rows.iter().filter(|row| row.cells.len().abs_diff(size) <= 1).count();
    let count =
        (!is_grid && 2 * near >= rows.len()).then_some(Flaw::Rows { found: rows.len(), size });
    let whole = Written::of_cells(&all, spelling);
    // A map may be in any symbols.
    let is_map = whole.content.is_ok() && whole.digits().is_none();
    match count.or(flaw.filter(|_| !is_map)) {
        Some(flaw) => Written::damaged(flaw, &all, spelling),
        None if all.marks.is_empty() || is_map => whole,
        None => {
            let mut marks = Candidates::ALL;
            Cell::all().zip(all.marks).for_each(|(cell, own)| marks[cell] = own);
            Written::of_marks(marks)
        }
    }
}

/// The columns of a grid whose rows all have the same margins, numbers or dashes beside them.
fn columns_within_margins(grid: &[GridRow], size: usize) -> Option<Range<usize>> {
    let width = Some(grid[0].cells.len()).filter(|it| (size + 1..=size + 3).contains(it))?;
    let grid = Some(grid).filter(|rows| rows.iter().all(|it| it.cells.len() == width))?;
    let column = |at: usize| grid.iter().map(move |it| it.cells.codes[at]);
    let is_all = |at, code| column(at).all(|it| it == code);
    let is_margin = |at| is_all(at, EMPTY) || counts_up(column(at)) || at == 0 && is_all(at, b'-');
    let windows = (0..=width - size).map(|first| first..first + size);
    let mut fitting = windows.filter(|it| (0..width).all(|at| it.contains(&at) || is_margin(at)));
    fitting.next().filter(|_| fitting.next().is_none())
}
