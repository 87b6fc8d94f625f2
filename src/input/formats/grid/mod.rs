//! Grids of nine rows, of givens or of pencil marks.
//!
//! Rows are held back until it is certain where their grid ends, so that a grid with a row missing
//! never borrows from the next.

mod divide;
mod row;

pub use self::row::Row;

use self::divide::{Placed, divide, reject};
use self::row::Slot;
use super::{Document, Schema};
use crate::input::text::boundary;
use crate::input::text::scan::scan;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration};
use crate::input::{ReadError, Records, Solution};

/// The most rows held back. Past it, an undivided run is cut into nines on trust.
const MOST_HELD: usize = 9 * 10 * 1000;

/// How strongly each kind of line parts the rows around it.
const RULE: u8 = 1;
const EMPTY_LINE: u8 = 4;
const COMMENT: u8 = 16;

/// How a file writes its cells, as its first rows show.
#[derive(Clone, Default)]
pub struct Style {
    /// How many rows were seen.
    pub rows: usize,
    /// How many cells had several candidates.
    marked_cells: usize,
    /// The blanks in use. They tell a blank row of `-`, or of separators, from a rule.
    blanks: Vec<Slot>,
}

impl Style {
    /// Learns from a line of normalized text, if it is a row with a digit.
    pub fn learn(&mut self, text: &str) {
        if is_comment(text) || is_decoration(text) {
            return;
        }
        let is_marked = |slot: &&Slot| matches!(slot, Slot::Digits(marks) if marks.len() > 1);
        let marks = Row::read(text, true).filter(|row| row.is_sound() && !row.has_written_blank());
        if let Some(marked @ 1..) = marks.map(|row| row.slots().iter().filter(is_marked).count()) {
            self.marked_cells += marked;
            self.rows += 1;
        } else if let Some(row) =
            Row::read(text, false).filter(|row| (8..=row::WIDEST).contains(&row.width))
        {
            self.rows += 1;
            for &slot in row.slots() {
                let is_blank = matches!(slot, Slot::Blank(_) | Slot::Empty) && !row.is_heading();
                if is_blank && !self.blanks.contains(&slot) {
                    self.blanks.push(slot);
                }
            }
        }
    }

    /// One or two cells of two digits are likelier slips of the finger.
    pub fn has_marks(&self) -> bool {
        self.marked_cells > 2
    }

    pub fn assume_marks(&mut self) {
        self.marked_cells = usize::MAX;
    }

    /// Whether an empty field is a blank cell, rather than a margin.
    fn leaves_blanks_empty(&self) -> bool {
        self.blanks == [Slot::Empty]
    }

    fn classify(&self, text: &str) -> Line {
        if text.trim_matches(' ').is_empty() {
            return Line::Gap(EMPTY_LINE);
        }
        if is_comment(text) {
            return Line::Gap(COMMENT);
        }
        let mut row = Row::read(text, self.has_marks());
        if !self.leaves_blanks_empty() {
            row.iter_mut().for_each(Row::drop_empty);
        }

        let is_blank = |slot: &Slot| self.blanks.contains(slot);
        match row {
            _ if text.contains(|symbol: char| symbol.is_alphanumeric()) => {}
            Some(row) if row.width >= 9 && row.is_hollow() => {}
            Some(row) if row.is_sound() && row.slots().iter().all(is_blank) => {}
            _ if text.contains(['-', '=', '_', '*', '+', '~']) => return Line::Gap(RULE),
            _ if is_decoration(text) => {
                return Line::Gap(if text.contains('|') { RULE } else { EMPTY_LINE });
            }
            _ => {}
        }
        row.filter(|row| row.width < 27 || row.is_hollow()).map_or(Line::Text, Line::Row)
    }
}

enum Line {
    Row(Row),
    Gap(u8),
    /// A title, or a puzzle on one line.
    Text,
}

pub struct Grids {
    style: Style,
    held: Vec<Placed>,
    /// The strength of the gap since the last row.
    gap: u8,
    /// Whether this is a section of an .sdk file that holds the player's progress.
    in_progress_section: bool,
    /// A few cells that are a title if a grid follows, and otherwise the stump of one.
    stump: Option<Placed>,
    /// Whether such a title has been seen.
    is_numbered: bool,
}

impl Grids {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            held: Vec::new(),
            gap: 0,
            in_progress_section: false,
            stump: None,
            is_numbered: false,
        }
    }

    fn add(&mut self, bytes: &[u8], line: u64, records: &mut Records) {
        let text = normalize(bytes);
        match self.style.classify(&text) {
            Line::Row(row) if row.width < 5 && self.expects_number() => {
                self.release(records);
                self.stump = Some(Placed { row, line, gap: 0 });
            }
            Line::Row(_) if self.in_progress_section => {}
            Line::Row(row) => {
                if self.held.len() == MOST_HELD {
                    self.release(records);
                }
                self.held.push(Placed { row, line, gap: self.gap });
                self.is_numbered |= self.stump.take().is_some();
                self.gap = 0;
            }
            Line::Gap(strength) => {
                self.gap = self.gap.saturating_add(strength);
                let last = self.held.last_chunk::<9>();
                if last.is_some_and(|rows| rows[1..].iter().all(|row| row.gap < self.gap)) {
                    self.release(records);
                }
            }
            Line::Text => {
                self.release(records);
                self.stump = None;
                self.in_progress_section = text.trim().eq_ignore_ascii_case("[state]");
                if let Some(found) = scan(&text) {
                    records.push(line, found.puzzle, Solution::Absent, bytes);
                }
            }
        }
    }

    /// Whether a small number here is a title, rather than a row cut short.
    fn expects_number(&self) -> bool {
        self.is_numbered || self.held.len().is_multiple_of(9)
    }

    fn finish(&mut self, records: &mut Records) {
        let is_lone = self.held.len() == 1;
        let lone =
            self.held.pop_if(|last| is_lone && last.row.stray.is_none() && !last.row.is_hollow());
        self.release(records);
        if let Some(stump) = lone.or(self.stump.take()) {
            reject(&[stump], records);
        }
    }

    fn release(&mut self, records: &mut Records) {
        divide(&self.held, self.style.has_marks(), records);
        self.held.clear();
    }
}

impl Document for Grids {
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
        }
        if at_end {
            self.finish(records);
        }
        Ok(whole)
    }

    fn schema(&self) -> Schema {
        Schema { has_marks: self.style.has_marks(), ..Schema::default() }
    }
}
