//! A column of boards.

use std::ops::Range;

use crate::grid::AnyPuzzle;
use crate::input::boards::account::Account;
use crate::input::boards::sighting::MaybeBoard;
use crate::input::boards::spread::from_cells;
use crate::input::fault::Flaw;
use crate::input::formats::single::account_for;
use crate::input::text::fields::RawField;

/// Where a grid stands in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridColumn {
    /// In this field.
    One(usize),
    /// In the 81 fields from this one on.
    Spread(usize),
}

impl GridColumn {
    pub fn fields(self) -> Range<usize> {
        match self {
            Self::One(index) => index..index + 1,
            Self::Spread(first) => first..first + 81,
        }
    }

    pub fn read(self, fields: &[RawField]) -> MaybeBoard {
        self.account_for(fields).puzzle
    }

    pub fn account_for(self, fields: &[RawField]) -> Account {
        let cells = fields.get(self.fields().start..).unwrap_or_default();
        match self {
            Self::One(_) => account_for(cells.first().map_or(&[], |field| field.bytes)),
            Self::Spread(_) if cells.len() < 81 => Account::new(Err(Flaw::length(cells.len()))),
            Self::Spread(_) => {
                Account::new(from_cells(cells.iter().map(|it| it.text())).map(AnyPuzzle::Givens))
            }
        }
    }

    /// The same column, once it starts at this field.
    pub fn at(self, first: usize) -> Self {
        match self {
            Self::One(_) => Self::One(first),
            Self::Spread(_) => Self::Spread(first),
        }
    }
}
