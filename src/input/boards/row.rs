//! One row of a grid, in any dress.

use super::listing::{before, listed_cells, row_words as words};
use crate::grid::{Digit, DigitSet, cell_value};
use crate::input::text::words::{is_cell, is_date, is_null, lone_cell};

/// Room for nine cells, and for labels and margins beside them.
pub const WIDEST: usize = 12;

/// How a blank is written that is a word, such as `null` or `-1`.
pub const NULL: u8 = b'n';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowSlot {
    /// A field with nothing in it: a blank cell, or a margin.
    Empty,
    /// A blank, and how it is written.
    Blank(u8),
    /// A given, or pencil marks.
    Digits(DigitSet),
    /// Something that is no cell.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct GridRow {
    slots: [RowSlot; WIDEST],
    /// How many cells there are, which may be more than the slots.
    pub width: usize,
    /// The first character that is no cell.
    pub stray: Option<char>,
    strays: usize,
    /// Whether the strays are of more than one kind.
    has_mixed_strays: bool,
}

impl GridRow {
    pub const NONE: Self = Self {
        slots: [RowSlot::Empty; WIDEST],
        width: 0,
        stray: None,
        strays: 0,
        has_mixed_strays: false,
    };

    /// Reads normalized text, unless it is more like a title than a damaged row. With `marks`, each
    /// word is the candidates of a cell.
    pub fn read(text: &str, marks: bool) -> Option<Self> {
        if let Some(row) = Self::read_plain(text).filter(|_| !marks) {
            return Some(row);
        }
        match Self::read_whole(text, marks) {
            row if marks || row.is_some_and(|row| row.stray.is_none()) => row,
            row => Self::read_listed(text).or(row),
        }
    }

    /// Reads nine cells with code before them, or a note after.
    fn read_listed(text: &str) -> Option<Self> {
        let cells = listed_cells(text)?.trim_end_matches([' ', ',', ';', '[', '(']);
        Self::read_whole(cells, false).filter(Self::is_sound)
    }

    fn read_whole(text: &str, marks: bool) -> Option<Self> {
        let text = [" # ", " //", "]]"].iter().fold(text, |text, mark| before(text, mark));
        let text = without_label(text.trim_matches(' '));
        let text = text.strip_suffix("],").unwrap_or(text);
        let is_numbers = words(text).all(|word| lone_cell(word).is_some());
        let by_word = is_numbers || marks && words(text).count() > 3;
        let mut row = Self::NONE;
        match [',', ';', '\t'].into_iter().find(|&mark| text.matches(mark).nth(2).is_some()) {
            Some(delimiter) => row.push_fields(text.split(delimiter), by_word),
            None => words(text).for_each(|word| row.push_word(word, by_word)),
        }
        if row.width < 9 && text.starts_with('|') {
            row = Self::read_boxes(text).unwrap_or(row);
        }
        (!row.is_title(text)).then_some(row)
    }

    /// Reads the commonest rows quickly: nine cells, with one kind of blank, among spaces and bars.
    fn read_plain(text: &str) -> Option<Self> {
        let blank = if text.contains('.') { b'.' } else { b'0' };
        let mut row = Self::NONE;
        for byte in text.bytes().filter(|byte| !matches!(byte, b' ' | b'|')) {
            let (value, is_blank) = (byte.wrapping_sub(b'1'), byte == blank);
            if (value > 8) & !is_blank {
                return None;
            }
            let digit = RowSlot::Digits(DigitSet::from_bits(1 << value.min(8)));
            row.push(std::hint::select_unpredictable(is_blank, RowSlot::Blank(blank), digit));
        }
        (row.width == 9).then_some(row)
    }

    /// Whether `text`, which was read as this, has too little of a row to be a damaged one.
    fn is_title(&self, text: &str) -> bool {
        let tolerated = match self.width {
            0 => return true,
            10 if is_date(text) => return true,
            1..7 => 0,
            9 if self.has_odd_blank() => 8,
            9 if !text.starts_with(char::is_alphabetic) => 3,
            _ => 1,
        };
        let is_padding = |slot: &RowSlot| matches!(slot, RowSlot::Empty | RowSlot::Stray);
        self.strays > tolerated || self.strays > 0 && self.slots().iter().all(is_padding)
    }

    /// Whether all its strays are one sign that could be meant for a blank, such as `?` or `o`.
    fn has_odd_blank(&self) -> bool {
        let could_be_blank = |sign: char| sign == '?' || !sign.is_ascii_punctuation();
        !self.has_mixed_strays && self.stray.is_some_and(could_be_blank)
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
            match field.chars().find(|&symbol| symbol.is_alphabetic() && !is_cell(symbol)) {
                // However long, a word such as `n/a` is one spoilt cell.
                Some(letter) if !by_word => self.push_stray(letter),
                _ => words(field).for_each(|word| self.push_word(word, by_word)),
            }
            if self.width == width {
                self.push(RowSlot::Empty);
            }
        }
    }

    fn push_word(&mut self, word: &str, by_word: bool) {
        match lone_cell(word) {
            Some(value) if by_word && word.len() > 1 => self.push(number(word, value)),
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
            _ => self.push(RowSlot::Digits(marks)),
        }
    }

    fn push_stray(&mut self, symbol: char) {
        self.has_mixed_strays |= *self.stray.get_or_insert(symbol) != symbol;
        self.strays += 1;
        self.push(RowSlot::Stray);
    }

    pub fn push(&mut self, slot: RowSlot) {
        if let Some(place) = self.slots.get_mut(self.width) {
            *place = slot;
        }
        self.width += 1;
    }

    pub fn slots(&self) -> &[RowSlot] {
        &self.slots[..self.width.min(WIDEST)]
    }

    pub fn is_sound(&self) -> bool {
        self.width == 9 && self.stray.is_none()
    }

    /// Whether it is only separators.
    pub fn is_hollow(&self) -> bool {
        self.slots().iter().all(|&slot| slot == RowSlot::Empty)
    }

    pub fn has_written_blank(&self) -> bool {
        self.slots().iter().any(|slot| matches!(slot, RowSlot::Blank(_)))
    }

    /// Whether it could be the numbers of the columns.
    pub fn is_heading(&self) -> bool {
        counts_up(self.slots().iter().copied().filter(|&slot| slot != RowSlot::Empty))
    }

    /// Drops the empty fields, for a file in which they are not blanks.
    pub fn drop_empty(&mut self) {
        if self.width <= WIDEST {
            let whole = *self;
            self.width = 0;
            for &slot in whole.slots().iter().filter(|&&slot| slot != RowSlot::Empty) {
                self.push(slot);
            }
        }
    }
}

/// Whether these are 1 to 9, or 0 to 8.
pub fn counts_up(slots: impl Iterator<Item = RowSlot> + Clone) -> bool {
    (0..2).any(|first| slots.clone().eq((first..first + 9).map(|value| slot(value, b'0'))))
}

fn slot(value: u8, blank: u8) -> RowSlot {
    Digit::new(value).map_or(RowSlot::Blank(blank), |digit| RowSlot::Digits(digit.into()))
}

fn number(word: &str, value: u8) -> RowSlot {
    slot(value, if is_null(word) { NULL } else { word.as_bytes()[0] })
}

/// The cells of a line that has nothing else, however many: separate numbers, or a band of 27.
pub fn numbers(text: &str) -> Option<Vec<RowSlot>> {
    let read = |text: &str| -> Option<Vec<_>> {
        words(text).map(|word| Some(number(word, lone_cell(word)?))).collect()
    };
    let band = || -> Option<Vec<_>> {
        let is_band = words(text).map(str::len).sum::<usize>() == 27;
        let cell = |symbol| Some(slot(cell_value(symbol)?, symbol as u8));
        words(text).filter(|_| is_band).flat_map(str::chars).map(cell).collect()
    };
    // YAML gives each number a line, after a dash.
    let item = text.trim_start().trim_start_matches("- ");
    let text = if words(item).count() == 1 { item } else { text };
    read(text).or_else(|| read(listed_cells(text)?)).or_else(band).filter(|it| !it.is_empty())
}

/// Drops a letter that names the row, as in `A | 5 3 . | ...`.
fn without_label(text: &str) -> &str {
    match text.strip_prefix(|symbol| matches!(symbol, 'A'..='J' | 'a'..='j')) {
        Some(rest) if rest.trim_start().starts_with('|') => rest.trim_start(),
        _ => text,
    }
}
