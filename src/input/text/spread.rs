//! A puzzle spread over many words: 81 numbers, or groups of 3, 9 or 27 cells.
//!
//! The groups must be of one width. Otherwise a list number or a rating could fill the gap in a
//! short puzzle.

use super::words::{is_cell, is_separator, lone_cell, words};
use crate::grid::{Cell, Grid, ParseGridError, cell_value};
use crate::input::fault::Cause;

/// A run of fewer cells is not even a damaged puzzle.
const FEWEST_CELLS: usize = 27;

/// A puzzle, and the second grid of a line of 162 cells.
pub type Grids = (Grid, Option<Grid>);

/// The spread puzzle in `text`, unless there is nothing like one.
pub fn read(text: &str) -> Option<Result<Grids, Cause>> {
    let text = without_list_number(text);
    let count = words(text).count();
    if count < 3 {
        return None;
    }
    if let Some(side) = [16, 25].into_iter().find(|side| side * side == count) {
        return words(text).all(|word| word.len() < 3).then_some(Err(Cause::OtherSize(side)));
    }
    let columns = [',', ';', '\t', '|'].into_iter().find(|&d| text.matches(d).count() >= 80);
    let run = match columns {
        // Only here can a field be empty, as a blank.
        Some(delimiter) if count < 81 => {
            Run::longest(text.split(delimiter).map(|field| field.trim_matches(is_separator)), 1)
        }
        _ => [1, 3, 9, 27]
            .into_iter()
            .filter(|width| count * width >= FEWEST_CELLS && count * width < 400)
            .map(|width| Run::longest(words(text), width))
            .max_by_key(|run| run.length)?,
    };
    let grid =
        |at: usize| Grid::from_values(std::array::from_fn(|cell| run.values[at + cell])).ok();
    match run.length {
        81 => Some(Ok((grid(0)?, None))),
        162 => Some(Ok((grid(0)?, grid(81)))),
        ..FEWEST_CELLS => None,
        _ if count == 81 => {
            Some(Err(first_stray(words(text)).unwrap_or(Cause::length(run.length))))
        }
        found => Some(Err(Cause::length(found))),
    }
}

/// The cause for the first of 81 words that is not a cell.
pub fn first_stray<'a>(words: impl Iterator<Item = &'a str>) -> Option<Cause> {
    let (cell, word) = Cell::all().zip(words).find(|(_, word)| lone_cell(word).is_none())?;
    Some(stray(cell, word))
}

/// The cause for a word that stands where `cell` should.
pub fn stray(cell: Cell, word: &str) -> Cause {
    let culprit = word.chars().find(|symbol| !symbol.is_ascii_digit()).or(word.chars().next());
    Cause::Cells(match word.parse() {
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
struct Run {
    values: [u8; 162],
    length: usize,
    empty: usize,
    empty_at_end: usize,
    has_written_blank: bool,
}

impl Run {
    const EMPTY: Self =
        Self { values: [0; 162], length: 0, empty: 0, empty_at_end: 0, has_written_blank: false };

    fn longest<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Self {
        let (mut longest, mut run) = (Self::EMPTY, Self::EMPTY);
        for word in words.chain(["end"]) {
            if run.extend(word, width) || run.length == 0 {
                continue;
            }
            // Where blanks are written out, an empty field is a spare separator or a lost cell.
            if run.has_written_blank {
                run = run.without_empty();
            }
            if run.length > longest.length {
                longest = run;
            }
            run = Self::EMPTY;
        }
        longest
    }

    /// Empty fields within the cells leave a count that is no puzzle's.
    fn without_empty(self) -> Self {
        let length = self.length - self.empty;
        let is_whole = self.empty == self.empty_at_end || !length.is_multiple_of(81);
        Self { length: if is_whole { length } else { self.length }, ..self }
    }

    fn extend(&mut self, word: &str, width: usize) -> bool {
        match lone_cell(word) {
            _ if word.is_empty() => {
                self.length += 1;
                self.empty += 1;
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
