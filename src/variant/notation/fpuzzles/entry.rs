//! One object in the list under a key, such as one cage or one arrow.

use std::fmt;

use serde_json::{Map, Value};

use super::{Result, Unreadable, is_set, plain};
use crate::variant::error::Word;
use crate::variant::notation::cell_name;

/// Both count from 1. A clue outside the grid is in line 0, or in that after the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridPlace {
    pub row: usize,
    pub column: usize,
}

impl GridPlace {
    /// The cells of a board, in reading order.
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        (1..=size).flat_map(move |row| (1..=size).map(move |column| Self { row, column }))
    }

    /// The cell so far down and across, if it is on the board.
    pub fn step(self, (down, across): (isize, isize), size: usize) -> Option<Self> {
        let (row, column) =
            (self.row.checked_add_signed(down)?, self.column.checked_add_signed(across)?);
        Some(Self { row, column }).filter(|cell| cell.is_inside(size))
    }

    pub fn neighbours(self, size: usize) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |by| self.step(by, size))
    }

    fn is_inside(self, size: usize) -> bool {
        [self.row, self.column].iter().all(|line| (1..=size).contains(line))
    }

    /// Reads `R10C3`.
    fn named(name: &Value) -> Option<Self> {
        let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some(Self { row: row.parse().ok()?, column: column.parse().ok()? })
    }
}

/// As a constraint string names it.
impl fmt::Display for GridPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&cell_name(self.row, self.column))
    }
}

#[derive(Clone, Copy)]
pub struct KeyEntry<'a> {
    key: &'static str,
    fields: &'a Map<String, Value>,
    /// The size of the board.
    pub size: usize,
}

impl<'a> KeyEntry<'a> {
    pub fn new(key: &'static str, value: &'a Value, size: usize) -> Option<Self> {
        Some(Self { key, fields: value.as_object()?, size })
    }

    pub fn get(self, field: &str) -> &'a Value {
        self.fields.get(field).unwrap_or(&Value::Null)
    }

    pub fn fault(self, fault: &'static str) -> Unreadable {
        Unreadable::Entry { key: self.key, fault }
    }

    pub fn unknown(self, found: &str) -> Unreadable {
        Unreadable::Unknown { key: self.key, found: Word::new(found) }
    }

    /// Refuses a field that is not `known`, since it might change the rule. Colours and widths are
    /// ignored.
    pub fn has_only(self, known: &[&str]) -> Result {
        let is_look = |name: &str| name.ends_with('C') || name == "width";
        let is_other = |(name, value): &(&String, &Value)| {
            let is_said = is_set(value) || value.is_boolean();
            is_said && !known.contains(&name.as_str()) && !is_look(name)
        };
        self.fields.iter().find(is_other).map_or(Ok(()), |(name, _)| Err(self.unknown(name)))
    }

    /// Its `value`, unless the setter has left that out.
    pub fn value(self) -> Result<Option<usize>> {
        let value = self.get("value");
        is_set(value).then(|| self.number(value)).transpose()
    }

    pub fn numbers(self, field: &str) -> Result<Vec<usize>> {
        self.list(self.get(field))?.iter().map(|it| self.number(it)).collect()
    }

    fn number(self, value: &Value) -> Result<usize> {
        let text = plain(value);
        text.parse().map_err(|_| self.unknown(&text))
    }

    /// Its one `cell`, which is on the board.
    pub fn cell(self) -> Result<GridPlace> {
        self.inside(self.get("cell"))
    }

    /// Its one `cell`, which is in the ring around the board.
    pub fn outer_cell(self) -> Result<GridPlace> {
        let is_near = |cell: &GridPlace| cell.row.max(cell.column) <= self.size + 1;
        let cell =
            GridPlace::named(self.get("cell")).filter(|it| is_near(it) && !it.is_inside(self.size));
        cell.ok_or(self.fault("a clue that is not beside the grid"))
    }

    pub fn cells(self, field: &str) -> Result<Vec<GridPlace>> {
        self.all_inside(self.get(field))
    }

    /// Its `lines`, but for those without a cell.
    pub fn lines(self) -> Result<Vec<Vec<GridPlace>>> {
        let lines = self.list(self.get("lines"))?.iter().filter(|line| is_set(line));
        lines.map(|line| self.all_inside(line)).collect()
    }

    /// The cells that it names, on the board or off it: those of each line, and each other list.
    pub fn shapes(self) -> Vec<Vec<GridPlace>> {
        let cells = |list: &Value| match list.as_array() {
            Some(names) => Vec::from_iter(names.iter().filter_map(GridPlace::named)),
            None => Vec::from_iter(GridPlace::named(list)),
        };
        let lines = self.get("lines").as_array().into_iter().flatten();
        let lists = lines.chain(["cell", "cells", "cloneCells"].map(|field| self.get(field)));
        lists.map(cells).filter(|shape| !shape.is_empty()).collect()
    }

    fn list(self, value: &'a Value) -> Result<&'a [Value]> {
        match value {
            Value::Array(all) => Ok(all),
            Value::Null => Ok(&[]),
            _ => Err(self.fault("a single value where a list should be")),
        }
    }

    fn all_inside(self, names: &'a Value) -> Result<Vec<GridPlace>> {
        self.list(names)?.iter().map(|name| self.inside(name)).collect()
    }

    fn inside(self, name: &Value) -> Result<GridPlace> {
        let cell = GridPlace::named(name).filter(|cell| cell.is_inside(self.size));
        cell.ok_or(self.fault("a cell that is not on the board"))
    }
}
