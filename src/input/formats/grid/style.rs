//! Telling the rows of grids from the lines between them.

use super::divide::{COMMENT, EMPTY_LINE, RULE};
use crate::input::boards::row::{GridRow, RowSlot, WIDEST, numbers};
use crate::input::text::words::{is_comment, is_decoration};

/// How a file writes its cells, as its first rows show.
#[derive(Clone, Default)]
pub struct GridStyle {
    /// How many rows were seen.
    pub rows: usize,
    /// Whether the cells are separate numbers, but not nine to a line.
    pub is_wrapped: bool,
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

    /// Whether a row of nothing but dots is one of blanks.
    pub fn has_dots(&self) -> bool {
        self.blanks.contains(&RowSlot::Blank(b'.'))
    }

    pub fn assume_marks(&mut self) {
        self.marked_cells = usize::MAX;
    }

    /// Whether a row that fits no grid is written like the cells of one.
    pub fn is_stump(&self, row: &GridRow) -> bool {
        let fits =
            |slot: &RowSlot| matches!(slot, RowSlot::Digits(_)) || self.blanks.contains(slot);
        let is_row = row.width >= 5 && !row.is_hollow() && row.slots().iter().all(fits);
        !row.is_heading() && (is_row || self.is_wrapped && row.width > 1)
    }

    /// Whether an empty field is a blank cell, rather than a margin.
    fn leaves_blanks_empty(&self) -> bool {
        self.blanks == [RowSlot::Empty]
    }

    pub fn classify(&self, text: &str) -> LineKind {
        if text.trim_matches(' ').is_empty() {
            return LineKind::Gap(EMPTY_LINE);
        }
        if is_comment(text) {
            return LineKind::Gap(COMMENT);
        }
        if self.is_wrapped && !is_decoration(text) {
            return numbers(text)
                .filter(|it| it.len() < 81)
                .map_or(LineKind::Text, LineKind::Numbers);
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

pub enum LineKind {
    Row(GridRow),
    /// Cells that are wrapped at another width than nine.
    Numbers(Vec<RowSlot>),
    Gap(u8),
    /// A title, or a puzzle on one line.
    Text,
}
