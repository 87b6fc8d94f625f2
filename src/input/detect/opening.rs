//! Sorting the first lines into titles, rows of grids, and records.

use super::head::HeadLine;
use crate::grid::AnyPuzzle;
use crate::input::fault::Flaw;
use crate::input::formats::grid::{GridRow, GridStyle};
use crate::input::text::fields::{likely_delimiter, split};
use crate::input::text::scan::scan;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_cell, is_comment, is_decoration, lone_cell, words};
use crate::input::{Fault, Format, ReadError, ReadErrorKind, parse_puzzle};

/// How many damaged records are passed over in search of a sound one.
pub const PATIENCE: usize = 100;
/// More lines of text than this before the first puzzle earn a warning.
const USUAL_TITLES: usize = 8;
/// The sides of the other Sudokus whose grids are recognised.
const OTHER_SIDES: [usize; 4] = [4, 6, 16, 25];

#[derive(Default)]
pub struct Opening {
    format: Option<Format>,
    /// The last titles and comments before the first record, and whether each is a comment.
    pub preamble: Vec<(HeadLine, bool)>,
    title_count: usize,
    /// The delimiter of the last title, which may be a header.
    pub delimiter: Option<u8>,
    /// The line that announces the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// Where the first record starts, sound or not.
    pub start: Option<(usize, u64)>,
    sound: Option<HeadLine>,
    /// The first full grid with other text beside it: perhaps a solution that lost its puzzle.
    full: Option<HeadLine>,
    damaged: Option<HeadLine>,
    /// How many lines since the start were neither sound nor rows.
    passed: usize,
    pub style: GridStyle,
    /// How many lines were rows of each of the other sides.
    other_rows: [usize; OTHER_SIDES.len()],
}

impl Opening {
    pub fn new(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }

    /// Whether there have only been comments and empty lines.
    pub fn is_at_top(&self) -> bool {
        self.title_count == 0
            && self.start.is_none()
            && self.count.is_none()
            && self.style.rows == 0
    }

    pub fn titles(&self) -> impl DoubleEndedIterator<Item = &HeadLine> {
        self.preamble.iter().filter(|(_, is_comment)| !is_comment).map(|(line, _)| line)
    }

    /// The record to learn the layout from.
    pub fn sample(&self) -> Option<&HeadLine> {
        self.sound.as_ref().or(self.full.as_ref()).or(self.damaged.as_ref())
    }

    pub fn add(&mut self, line: HeadLine) {
        let text = &normalize(&line.bytes).into_owned();
        if is_comment(text) {
            return self.add_title(line, true);
        }
        if is_decoration(text) {
            return;
        }
        let found = scan(text).map(|found| found.puzzle);
        let is_marks_row = GridRow::read(text, true).is_some_and(|row| row.is_sound());
        let puzzle = found.and_then(Result::ok).or_else(|| self.in_a_field(&line));
        match puzzle.filter(|_| !is_marks_row) {
            Some(puzzle) if puzzle.is_full() && text.trim().len() > 81 && self.passed < 3 => {
                self.add_record(&line);
                self.full.get_or_insert(line);
            }
            Some(_) => {
                self.add_record(&line);
                self.sound.get_or_insert(line);
            }
            None => self.add_other(line, text, found.and_then(Result::err)),
        }
    }

    fn add_other(&mut self, line: HeadLine, text: &str, fault: Option<Fault>) {
        let rows = self.style.rows;
        if !matches!(fault, Some(Fault(Flaw::Spreadsheet | Flaw::OtherSize(_)))) {
            self.style.learn(text);
            self.count_other_row(text);
        }
        if let Some(count) =
            announced_count(text).filter(|_| self.count.is_none() && self.start.is_none())
        {
            self.count = Some((line.start.1, count));
        } else if self.style.rows > rows
            && GridRow::read(text, false).is_some_and(|row| row.stray.is_none())
        {
            self.start.get_or_insert(line.start);
        } else if fault.is_some() && !is_wide_header(text) {
            self.add_record(&line);
            self.damaged.get_or_insert(line);
        } else {
            self.add_title(line, false);
        }
    }

    /// A puzzle that only the table's quotes set apart from its neighbours.
    fn in_a_field(&self, line: &HeadLine) -> Option<AnyPuzzle> {
        let delimiter = line
            .bytes
            .contains(&b'"')
            .then(|| self.delimiter.or(likely_delimiter(&line.bytes)))??;
        split(&line.bytes, delimiter).find_map(|field| parse_puzzle(&field.text()).ok())
    }

    fn add_record(&mut self, line: &HeadLine) {
        self.start.get_or_insert(line.start);
        self.passed += 1;
    }

    fn add_title(&mut self, line: HeadLine, is_comment: bool) {
        if self.start.is_some() {
            self.passed += usize::from(!is_comment && self.style.rows == 0);
            return;
        }
        if !is_comment {
            self.title_count += 1;
            self.delimiter = likely_delimiter(&line.bytes).filter(|&delimiter| delimiter != b':');
        }
        if self.preamble.len() == 2 * PATIENCE {
            self.preamble.drain(PATIENCE / 2..PATIENCE);
        }
        self.preamble.push((line, is_comment));
    }

    fn count_other_row(&mut self, text: &str) {
        let is_symbol = |symbol: char| is_cell(symbol) || symbol.is_ascii_uppercase();
        let has_cell = text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
        if !has_cell || is_decoration(text) || !words(text).all(|word| word.chars().all(is_symbol))
        {
            return;
        }
        let is_spaced = words(text).all(|word| word.len() <= 2) && words(text).count() > 3;
        let width = if is_spaced { words(text).count() } else { words(text).map(str::len).sum() };
        let side = OTHER_SIDES.iter().position(|&side| side == width);
        let fits =
            |side| text.chars().filter_map(|it| it.to_digit(10)).all(|it| it as usize <= side);
        if let Some(index) = side.filter(|_| fits(width)) {
            self.other_rows[index] += 1;
        }
    }

    pub fn is_decided(&self) -> bool {
        match self.format {
            Some(Format::Grid | Format::Candidates) => self.style.rows >= 9,
            Some(_) => self.sound.is_some() || self.passed > PATIENCE,
            None => {
                self.sound.is_some()
                    || self.passed > PATIENCE
                    || self.style.rows >= 9 && self.full.is_none()
            }
        }
    }

    /// The format, if the input is of grids.
    pub fn grid_format(&self) -> Option<Format> {
        let detected = if self.style.has_marks() { Format::Candidates } else { Format::Grid };
        let has_record = self.sound.is_some() || self.full.is_some();
        let has_rows = self.style.rows >= self.passed.clamp(2, 9);
        match self.format {
            Some(Format::Grid) => Some(detected),
            Some(Format::Candidates) => self.format,
            Some(_) => None,
            None => (has_rows && !has_record && self.check_size().is_ok()).then_some(detected),
        }
    }

    /// Refuses grids of another size.
    pub fn check_size(&self) -> Result<(), ReadError> {
        let has_record = self.sound.is_some() || self.full.is_some() || self.style.rows >= 9;
        match OTHER_SIDES
            .into_iter()
            .zip(self.other_rows)
            .find(|&(side, rows)| rows >= side.max(self.style.rows))
        {
            Some((side, _)) if !has_record => {
                let cause = format!("these are {side}x{side} grids; only 9x9 puzzles are read");
                Err(ReadError::new(ReadErrorKind::Unsupported, cause))
            }
            _ => Ok(()),
        }
    }

    /// The warning for much text before the records, which start on `line`.
    pub fn warning(&self, line: u64) -> Option<(u64, String)> {
        let skipped =
            self.title_count - self.titles().filter(|title| title.start.1 >= line).count();
        let cause = format!("skipped {skipped} lines of text before the first puzzle");
        (skipped > USUAL_TITLES).then_some((line, cause))
    }
}

fn announced_count(text: &str) -> Option<u64> {
    let number = text.trim().trim_end_matches([',', ';']);
    let is_plain = number.len() < 10 && number.starts_with(|first| matches!(first, '1'..='9'));
    number.parse().ok().filter(|_| is_plain)
}

/// Whether a line names 81 columns or more, as `0,1,...,80` does.
pub fn is_wide_header(text: &str) -> bool {
    let names = words(text).filter(|word| lone_cell(word).is_none()).count();
    words(text).count() >= 81 && 4 * names > 3 * words(text).count()
}
