//! A puzzle spread over many words: 81 numbers, or groups of 3, 9 or 27 cells.
//!
//! The groups must be of one width. Otherwise a list number or a rating could fill the gap in a
//! short puzzle.

use super::sighting::{LONGEST_HASH, SHORTEST_BOARD};
use crate::grid::{Cell, Grid, ParseGridError, cell_value};
use crate::input::fault::Flaw;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_cell, is_null, is_separator, lone_cell, words};

/// A run of fewer cells is not even a damaged puzzle.
const FEWEST_CELLS: usize = 27;

/// The spread boards in `text`, sound or not.
pub fn read(text: &str) -> Vec<Result<Grid, Flaw>> {
    let text = without_list_number(without_name(text));
    let count = words(text).count();
    if let Some(side) = [16, 25].into_iter().find(|side| side * side == count) {
        return Vec::from_iter(
            words(text).all(|it| it.len() < 3).then_some(Err(Flaw::OtherSize(side))),
        );
    }
    let is_delimiter = |&mark: &char| (3..81).contains(&count) && text.matches(mark).count() >= 80;
    let longest = |runs: &Vec<CellRun>| runs.iter().map(|run| run.length).max();
    let runs = match [',', ';', '\t', '|'].into_iter().find(is_delimiter) {
        // Only here can a field be empty, as a blank.
        Some(mark) => CellRun::all(text.split(mark).map(|it| it.trim_matches(is_separator)), 1),
        None => [1, 3, 9, 27]
            .into_iter()
            .filter(|&width| count >= 3 && count * width >= FEWEST_CELLS)
            .filter(|&width| width == 1 || count * width < 2 * 81 + 20 * width)
            .map(|width| CellRun::all(words(text), width))
            .max_by_key(longest)
            .unwrap_or_default(),
    };
    let is_board = |run: &&CellRun| run.length > LONGEST_HASH || Some(run.length) == longest(&runs);
    let grids = |run: &CellRun| match run.length {
        81 => vec![run.grid(0)],
        162 => vec![run.grid(0), run.grid(81)],
        found if count == 81 => vec![from_cells(words(text)).and(Err(Flaw::length(found)))],
        found @ 163.. => vec![Err(Flaw::Joined(found))],
        found => vec![Err(Flaw::length(found))],
    };
    runs.iter().filter(is_board).flat_map(grids).collect()
}

/// Drops what a listing assigns the cells to, which may have numbers: `int grid[9][9] = {`.
fn without_name(text: &str) -> &str {
    let is_name = |name: &str| name.len() < 2 * SHORTEST_BOARD && name.trim_end().ends_with(']');
    text.split_once('=').filter(|(name, _)| is_name(name)).map_or(text, |(_, value)| value)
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

    /// The runs that are long enough for a damaged puzzle.
    fn all<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<Self> {
        let (mut runs, mut run) = (Vec::new(), Self::EMPTY);
        for word in words.chain(["end"]) {
            if run.extend(word, width) || run.length == 0 {
                continue;
            }
            // Where blanks are written out, empty fields at the end are only spare separators.
            run.length -= if run.has_written_blank { run.empty_at_end } else { 0 };
            if run.length >= FEWEST_CELLS {
                runs.push(run);
            }
            run = Self::EMPTY;
        }
        runs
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
            _ if word.is_empty() || width == 1 && is_null(word) => {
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
