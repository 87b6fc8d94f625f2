//! Taking the lines of a file of grids.
//!
//! Rows are held back until it is certain where their grid ends, so that a grid with a row missing
//! never borrows from the next.

use std::mem;

use super::divide::{COMMENT, EMPTY_LINE, Placed, RULE, divide, reject};
use super::row::{GridRow, RowSlot, WIDEST};
use crate::input::formats::serial::SerialFormat;
use crate::input::outline::Outline;
use crate::input::text::boundary;
use crate::input::text::scan::scan;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration};
use crate::input::{ReadError, Records, Solution};

/// The most rows held back. Past it, an undivided run is cut into nines on trust.
const MOST_HELD: usize = 9 * 10 * 1000;

/// How a file writes its cells, as its first rows show.
#[derive(Clone, Default)]
pub struct GridStyle {
    /// How many rows were seen.
    pub rows: usize,
    /// How many cells had several candidates.
    marked_cells: usize,
    /// The blanks in use. They tell a blank row of `-`, or of separators, from a rule.
    blanks: Vec<RowSlot>,
}

impl GridStyle {
    /// Learns from a line of normalized text, if it is a row with a digit.
    pub fn learn(&mut self, text: &str) {
        if is_comment(text) || is_decoration(text) {
            return;
        }
        let is_marked = |slot: &&RowSlot| matches!(slot, RowSlot::Digits(marks) if marks.len() > 1);
        let marks =
            GridRow::read(text, true).filter(|row| row.is_sound() && !row.has_written_blank());
        if let Some(marked @ 1..) = marks.map(|row| row.slots().iter().filter(is_marked).count()) {
            self.marked_cells += marked;
            self.rows += 1;
        } else if let Some(row) =
            GridRow::read(text, false).filter(|row| (8..=WIDEST).contains(&row.width))
        {
            self.rows += 1;
            for &slot in row.slots() {
                let is_blank =
                    matches!(slot, RowSlot::Blank(_) | RowSlot::Empty) && !row.is_heading();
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
        self.blanks == [RowSlot::Empty]
    }

    fn classify(&self, text: &str) -> LineKind {
        if text.trim_matches(' ').is_empty() {
            return LineKind::Gap(EMPTY_LINE);
        }
        if is_comment(text) {
            return LineKind::Gap(COMMENT);
        }
        let mut row = GridRow::read(text, self.has_marks());
        if !self.leaves_blanks_empty() {
            row.iter_mut().for_each(GridRow::drop_empty);
        }

        let is_blank = |slot: &RowSlot| self.blanks.contains(slot);
        match row {
            _ if text.contains(|symbol: char| symbol.is_alphanumeric()) => {}
            Some(row) if row.width >= 9 && row.is_hollow() => {}
            Some(row) if row.is_sound() && row.slots().iter().all(is_blank) => {}
            _ if text.contains(['-', '=', '_', '*', '+', '~']) => return LineKind::Gap(RULE),
            _ if is_decoration(text) => {
                return LineKind::Gap(if text.contains('|') { RULE } else { EMPTY_LINE });
            }
            _ => {}
        }
        row.filter(|row| row.width < 27 || row.is_hollow()).map_or(LineKind::Text, LineKind::Row)
    }
}

enum LineKind {
    Row(GridRow),
    Gap(u8),
    /// A title, or a puzzle on one line.
    Text,
}

#[derive(Default)]
pub struct GridFormat {
    style: GridStyle,
    held: Vec<Placed>,
    /// The strength of the gap since the last row.
    gap: u8,
    /// The text of that gap, if the records' text is kept.
    gap_text: Option<Vec<u8>>,
    /// Whether this is a section of an .sdk file that holds the player's progress.
    in_progress_section: bool,
    /// A few cells that are a title if a grid follows, and otherwise the stump of one.
    stump: Option<Placed>,
    /// Whether such a title has been seen.
    is_numbered: bool,
}

impl GridFormat {
    pub fn new(style: GridStyle, keeps_text: bool) -> Self {
        Self { style, gap_text: keeps_text.then(Vec::new), ..Self::default() }
    }

    fn add(&mut self, whole: &[u8], line: u64, records: &mut Records) {
        let bytes = boundary::without_ending(whole);
        let text = normalize(bytes);
        match self.style.classify(&text) {
            LineKind::Row(row) if row.width < 5 && self.expects_number() => {
                self.release(records);
                self.stump = Some(self.place(row, line, whole));
            }
            LineKind::Row(_) if self.in_progress_section => {}
            LineKind::Row(row) => {
                if self.held.len() == MOST_HELD {
                    self.release(records);
                }
                let placed = self.place(row, line, whole);
                self.held.push(placed);
                self.is_numbered |= self.stump.take().is_some();
                self.gap = 0;
            }
            LineKind::Gap(strength) => {
                self.gap = self.gap.saturating_add(strength);
                self.gap_text
                    .iter_mut()
                    .filter(|_| !self.held.is_empty())
                    .for_each(|text| text.extend(whole));
                let last = self.held.last_chunk::<9>();
                if last.is_some_and(|rows| rows[1..].iter().all(|row| row.gap < self.gap)) {
                    self.release(records);
                }
            }
            LineKind::Text => {
                self.release(records);
                self.stump = None;
                self.in_progress_section = text.trim().eq_ignore_ascii_case("[state]");
                if let Some(found) = scan(&text) {
                    records.push(line, found.puzzle, Solution::Absent, bytes);
                    records.finish(whole);
                }
            }
        }
    }

    fn place(&mut self, row: GridRow, line: u64, whole: &[u8]) -> Placed {
        let text = self.gap_text.as_mut().map(|gap| [mem::take(gap), whole.to_vec()]);
        Placed { row, line, gap: self.gap, text: text.unwrap_or_default() }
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

impl SerialFormat for GridFormat {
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

    fn outline(&self) -> Outline {
        Outline { has_marks: self.style.has_marks(), ..Outline::default() }
    }
}
