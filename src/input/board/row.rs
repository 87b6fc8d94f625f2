//! One row of a grid, in any dress.

use super::cells::{CellRun, counts_up};
use super::listing::{code, listed_cells, row_words};
use super::spelling::{EMPTY, Spelling};
use super::words::{is_date_or_size, is_digits};
use crate::grid::{Digit, DigitSet};

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: CellRun,
    /// The candidates of each cell, in a grid of pencil marks.
    pub marks: Vec<DigitSet>,
}

impl Row {
    pub fn of_codes(codes: Vec<u8>) -> Self {
        Self { cells: CellRun { codes, ..CellRun::default() }, marks: Vec::new() }
    }

    /// Reads normalized text, unless it is more like a title than a damaged row.
    pub fn read(text: &str, spelling: Spelling) -> Option<Self> {
        if let Some(row) = Self::read_plain(text, spelling) {
            return Some(row);
        }
        let code = code(text);
        let whole = Self::read_whole(without_label(code, spelling), spelling);
        if whole.cells.strays == 0 && whole.width() <= spelling.size {
            return (!whole.is_title(code, spelling)).then_some(whole);
        }
        let is_size = |word: &str| word.len() > 4 && is_date_or_size(word);
        let listed = listed_cells(code, spelling)
            .filter(|it| whole.cells.strays > 0 && !row_words(it).any(is_size));
        let listed = listed.map(|cells| Self::read_whole(cells, spelling));
        let listed = listed.filter(|row| row.is_sound(spelling.size));
        listed.or_else(|| (!whole.is_title(code, spelling)).then_some(whole))
    }

    /// Reads the commonest rows quickly: digits and dots, among spaces and bars. A map of regions
    /// may be in letters, where those are no digits.
    fn read_plain(text: &str, spelling: Spelling) -> Option<Self> {
        let mut row =
            Self::of_codes(text.bytes().filter(|byte| !matches!(byte, b' ' | b'|')).collect());
        let (codes, size) = (&row.cells.codes, spelling.size);
        if codes.len() == size
            && size == 9
            && codes.iter().all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
        {
            return Some(row);
        }
        let is_letter = |byte: &u8| {
            usize::from((byte | b' ').wrapping_sub(b'a')) < size && byte.is_ascii_alphabetic()
        };
        let letters = codes.iter().filter(|byte| !b",;\t\"'[]".contains(byte));
        (letters.clone().count() == size && letters.clone().all(is_letter)).then_some(())?;
        row.cells =
            CellRun::of_characters(&String::from_iter(letters.map(|&it| char::from(it))), spelling);
        Some(row)
    }

    /// Reads a row in which each word is the candidates of a cell.
    pub fn read_marks(text: &str, spelling: Spelling) -> Option<Self> {
        let mut row = Self::default();
        for word in row_words(without_label(code(text), spelling)) {
            let marks = marks_in(word);
            match marks {
                Some(marks) => {
                    row.cells.codes.push(marks.single().map_or(b'.', |it| b'0' + it.get()))
                }
                None => row.cells.push_stray(word),
            }
            row.marks.push(marks.unwrap_or(DigitSet::ALL));
        }
        (row.width() > 4 && 4 * row.cells.strays <= row.width()).then_some(row)
    }

    fn read_whole(text: &str, spelling: Spelling) -> Self {
        let is_lone = |word| spelling.lone_cell(word).is_some();
        let (count, others) =
            (row_words(text).count(), row_words(text).filter(|it| !is_lone(it)).count());
        // Among separate cells, a longer word is one spoilt cell.
        let by_word = others == 0 || others == 1 && count > 4 && count + 1 >= spelling.size;
        let is_padded = count == spelling.size
            && row_words(text).all(|it| it.len() == 2 && it.starts_with('0'));
        let push = |cells: &mut CellRun, word: &str| match word {
            _ if is_padded => cells.push_cell(&word[1..], spelling),
            _ if by_word || spelling.size > 9 && word.len() == 2 && is_digits(word) => {
                cells.push_cell(word, spelling)
            }
            _ => cells.push_characters(word, spelling),
        };
        let mut cells = CellRun::default();
        let delimiter =
            [',', ';', '\t'].into_iter().find(|&mark| text.matches(mark).nth(2).is_some());
        for field in text.split(delimiter.unwrap_or('\n')) {
            let before = cells.len();
            match field.trim() {
                // However long, a word such as `n/a` is one spoilt cell.
                word if delimiter.is_some()
                    && word.starts_with(char::is_alphabetic)
                    && !word.contains(' ')
                    && !spelling.is_run(word) =>
                {
                    cells.push_cell(word.trim_end_matches([']', '}', ')']), spelling);
                }
                _ => row_words(field).for_each(|word| push(&mut cells, word)),
            }
            if cells.len() == before && delimiter.is_some() {
                cells.codes.push(EMPTY);
            }
        }
        let in_boxes = (cells.len() < spelling.size).then(|| read_boxes(text, spelling)).flatten();
        Self { cells: in_boxes.unwrap_or(cells), marks: Vec::new() }
    }

    /// Whether `text`, which was read as this, has too little of a row to be a damaged one.
    fn is_title(&self, text: &str, spelling: Spelling) -> bool {
        let (size, width, strays) = (spelling.size, self.width(), self.cells.strays);
        let filled = self.cells.codes.iter().filter(|&&code| code != EMPTY).count();
        let is_number = width < size.min(5) && row_words(text).all(is_digits);
        let is_prose = width != size && text.contains(|it: char| it.is_lowercase() && it != 'x');
        let tolerated = match width {
            _ if width == size && self.has_odd_blank(spelling) => size - 1,
            _ if width == size && !text.starts_with(char::is_alphabetic) => size / 3,
            _ => usize::from(width + 2 >= size),
        };
        let has_date = width != size && row_words(text).any(is_date_or_size);
        width == 0
            || is_number
            || has_date
            || filled >= 2 * size
            || is_prose && (size > 9 || strays > 1)
            || strays > tolerated
            || strays > 0 && strays == filled
    }

    /// Whether all its strays are one sign that could be meant for a blank, such as `o`.
    fn has_odd_blank(&self, spelling: Spelling) -> bool {
        let is_stray =
            |code: &&u8| (b'!'..=b'~').contains(code) && !spelling.is_cell((**code).into());
        let mut strays = self.cells.codes.iter().filter(is_stray);
        strays.next().is_some_and(|first| !b"+=".contains(first) && strays.all(|it| it == first))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn is_sound(&self, size: usize) -> bool {
        self.width() == size && self.cells.strays == 0
    }

    /// Whether it is only separators.
    pub fn is_hollow(&self) -> bool {
        self.cells.codes.iter().all(|&code| code == EMPTY)
    }

    /// Whether it could be the numbers of the columns.
    pub fn is_heading(&self, size: usize) -> bool {
        let labels = self.cells.codes.iter().copied().filter(|&code| code != EMPTY);
        labels.clone().count() == size && counts_up(labels)
    }
}

/// Reads a row whose blanks are spaces, as in `| 5 |   | 3 |` or `| 5   3 |   7   |       |`.
fn read_boxes(text: &str, spelling: Spelling) -> Option<CellRun> {
    let boxes = Vec::from_iter(
        text.strip_prefix('|')?.strip_suffix('|')?.split('|').filter(|it| !it.is_empty()),
    );
    let per_box = Some(spelling.size.checked_div(boxes.len())?)
        .filter(|it| it * boxes.len() == spelling.size)?;
    let mut cells = CellRun::default();
    for inside in &boxes {
        let mut words = vec![""; per_box];
        for word in row_words(inside) {
            let end = word.as_ptr().addr() - inside.as_ptr().addr() + word.len() - 1;
            let earlier = std::mem::replace(&mut words[end * per_box / inside.len()], word);
            earlier.is_empty().then_some(())?;
        }
        (per_box == 1 || inside.len() == boxes[0].len() && inside.len() > 2 * per_box)
            .then_some(())?;
        words.into_iter().for_each(|word| cells.push_cell(word, spelling));
    }
    // Among written blanks, a space is a cell that went missing.
    Some(cells).filter(|it| !it.codes.iter().any(|&code| spelling.is_blank(code)))
}

/// The candidates in a word of rising digits. Forum posts flag cells with signs and letters.
fn marks_in(word: &str) -> Option<DigitSet> {
    let mut marks = DigitSet::EMPTY;
    for symbol in word.chars() {
        match symbol.to_digit(10).and_then(|digit| Digit::new(digit as u8)) {
            Some(digit) if marks.iter().all(|lower| lower < digit) => marks = marks.with(digit),
            None if symbol.is_ascii_alphabetic() || "*#@^+-%$~".contains(symbol) => {}
            _ => return None,
        }
    }
    if word == "." { Some(DigitSet::ALL) } else { Some(marks).filter(|it| !it.is_empty()) }
}

/// Drops what names the row, as in `A | 5 3 .` or `R1 5 3 .`.
fn without_label(text: &str, spelling: Spelling) -> &str {
    let (label, rest) = text.split_at(text.find([' ', '|', '\t', ',', ';']).unwrap_or(0));
    let is_label = match label.as_bytes() {
        [letter @ (b'A'..=b'J' | b'a'..=b'j')] => !spelling.is_cell((*letter).into()),
        [b'R' | b'r', ..] => is_digits(label[1..].trim_end_matches(':')),
        _ => false,
    };
    if is_label {
        rest.strip_prefix(['\t', ',', ';']).unwrap_or(rest).trim_start_matches(' ')
    } else {
        text
    }
}
