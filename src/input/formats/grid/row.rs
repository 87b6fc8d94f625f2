//! One row of a grid, in any dress.

use crate::grid::{Digit, DigitSet, cell_value};
use crate::input::text::words::{is_date, lone_cell};

/// Room for nine cells, and for labels and margins beside them.
pub const WIDEST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A field with nothing in it: a blank cell, or a margin.
    Empty,
    /// A blank, and how it is written.
    Blank(u8),
    /// A given, or pencil marks.
    Digits(DigitSet),
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    slots: [Slot; WIDEST],
    /// How many cells there are, which may be more than the slots.
    pub width: usize,
    /// The first character that is no cell.
    pub stray: Option<char>,
    strays: usize,
}

impl Row {
    const NONE: Self = Self { slots: [Slot::Empty; WIDEST], width: 0, stray: None, strays: 0 };

    /// Reads normalized text, unless it is more like a title than a damaged row. With `marks`, each
    /// word is the candidates of a cell.
    pub fn read(text: &str, marks: bool) -> Option<Self> {
        let text = [" # ", " //"].iter().fold(text, |text, mark| before(text, mark));
        let text = without_label(text.trim_matches(' '));
        let text = text.strip_suffix("],").unwrap_or(text);
        // Numbers such as `5.0` are one cell each. No grid writes its blanks as both `.` and `0`.
        let is_numbers = text.contains("0.") || text.contains(".0");
        let is_numbers = is_numbers && words(text).all(|word| lone_cell(word).is_some());
        let by_word = is_numbers || marks && words(text).count() > 3;
        let mut row = Self::NONE;
        match [',', ';', '\t'].into_iter().find(|&mark| text.matches(mark).nth(2).is_some()) {
            Some(delimiter) => row.push_fields(text.split(delimiter), by_word),
            None => words(text).for_each(|word| row.push_word(word, by_word)),
        }
        if row.width < 9 && text.starts_with('|') {
            row = Self::read_boxes(text).unwrap_or(row);
        }
        let tolerated = if row.width == 9 { 3 } else { usize::from(row.width > 6) };
        let is_title =
            row.strays > tolerated || row.strays > 1 && text.starts_with(char::is_alphabetic);
        (row.width > 0 && !is_title && !(row.width == 10 && is_date(text))).then_some(row)
    }

    /// Reads a row whose blanks are spaces: `| 5 |   | 3 |...` or `| 5   3 |   7   |       |`.
    fn read_boxes(text: &str) -> Option<Self> {
        let boxes: Vec<_> = text.split('|').filter(|inside| !inside.is_empty()).collect();
        let mut row = Self::NONE;
        if boxes.len() == 9 {
            row.push_fields(boxes.into_iter(), false);
        } else if boxes.len() == 3 && boxes.iter().all(|inside| inside.len() == 7) {
            for inside in boxes {
                row.push_fields(
                    [inside.get(..2)?, inside.get(2..4)?, inside.get(4..)?].into_iter(),
                    false,
                );
            }
        }
        // Among written blanks, a space is a cell that went missing.
        (row.width == 9 && !row.has_written_blank()).then_some(row)
    }

    fn push_fields<'a>(&mut self, fields: impl Iterator<Item = &'a str>, by_word: bool) {
        for field in fields {
            let width = self.width;
            words(field).for_each(|word| self.push_word(word, by_word));
            if self.width == width {
                self.push(Slot::Empty);
            }
        }
    }

    fn push_word(&mut self, word: &str, by_word: bool) {
        match lone_cell(word) {
            Some(value) if by_word && word.len() > 1 => self.push(slot(value, b'0')),
            None if by_word => self.push_marks(word),
            _ => word.chars().for_each(|symbol| match cell_value(symbol) {
                Some(value) => self.push(slot(value, symbol as u8)),
                None => self.push_stray(symbol),
            }),
        }
    }

    /// Adds a cell of rising digits. Forum posts flag cells with signs and letters.
    fn push_marks(&mut self, word: &str) {
        let mut marks = DigitSet::EMPTY;
        for symbol in word.chars() {
            match cell_value(symbol).and_then(Digit::new) {
                Some(digit) if marks.iter().all(|lower| lower < digit) => marks = marks.with(digit),
                None if symbol.is_ascii_alphabetic() || "*#@^+-%&$~".contains(symbol) => {}
                _ => return self.push_stray(symbol),
            }
        }
        match word.chars().next() {
            Some(symbol) if marks.is_empty() => self.push_stray(symbol),
            _ => self.push(Slot::Digits(marks)),
        }
    }

    fn push_stray(&mut self, symbol: char) {
        self.stray.get_or_insert(symbol);
        self.strays += 1;
        self.push(Slot::Blank(b'?'));
    }

    fn push(&mut self, slot: Slot) {
        if let Some(place) = self.slots.get_mut(self.width) {
            *place = slot;
        }
        self.width += 1;
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots[..self.width.min(WIDEST)]
    }

    pub fn is_sound(&self) -> bool {
        self.width == 9 && self.stray.is_none()
    }

    /// Whether it is only separators.
    pub fn is_hollow(&self) -> bool {
        self.slots().iter().all(|&slot| slot == Slot::Empty)
    }

    pub fn has_written_blank(&self) -> bool {
        self.slots().iter().any(|slot| matches!(slot, Slot::Blank(_)))
    }

    /// Whether it could be the numbers of the columns.
    pub fn is_heading(&self) -> bool {
        counts_up(self.slots().iter().copied().filter(|&slot| slot != Slot::Empty))
    }

    /// Drops the empty fields, for a file in which they are not blanks.
    pub fn drop_empty(&mut self) {
        if self.width <= WIDEST {
            let whole = std::mem::replace(self, Self { width: 0, ..*self });
            whole
                .slots()
                .iter()
                .filter(|&&slot| slot != Slot::Empty)
                .for_each(|&slot| self.push(slot));
        }
    }
}

/// Whether these are 1 to 9, or 0 to 8.
pub fn counts_up(slots: impl Iterator<Item = Slot> + Clone) -> bool {
    (0..2).any(|first| slots.clone().eq((first..first + 9).map(|value| slot(value, b'0'))))
}

fn slot(value: u8, blank: u8) -> Slot {
    Digit::new(value).map_or(Slot::Blank(blank), |digit| Slot::Digits(digit.into()))
}

fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_border = |symbol| " \t,;|!:\"'[]{}()".contains(symbol);
    text.split(is_border).filter(|word| !word.is_empty())
}

/// Drops a letter that names the row, as in `A | 5 3 . | ...`.
fn without_label(text: &str) -> &str {
    match text.strip_prefix(|symbol| matches!(symbol, 'A'..='J' | 'a'..='j')) {
        Some(rest) if rest.trim_start().starts_with('|') => rest.trim_start(),
        _ => text,
    }
}
