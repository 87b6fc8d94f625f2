//! A table whose columns are known.

use std::ops::Range;

use super::fast::{Shortcut, Tail};
use super::single::parse_bytes;
use crate::grid::AnyPuzzle;
use crate::input::fault::Flaw;
use crate::input::text::boundary::Span;
use crate::input::text::fields::{RawField, split};
use crate::input::text::names::same_name;
use crate::input::text::spread;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration};
use crate::input::{Fault, Records, Solution};

/// Where a grid stands in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridColumn {
    /// In this field.
    One(usize),
    /// In the 81 fields from this one on.
    Spread(usize),
}

pub struct TableFormat {
    pub delimiter: u8,
    /// The header, or numbers if there is none.
    pub names: Vec<String>,
    pub puzzle: GridColumn,
    /// `None` if there is none, or it is not wanted.
    pub solution: Option<GridColumn>,
    /// The columns to carry.
    pub fields: Vec<usize>,
    pub blank: Option<u8>,
    pub has_marks: bool,
}

impl TableFormat {
    pub(super) fn shortcut(&self) -> Option<Shortcut> {
        let GridColumn::One(index) = self.puzzle else { return None };
        let tail = match self.solution {
            None => Tail::Ignored,
            Some(column) if column == GridColumn::One(index + 1) => Tail::Solution,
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
        fields: &mut Vec<RawField<'a>>,
        records: &mut Records,
    ) {
        if self.is_comment(row) {
            return;
        }
        fields.clear();
        fields.extend(split(row, self.delimiter));
        let puzzle = match self.puzzle.read(fields) {
            _ if span.unclosed => Err(Fault(Flaw::UnclosedQuote)),
            Ok(puzzle) => self.check_alignment(puzzle, fields),
            Err(_) if self.is_filler(row, fields) => return,
            fault => fault,
        };

        let solution = self.solution.map_or(Solution::Absent, |column| column.read(fields).into());
        let text = match self.puzzle {
            GridColumn::One(index) => fields.get(index).map_or(row, |field| field.bytes),
            GridColumn::Spread(_) => row,
        };
        records.push(line, puzzle, solution, text);
        for &index in &self.fields {
            records.push_field(&fields.get(index).copied().unwrap_or_default().text());
        }
    }

    /// A row as wide as the header may start with `#`, as an id does.
    fn is_comment(&self, row: &[u8]) -> bool {
        let is_row = || {
            let is_spaced = row.trim_ascii_start().starts_with(b"# ");
            !is_spaced
                && self.puzzle != GridColumn::One(0)
                && split(row, self.delimiter).count() == self.names.len()
        };
        row.first().is_some_and(|first| !first.is_ascii_alphanumeric() && !b".\"".contains(first))
            && is_comment(&normalize(row))
            && !is_row()
    }

    /// A field too many or too few shifts the others. That could put a solution, or a neighbour's
    /// digit, where the puzzle should be.
    fn check_alignment(&self, puzzle: AnyPuzzle, fields: &[RawField]) -> Result<AnyPuzzle, Fault> {
        let expected = self.names.len();
        let fewest = self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        let is_aligned = fields.len() >= fewest
            && fields.iter().skip(expected).all(|field| field.bytes.is_empty());
        if is_aligned || (matches!(self.puzzle, GridColumn::One(_)) && !puzzle.is_full()) {
            Ok(puzzle)
        } else {
            Err(Fault(Flaw::Fields { found: fields.len(), expected }))
        }
    }

    /// Whether a row is empty, or the header again, as where files were joined.
    fn is_filler(&self, row: &[u8], fields: &[RawField]) -> bool {
        let repeats = |(field, name): (&RawField, &String)| same_name(&field.text(), name);
        is_decoration(&normalize(row))
            || (fields.len() == self.names.len() && fields.iter().zip(&self.names).all(repeats))
    }
}

impl GridColumn {
    pub fn fields(self) -> Range<usize> {
        match self {
            Self::One(index) => index..index + 1,
            Self::Spread(first) => first..first + 81,
        }
    }

    pub fn read(self, fields: &[RawField]) -> Result<AnyPuzzle, Fault> {
        match self {
            Self::One(index) => parse_bytes(fields.get(index).map_or(&[], |field| field.bytes)),
            Self::Spread(first) => {
                read_spread(fields.get(first..).unwrap_or_default()).map_err(Fault)
            }
        }
    }
}

fn read_spread(fields: &[RawField]) -> Result<AnyPuzzle, Flaw> {
    let fields = fields.get(..81).ok_or(Flaw::length(fields.len()))?;
    spread::from_cells(fields.iter().map(|field| field.text())).map(AnyPuzzle::Givens)
}
