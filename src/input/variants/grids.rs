//! Grids of other sizes, a row a line.
//!
//! Rows are held until a title or an empty line ends their run, so that a grid with a row missing
//! never borrows from the next.

use std::mem;

use super::dialect::Dialect;
use super::written::{Written, is_region_map};
use crate::input::boards::account::Account;
use crate::input::boards::rules::Rule;
use crate::input::fault::Flaw;
use crate::input::formats::serial::SerialFormat;
use crate::input::outline::{Layout, Outline};
use crate::input::text::boundary;
use crate::input::text::unicode::normalize;
use crate::input::text::words::is_comment;
use crate::input::{ReadError, Records};
use crate::rows::Variety;
use crate::variant::{Board, Cells, Defect, Symbols};

/// The most grids held back. Past it, an undivided run is cut up on trust.
const MOST_HELD: usize = 10_000;

pub struct OtherGrids {
    dialect: Dialect,
    rows: Vec<Row>,
    /// How many of those came before the last empty line.
    banded: usize,
    /// The text since the last row.
    gap: Vec<u8>,
    /// The last puzzle, which its regions or its solution may yet follow.
    last: Option<Block>,
    /// What the first record had.
    first: Option<(bool, Variety)>,
    /// Whether a puzzle has had blanks, so that a later full grid may be a wrong solution.
    has_blanks: bool,
    has_dashes: bool,
}

struct Row {
    cells: String,
    line: u64,
    /// As it stood, after any lines that hold no cells.
    text: Vec<u8>,
}

struct Block {
    written: Written<'static>,
    line: u64,
    text: Vec<u8>,
    flaw: Option<Flaw>,
}

impl OtherGrids {
    pub fn new(dialect: Dialect) -> Self {
        let (rows, banded, gap, last, first, has_blanks, has_dashes) = Default::default();
        Self { dialect, rows, banded, gap, last, first, has_blanks, has_dashes }
    }

    fn add(&mut self, whole: &[u8], line: u64, records: &mut Records) {
        let (text, size) = (normalize(boundary::without_ending(whole)), self.dialect.size);
        // Dashes alone are a rule between boxes, unless this file writes its blanks so.
        self.has_dashes |= text.contains('-')
            && text.contains(|it: char| it.is_ascii_digit() || it.is_ascii_uppercase())
            && !text.contains(char::is_lowercase);
        let is_drawn = text.contains(['+', '=']) || text.contains("--") && !self.has_dashes;
        let is_rule = is_drawn && !text.contains(char::is_alphanumeric);
        let Cells(cells) = Cells::of(&text, |count| count == size);
        let symbols = self.dialect.stated.symbols.unwrap_or_else(|| Symbols::likely(&cells, size));
        let strays = symbols.strays(&cells, size);
        let is_damaged_row =
            2 * cells.len() > size && cells.len() < 2 * size && 4 * strays <= cells.len();
        let is_prose = cells.len() != size && text.contains(char::is_lowercase);
        if is_damaged_row && !is_prose && !is_rule && !is_comment(&text) {
            let mut own = mem::take(&mut self.gap);
            own.extend(whole);
            return self.rows.push(Row { cells: text.into(), line, text: own });
        }
        let band = self.rows.len() - self.banded;
        let is_band =
            (2..=size / 2).contains(&band) && size.is_multiple_of(band) && band * band <= size;
        if text.trim().is_empty() && (is_band || band == 0) && self.rows.len() < size {
            self.banded = self.rows.len();
        } else if !is_rule {
            self.release(records);
            Rule::in_text(text.as_bytes()).inspect(|rule| records.warn(line, rule.warning()));
        }
        self.gap.extend(whole.iter().filter(|_| records.shape.has_text));
    }

    /// Ends a run of rows.
    fn release(&mut self, records: &mut Records) {
        let (rows, size) = (mem::take(&mut self.rows), self.dialect.size);
        self.banded = 0;
        let flaw = Flaw::OtherRows { found: rows.len(), size };
        let flaw = (!rows.len().is_multiple_of(size)).then_some(flaw);
        for grid in rows.chunks(if flaw.is_some() { rows.len() } else { size }) {
            let width = |row: &Row| Cells::of(&row.cells, |count| count == size).len();
            let uneven = grid.iter().find(|row| width(row) != size);
            let uneven =
                uneven.map(|row| Flaw::OtherRow { line: row.line, found: width(row), size });
            let spelled = |row: &Row| Cells::of(&row.cells, |count| count == size).to_words();
            let puzzle = Vec::from_iter(grid.iter().map(spelled)).join(" ").into();
            let (line, text) =
                (grid[0].line, grid.iter().flat_map(|row| &row.text).copied().collect());
            let written = Written { puzzle, ..Written::default() };
            self.pair(Block { written, line, text, flaw: flaw.or(uneven) }, records);
        }
    }

    /// Makes a grid a part of the puzzle above it, or else the next puzzle.
    fn pair(&mut self, next: Block, records: &mut Records) {
        let (size, stated) = (self.dialect.size, self.dialect.stated.symbols);
        let cells = Cells::of(&next.written.puzzle, |_| true);
        self.dialect.symbols = self.dialect.symbols.or(Symbols::of(&cells.0, size).ok().flatten());
        if let Some(last) = self.last.as_mut().filter(|it| it.flaw.is_none() && next.flaw.is_none())
        {
            let fits = || {
                let solution = Board::read(&cells, size, stated)?;
                let givens = solution.read_like(&Cells::of(&last.written.puzzle, |_| true))?;
                Ok::<_, Defect>(
                    solution.is_full() && !givens.is_full() && solution.extends(&givens),
                )
            };
            let is_map = last.written.regions.is_empty() && is_region_map(&next.written.puzzle);
            if is_map || last.written.solution.is_empty() && fits() == Ok(true) {
                last.written.places.regions |= is_map;
                let Written { regions, solution, .. } = &mut last.written;
                *(if is_map { regions } else { solution }) = next.written.puzzle;
                return last.text.extend(next.text);
            }
        }
        self.file(records);
        self.last = Some(next);
    }

    fn file(&mut self, records: &mut Records) {
        let Some(Block { written, line, text, flaw }) = self.last.take() else { return };
        let mut account = Account::new(Err(flaw.unwrap_or(Flaw::Missing)));
        if flaw.is_none() {
            self.dialect.apply(&written, &mut account);
        }
        if self.first.is_none() {
            self.first = Some((!written.solution.is_empty(), written.places));
            records.shape.variety = self.outline().variety;
        }
        self.has_blanks |= account.variant.as_ref().is_some_and(|it| !it.puzzle.givens().is_full());
        records.shape.expects_blanks = self.has_blanks;
        account.file(line, written.puzzle.as_bytes(), records);
        records.finish(&text);
    }
}

impl SerialFormat for OtherGrids {
    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        let (whole, _) = boundary::whole_records(text, None, at_end).unwrap_or_default();
        for (line, bytes) in (line..).zip(boundary::lines(&text[..whole])) {
            self.add(bytes, line, records);
            if self.rows.len() == MOST_HELD * self.dialect.size {
                self.release(records);
            }
        }
        if at_end {
            self.release(records);
            self.file(records);
        }
        Ok(whole)
    }

    fn outline(&self) -> Outline {
        let (has_solutions, places) = self.first.unwrap_or_default();
        let variety = self.dialect.variety(places);
        Outline {
            layout: Layout::Grids,
            has_solutions,
            variety,
            expects_blanks: self.has_blanks,
            ..Outline::default()
        }
    }
}
