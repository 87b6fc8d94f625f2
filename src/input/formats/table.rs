//! A table whose columns are known.

use super::fast::{Shortcut, Tail};
use super::single::parse_bytes;
use crate::grid::{Cell, Grid};
use crate::input::fault::Cause;
use crate::input::text::boundary::Span;
use crate::input::text::fields::{Field, split};
use crate::input::text::names::same_name;
use crate::input::text::scan::stray;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration, is_separator, lone_cell};
use crate::input::{Fault, Position, Records, Solution};

/// Where a grid stands in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// In this field.
    One(usize),
    /// In the 81 fields from this one on.
    Spread(usize),
}

pub struct Table {
    pub delimiter: u8,
    /// The header, or numbers if there is none.
    pub names: Vec<String>,
    pub puzzle: Column,
    /// `None` if there is none, or it is not wanted.
    pub solution: Option<Column>,
    /// The columns to carry.
    pub fields: Vec<usize>,
    pub blank: Option<u8>,
    pub has_marks: bool,
}

impl Table {
    pub(super) fn shortcut(&self) -> Option<Shortcut> {
        let Column::One(index) = self.puzzle else { return None };
        let tail = match self.solution {
            None => Tail::Ignored,
            Some(column) if column == Column::One(index + 1) => Tail::Solution,
            Some(_) => return None,
        };
        let is_plain = !self.has_marks && self.fields.is_empty() && self.delimiter != b' ';
        is_plain.then_some(Shortcut {
            delimiter: self.delimiter,
            blank: self.blank.unwrap_or(b'.'),
            fields_before: index,
            bytes_before: usize::MAX,
            allows_full: self.names.len() == 1,
            tail,
        })
    }

    /// Adds a row's record, if it is one. `fields` is scratch space.
    pub(super) fn parse<'a>(
        &self,
        row: &'a [u8],
        span: Span,
        line: u64,
        fields: &mut Vec<Field<'a>>,
        records: &mut Records,
    ) {
        fields.clear();
        fields.extend(split(row, self.delimiter));
        let puzzle = match self.puzzle.read(fields) {
            _ if span.unclosed => Err(Fault(Cause::UnclosedQuote)),
            Ok(puzzle) => self.check_alignment(puzzle, fields),
            Err(_) if self.is_filler(row, fields) => return,
            fault => fault,
        };
        if matches!(self.puzzle, Column::One(0)) && is_comment(&normalize(&row[..row.len().min(4)]))
        {
            return;
        }
        let solution = self.solution.map_or(Solution::Absent, |column| column.read(fields).into());
        let text = match self.puzzle {
            Column::One(index) => fields.get(index).map_or(row, |field| field.bytes),
            Column::Spread(_) => row,
        };
        records.push(line, puzzle, solution, text);
        for &index in &self.fields {
            records.push_field(&fields.get(index).copied().unwrap_or_default().text());
        }
    }

    /// A field too many or too few shifts the others. That could put a solution, or a neighbour's
    /// digit, where the puzzle should be.
    fn check_alignment(&self, puzzle: Position, fields: &[Field]) -> Result<Position, Fault> {
        let expected = self.names.len();
        let fewest = self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        let is_aligned = fields.len() >= fewest
            && fields.iter().skip(expected).all(|field| field.bytes.is_empty());
        if is_aligned || (matches!(self.puzzle, Column::One(_)) && !puzzle.is_full()) {
            Ok(puzzle)
        } else {
            Err(Fault(Cause::Fields { found: fields.len(), expected }))
        }
    }

    /// Whether a row is empty, a comment, or the header again, as where files were joined.
    fn is_filler(&self, row: &[u8], fields: &[Field]) -> bool {
        let text = normalize(row);
        let repeats = |(field, name): (&Field, &String)| same_name(&field.text(), name);
        is_decoration(&text)
            || is_comment(&text)
            || (fields.len() == self.names.len() && fields.iter().zip(&self.names).all(repeats))
    }
}

impl Column {
    pub fn read(self, fields: &[Field]) -> Result<Position, Fault> {
        match self {
            Self::One(index) => parse_bytes(fields.get(index).map_or(&[], |field| field.bytes)),
            Self::Spread(first) => {
                read_spread(fields.get(first..).unwrap_or_default()).map_err(Fault)
            }
        }
    }
}

fn read_spread(fields: &[Field]) -> Result<Position, Cause> {
    let fields = fields.get(..81).ok_or(Cause::length(fields.len()))?;
    let empty = fields.iter().filter(|field| field.bytes.is_empty()).count();
    if empty == 81 {
        return Err(Cause::Missing);
    }
    let mut values = [0; 81];
    for (cell, field) in Cell::all().zip(fields) {
        values[cell.index()] = match normalize(field.bytes).trim_matches(is_separator) {
            "" => 0,
            word => lone_cell(word).ok_or_else(|| stray(cell, word))?,
        };
    }
    let grid = Grid::from_values(values)?;
    // Where blanks are written out, an empty field is a lost cell.
    let is_whole = empty == 0 || empty + grid.clue_count() == 81;
    if is_whole { Ok(Position::Givens(grid)) } else { Err(Cause::length(81 - empty)) }
}
