//! Reading boards that take several lines.
//!
//! Rows are held back until it is certain where their grid ends, so that a grid with a row missing
//! never borrows from the next.

use std::iter::repeat;
use std::ops::Range;

use super::cells::{CellRun, counts_up};
use super::divide::{COMMENT, EMPTY_LINE, PlacedRow, RULE, divide};
use super::row::Row;
use super::spelling::{EMPTY, Spelling};
use super::style::{GridStyle, wrapped_cells};
use super::words::{is_comment, is_decoration};
use super::written::Written;
use crate::grid::{Candidates, Cell};
use crate::input::fault::Flaw;

/// The most grids held back. Past it, an undivided run is cut up on trust.
const MOST_HELD: usize = 10_000;

/// A board, and its first and last lines.
pub struct PlacedBoard {
    pub board: Written,
    pub lines: [u64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Row,
    /// With its strength.
    Gap(u8),
    /// A title, or a board on one line.
    Text,
}

#[derive(Default)]
pub struct GridReader {
    style: GridStyle,
    /// That of the rows that are held.
    spelling: Spelling,
    held: Vec<PlacedRow>,
    /// The strength of the gap since the last row.
    gap: u8,
    /// The boards that are finished, for the caller to take.
    pub boards: Vec<PlacedBoard>,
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

    /// Has a grid that starts with this line read as `usual`, or as the lines above it have
    /// `stated`, or else like the last.
    pub fn choose(&mut self, text: &str, usual: Spelling, stated: Spelling) {
        let choices = if stated.are_symbols_stated { [stated, usual] } else { [usual, stated] };
        let fits = |it: &Spelling| Row::read(text, *it).is_some_and(|row| row.is_sound(it.size));
        if self.held.is_empty() && !self.style.is_wrapped && choices != [self.spelling; 2] {
            self.spelling = choices.into_iter().find(fits).unwrap_or(self.spelling);
        }
    }

    /// Takes a line of normalized text.
    pub fn add(&mut self, text: &str, line: u64) -> LineKind {
        let kind = match self.classify(text) {
            Err(kind) => kind,
            Ok(row) => {
                self.hold(row, line);
                LineKind::Row
            }
        };
        if let LineKind::Gap(strength) = kind {
            self.gap = self.gap.saturating_add(strength);
        }
        let last =
            self.held.len().checked_sub(self.spelling.size).map(|first| &self.held[first + 1..]);
        // A gap ends a grid once it is wider than any within.
        let is_whole = last.is_some_and(|rows| rows.iter().all(|row| row.gap < self.gap));
        if kind == LineKind::Text || is_whole {
            self.release();
        }
        kind
    }

    fn classify(&self, text: &str) -> Result<Row, LineKind> {
        let (style, spelling) = (&self.style, self.spelling);
        if text.trim_matches(' ').is_empty() {
            return Err(LineKind::Gap(EMPTY_LINE));
        }
        if is_comment(text) {
            return Err(LineKind::Gap(COMMENT));
        }
        let mut row = match (style.is_wrapped, style.has_marks) {
            (true, _) => wrapped_cells(text, spelling).map(Row::of_codes),
            (_, true) => Row::read_marks(text, spelling),
            _ => Row::read(text, spelling),
        };
        if let Some(row) = row.as_mut().filter(|_| !style.leaves_blanks_empty(spelling)) {
            row.cells.codes.retain(|&code| code != EMPTY);
        }
        let is_blank = |code: &u8| style.has_blank(*code) || *code == b'.';
        let is_blank_row = |row: &Row| {
            let is_wide =
                row.width() == spelling.size || row.width() > spelling.size && row.is_hollow();
            (is_wide || style.is_wrapped && row.width() > 0) && row.cells.codes.iter().all(is_blank)
        };
        match row {
            _ if text.contains(char::is_alphanumeric) => row.ok_or(LineKind::Text),
            Some(row) if is_blank_row(&row) => Ok(row),
            _ if text.contains(['-', '=', '_', '*', '+', '~']) => Err(LineKind::Gap(RULE)),
            _ if is_decoration(text) => {
                Err(LineKind::Gap(if text.contains('|') { RULE } else { EMPTY_LINE }))
            }
            _ => row.filter(|row| 2 * row.width() > spelling.size).ok_or(LineKind::Text),
        }
    }

    fn hold(&mut self, row: Row, line: u64) {
        let size = self.spelling.size;
        if self.held.len() >= MOST_HELD * size
            && self.held.last().is_some_and(|it| it.row.width() >= size)
        {
            self.release_whole_grids();
        }
        let gap = std::mem::take(&mut self.gap);
        if !self.style.is_wrapped {
            return self.held.push(PlacedRow { row, lines: [line; 2], gap });
        }
        // Wrapped cells are dealt into rows.
        for (code, gap) in row.cells.codes.into_iter().zip([gap].into_iter().chain(repeat(0))) {
            match self.held.last_mut().filter(|last| gap == 0 && last.row.width() < size) {
                Some(last) => {
                    last.row.cells.codes.push(code);
                    last.lines[1] = line;
                }
                None => self.held.push(PlacedRow {
                    row: Row::of_codes(vec![code]),
                    lines: [line; 2],
                    gap,
                }),
            }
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
        let Self { held, boards, spelling, style, has_read_grids, .. } = self;
        let mut take = |rows: &[PlacedRow], is_grid| {
            let lines = [rows[0].lines[0], rows[rows.len() - 1].lines[1]];
            let board = read_grid(rows, is_grid, *spelling);
            *has_read_grids |= board.content.is_ok() || !style.is_wrapped && rows.len() > 2;
            boards.push(PlacedBoard { board, lines });
        };
        // Any of the wrapped grids may be the one that lacks a number.
        match held.last() {
            None => {}
            Some(last)
                if style.is_wrapped
                    && held.len() > spelling.size
                    && last.row.width() < spelling.size =>
            {
                take(held, false)
            }
            Some(_) => divide(held, spelling.size, &mut take),
        }
        held.clear();
    }
}

fn read_grid(rows: &[PlacedRow], is_grid: bool, spelling: Spelling) -> Written {
    let size = spelling.size;
    let columns = is_grid.then(|| columns_within_margins(rows, size)).flatten();
    let (mut cells, mut marks, mut flaw) = (CellRun::default(), Vec::new(), None);
    for (number, PlacedRow { row, lines: [line, _], .. }) in (1..).zip(rows) {
        let own = columns.clone().unwrap_or(0..row.width());
        if let Some((_, found)) = row.cells.stray {
            flaw.get_or_insert(Flaw::RowStray { row: number, line: *line, found });
        } else if own.len() != size {
            flaw.get_or_insert(Flaw::RowLength {
                row: number,
                line: Some(*line),
                found: own.len(),
                size,
            });
        }
        cells.codes.extend(&row.cells.codes[own.clone()]);
        marks.extend(row.marks.get(own).unwrap_or_default());
    }
    let whole = Written::of_cells(&cells, spelling);
    match flaw {
        _ if !is_grid
            && 2 * rows.iter().filter(|it| it.row.width().abs_diff(size) <= 1).count()
                >= rows.len() =>
        {
            Written::damaged(Flaw::Rows { found: rows.len(), size }, &cells, spelling)
        }
        // A map may be in any symbols.
        _ if whole.content.is_ok() && whole.digits().is_none() => whole,
        Some(flaw) => Written::damaged(flaw, &cells, spelling),
        None if marks.is_empty() || !is_grid => whole,
        None => {
            let mut all = Candidates::ALL;
            Cell::all().zip(marks).for_each(|(cell, own)| all[cell] = own);
            Written::of_marks(all)
        }
    }
}

/// The columns of a grid whose rows all have the same margins, numbers or dashes beside them.
fn columns_within_margins(grid: &[PlacedRow], size: usize) -> Option<Range<usize>> {
    let width = grid[0].row.width();
    if !(size + 1..=size + 3).contains(&width) || grid.iter().any(|it| it.row.width() != width) {
        return None;
    }
    let column = |at: usize| grid.iter().map(move |it| it.row.cells.codes[at]);
    let is_all = |at, code| column(at).all(|it| it == code);
    let is_margin = |at| is_all(at, EMPTY) || counts_up(column(at)) || at == 0 && is_all(at, b'-');
    let windows = (0..=width - size).map(|first| first..first + size);
    let mut fitting = windows.filter(|it| (0..width).all(|at| it.contains(&at) || is_margin(at)));
    fitting.next().filter(|_| fitting.next().is_none())
}
