//! Some rows of one column, decoded.

use std::ops::Range;

use parquet::data_type::AsBytes;
use parquet::schema::types::ColumnDescriptor;

use super::meaning::{Meaning, signed};
use crate::grid::{AnyPuzzle, Grid};
use crate::input::boards::sighting::MaybeBoard;
use crate::input::formats::single::read_board;
use crate::stored::NestedEntry;

/// The values that are not null, of any physical type.
pub trait Values: Send {
    fn count(&self) -> usize;

    /// The bytes of one. Those of a number are in the machine's order.
    fn bytes(&self, index: usize) -> &[u8];

    /// The grid of the 81 integers from `first` on, if they are all cells.
    fn grid(&self, first: usize) -> Option<Grid>;
}

impl<T: AsBytes + Send> Values for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn bytes(&self, index: usize) -> &[u8] {
        self[index].as_bytes()
    }

    fn grid(&self, first: usize) -> Option<Grid> {
        let values: &[T; 81] = self[first..].first_chunk()?;
        Grid::from_values(values.each_ref().map(|value| cell(value.as_bytes()))).ok()
    }
}

/// An integer as a byte, which is a cell only if the integer is.
#[inline]
fn cell(integer: &[u8]) -> u8 {
    signed(integer).try_into().unwrap_or(u8::MAX)
}

/// Parquet's account of nulls and lists, with an entry for each value, null or empty list.
#[derive(Default)]
pub struct Levels {
    /// How deep each entry is defined. Empty if the column has no nulls.
    pub definitions: Vec<i16>,
    /// At which depth of list each entry continues; 0 starts a row. Empty if there are no lists.
    pub repetitions: Vec<i16>,
}

pub struct Slice {
    meaning: Meaning,
    levels: Levels,
    values: Box<dyn Values>,
    /// The first entry and the first value of each row, and then their counts.
    starts: Vec<(usize, usize)>,
    /// The definition levels of a value, and of an element of the innermost list.
    value_level: i16,
    element_level: i16,
    list_depth: i16,
}

impl Slice {
    /// `None` if the levels do not come to so many rows and values.
    pub fn new(
        column: &ColumnDescriptor,
        rows: usize,
        levels: Levels,
        values: Box<dyn Values>,
    ) -> Option<Self> {
        let (value_level, list_depth) = (column.max_def_level(), column.max_rep_level());
        let starts = match value_level {
            0 => (0..=rows).map(|row| (row, row)).collect(),
            _ => levels.starts(rows, value_level, list_depth)?,
        };
        let is_whole = starts.len() == rows + 1 && starts[rows].1 == values.count();
        let (meaning, element_level) = (Meaning::of(column), column.repeated_ancestor_def_level());
        is_whole.then_some(Self {
            meaning,
            levels,
            values,
            starts,
            value_level,
            element_level,
            list_depth,
        })
    }

    pub fn meaning(&self) -> Meaning {
        self.meaning
    }

    /// The value in a row, unless that is null or a list.
    pub fn value(&self, row: usize) -> Option<&[u8]> {
        let values = self.values_of(row);
        (self.list_depth == 0 && !values.is_empty()).then(|| self.values.bytes(values.start))
    }

    /// The value in a row as a cell, if it is an integer. It may be out of range.
    pub fn cell(&self, row: usize) -> Option<u8> {
        self.value(row).filter(|_| self.meaning.is_integer()).map(cell)
    }

    /// The board in a row.
    pub fn board(&self, row: usize) -> MaybeBoard {
        match (self.numeric_grid(row), self.value(row)) {
            (Some(grid), _) => Ok(AnyPuzzle::Givens(grid)),
            (_, Some(bytes)) if self.meaning.is_bytes() => read_board(bytes),
            _ => read_board(self.text(row).as_bytes()),
        }
    }

    /// A row as a table's cell would hold it. A null is empty, and a list is as in JSON.
    pub fn text(&self, row: usize) -> String {
        let mut text = String::new();
        if let Some(grid) = self.numeric_grid(row) {
            text = grid.to_string();
        } else if let Some(bytes) = self.value(row) {
            self.meaning.show(bytes, &mut text);
        } else if !self.values_of(row).is_empty() {
            self.show_list(row, &mut text);
        }
        text
    }

    /// The grid in a row of 81 integers, nine lists of nine, or 81 bytes from 0 to 9.
    fn numeric_grid(&self, row: usize) -> Option<Grid> {
        if self.meaning == Meaning::Binary {
            return Grid::from_values(self.value(row)?.try_into().ok()?).ok();
        }
        let (entries, values) = (self.entries_of(row), self.values_of(row));
        if !self.meaning.is_integer() || entries.len() != 81 || values.len() != 81 {
            return None;
        }
        let mut repetitions = self.levels.repetitions[entries].iter().enumerate();
        let is_square = match self.list_depth {
            1 => true,
            2 => repetitions.all(|(cell, &depth)| (depth < 2) == (cell % 9 == 0)),
            _ => false,
        };
        self.values.grid(values.start).filter(|_| is_square)
    }

    /// Appends the list in a row as JSON, and tells whether there is one.
    pub fn show_list(&self, row: usize, text: &mut String) -> bool {
        let first = self.entries_of(row).start;
        if self.list_depth == 0
            || self.levels.definitions[first] + 2 * self.list_depth <= self.element_level
        {
            return false;
        }
        let mut value = self.values_of(row).start;
        for entry in self.entries_of(row) {
            let continued = self.levels.repetitions[entry];
            if continued > 0 {
                text.extend((continued..self.list_depth).map(|_| ']'));
                text.push(',');
            }
            text.extend((continued..self.list_depth).map(|_| '['));
            if self.levels.definitions[entry] == self.value_level {
                let start = text.len();
                if !self.meaning.show(self.values.bytes(value), text) {
                    let element = serde_json::Value::String(text.split_off(start));
                    text.push_str(&element.to_string());
                }
                value += 1;
            } else if self.levels.definitions[entry] >= self.element_level {
                text.push_str("null");
            }
        }
        text.extend((0..self.list_depth).map(|_| ']'));
        true
    }

    /// A row as it is stored.
    pub fn entries(&self, row: usize) -> impl Iterator<Item = NestedEntry<'_>> {
        let mut values = self.values_of(row).map(|index| self.values.bytes(index));
        self.entries_of(row).map(move |entry| {
            let [definition, repetition] = [&self.levels.definitions, &self.levels.repetitions]
                .map(|levels| levels.get(entry).copied().unwrap_or(0));
            let value = (definition == self.value_level).then(|| values.next()).flatten();
            NestedEntry { definition, repetition, value: value.unwrap_or_default() }
        })
    }

    fn entries_of(&self, row: usize) -> Range<usize> {
        self.starts[row].0..self.starts[row + 1].0
    }

    fn values_of(&self, row: usize) -> Range<usize> {
        self.starts[row].1..self.starts[row + 1].1
    }
}

impl Levels {
    fn starts(
        &self,
        rows: usize,
        value_level: i16,
        list_depth: i16,
    ) -> Option<Vec<(usize, usize)>> {
        let (mut starts, mut values) = (Vec::with_capacity(rows + 1), 0);
        for (entry, &definition) in self.definitions.iter().enumerate() {
            if list_depth == 0 || *self.repetitions.get(entry)? == 0 {
                starts.push((entry, values));
            }
            values += usize::from(definition == value_level);
        }
        starts.push((self.definitions.len(), values));
        Some(starts)
    }
}
