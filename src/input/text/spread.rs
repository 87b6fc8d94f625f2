//! A puzzle spread over many words: 81 numbers, or groups of 3, 9 or 27 cells.
//!
//! The groups must be of one width. Otherwise a list number or a rating could fill the gap in a
//! short puzzle.

use super::unicode::normalize;
use super::words::{is_cell, is_separator, lone_cell, words};
use crate::grid::{Cell, Grid, ParseGridError, cell_value};
use crate::input::fault::Flaw;

/// A run of fewer cells is not even a damaged puzzle.
const FEWEST_CELLS: usize = 27;

/// A puzzle, and the second grid of a line of 162 cells.
pub type GridPair = (Grid, Option<Grid>);

/// The spread puzzle in `text`, unless there is nothing like one.
pub fn read(text: &str) -> Option<Result<GridPair, Flaw>> {
    let text = without_list_number(text);
    let count = words(text).count();
    if count < 3 {
        return None;
    }
    if let Some(side) = [16, 25].into_iter().find(|side| side * side == count) {
        return words(text).all(|word| word.len() < 3).then_some(Err(Flaw::OtherSize(side)));
    }
    let is_delimiter = |&mark: &char| count < 81 && text.matches(mark).count() >= 80;
    let run = match [',', ';', '\t', '|'].into_iter().find(is_delimiter) {
        // Only here can a field be empty, as a blank.
        Some(mark) => {
            CellRun::longest(text.split(mark).map(|field| field.trim_matches(is_separator)), 1)
        }
        None => [1, 3, 9, 27]
            .into_iter()
            .filter(|width| (FEWEST_CELLS..2 * 81 + 20 * width).contains(&(count * width)))
            .map(|width| CellRun::longest(words(text), width))
            .max_by_key(|run| run.length)?,
    };
    Some(match run.length {
        81 => run.grid(0).map(|grid| (grid, None)),
        162 => run.grid(0).and_then(|first| Ok((first, Some(run.grid(81)?)))),
        ..FEWEST_CELLS => return None,
        found if count == 81 => Err(from_cells(words(text)).err().unwrap_or(Flaw::length(found))),
        found => Err(Flaw::length(found)),
    })
}

/// The grid whose cells are these 81 words or fields.
pub fn from_cells(cells: impl Iterator<Item = impl AsRef<str>>) -> Result<Grid, Flaw> {
    let mut run = CellRun::EMPTY;
    for (cell, text) in Cell::all().zip(cells) {
        let text = normalize(text.as_ref().as_bytes());
        let word = text.trim_matches(is_separator);
        if !run.extend(word, 1) {
            return Err(stray(cell, word));
        }
    }
    if run.empty_at_end == 81 { Err(Flaw::Missing) } else { run.grid(0) }
}

/// The cause for a word that stands where `cell` should.
fn stray(cell: Cell, word: &str) -> Flaw {
    let culprit = word.chars().find(|symbol| !symbol.is_ascii_digit()).or(word.chars().next());
    Flaw::Cells(match word.parse() {
        Ok(found @ 10..) => ParseGridError::Value { found, cell },
        _ => ParseGridError::Character { found: culprit.unwrap_or(' '), cell },
    })
}

/// Drops a leading `12.`, `12)` or `12:`.
fn without_list_number(text: &str) -> &str {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    match rest.strip_prefix(['.', ')', ':']) {
        Some(list) if rest.len() < text.len() && list.starts_with([' ', '\t']) => {
            // `5. 3. 0.` is how NumPy prints floats, and `53. .7. ...` is a group of three.
            let is_cells = rest.starts_with('.')
                && words(list).next().map(str::len) == Some(text.len() - list.len());
            if is_cells { text } else { list }
        }
        _ => text,
    }
}

/// Cells from consecutive words.
#[derive(Clone, Copy)]
struct CellRun {
    values: [u8; 162],
    length: usize,
    first_empty: Option<usize>,
    empty_at_end: usize,
    has_written_blank: bool,
}

impl CellRun {
    const EMPTY: Self = Self {
        values: [0; 162],
        length: 0,
        first_empty: None,
        empty_at_end: 0,
        has_written_blank: false,
    };

    fn longest<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Self {
        let (mut longest, mut run) = (Self::EMPTY, Self::EMPTY);
        for word in words.chain(["end"]) {
            if run.extend(word, width) || run.length == 0 {
                continue;
            }
            // Where blanks are written out, empty fields at the end are only spare separators.
            run.length -= if run.has_written_blank { run.empty_at_end } else { 0 };
            if run.length > longest.length {
                longest = run;
            }
            run = Self::EMPTY;
        }
        longest
    }

    /// The grid from this cell on. Where blanks are written out, an empty field is a lost cell.
    fn grid(&self, first: usize) -> Result<Grid, Flaw> {
        match self.first_empty.and_then(|at| Cell::new(at.checked_sub(first)?)) {
            Some(cell) if self.has_written_blank => Err(Flaw::EmptyCell(cell)),
            _ => Ok(Grid::from_values(std::array::from_fn(|cell| self.values[first + cell]))?),
        }
    }

    fn extend(&mut self, word: &str, width: usize) -> bool {
        match lone_cell(word) {
            _ if word.is_empty() => {
                self.first_empty.get_or_insert(self.length);
                self.length += 1;
                self.empty_at_end += 1;
            }
            Some(value) if width == 1 => self.push(value),
            None if word.len() == width && word.chars().all(is_cell) => {
                word.chars().filter_map(cell_value).for_each(|value| self.push(value));
            }
            _ => return false,
        }
        true
    }

    fn push(&mut self, value: u8) {
        if let Some(slot) = self.values.get_mut(self.length) {
            *slot = value;
        }
        self.length += 1;
        self.empty_at_end = 0;
        self.has_written_blank |= value == 0;
    }
}
