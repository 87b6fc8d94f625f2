//! What one field of a row holds.

use std::borrow::Cow;
use std::fmt;

use crate::grid::{Candidates, Conflict, Grid};
use crate::logic::{Difficulty, Level};
use crate::solver::Status;
use crate::variant::{Board, Rules};

/// One field of one row, borrowed from wherever it is. It displays unquoted and unescaped.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// Nothing: an empty field, or `null`.
    Empty,
    Integer(u64),
    /// A number with a fixed number of decimal places: 72 units with one place are `7.2`.
    Decimal {
        /// The digits, without the point.
        units: u64,
        /// How many of them follow the point.
        places: u8,
    },
    Boolean(bool),
    /// 81 characters.
    Grid(&'a Grid),
    /// The same, with this character for a blank.
    Spelled(&'a Grid, u8),
    /// A board of any size, with this character for a blank.
    Board(&'a Board, u8),
    /// Some rules, and what spells the part of them that is meant.
    Rules(&'a Rules, fn(&Rules) -> Option<String>),
    /// What the digits of a board are written as.
    Symbols(&'a Board),
    /// 729 characters.
    Candidates(&'a Candidates),
    /// Words of our own, which no format needs to quote or escape.
    Name(&'static str),
    /// Any text. It is quoted and escaped, and cannot become a formula.
    Text(&'a str),
    /// The same, made only if it is written.
    Display(&'a dyn fmt::Display),
    /// A number, a truth value, a list or an object, as JSON writes it.
    Json(&'a str),
    /// A value from a Parquet file, or a record, as it is stored, for an output of the same kind.
    Stored(&'a [u8]),
    /// Where two equal givens are.
    Conflict(Conflict),
}

impl<'a> Value<'a> {
    /// What it displays as.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) | Self::Name(text) | Self::Json(text) => text.into(),
            Self::Rules(rules, spell) => spell(rules).unwrap_or_default().into(),
            _ => self.to_string().into(),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Integer(units) | Self::Decimal { units, places: 0 } => units.fmt(f),
            Self::Decimal { units, places } => {
                let (one, width) = (10_u64.pow(places.into()), places.into());
                write!(f, "{}.{:0width$}", units / one, units % one)
            }
            Self::Boolean(truth) => truth.fmt(f),
            Self::Grid(grid) => grid.fmt(f),
            Self::Spelled(grid, blank) => grid.to_ascii(blank).escape_ascii().fmt(f),
            Self::Board(board, blank) => {
                board.spell(blank, |text| String::from_utf8_lossy(text).fmt(f))
            }
            Self::Rules(rules, spell) => spell(rules).unwrap_or_default().fmt(f),
            Self::Symbols(board) => board.symbols().list(board.size()).fmt(f),
            Self::Candidates(marks) => marks.fmt(f),
            Self::Text(text) | Self::Name(text) | Self::Json(text) => text.fmt(f),
            Self::Stored(bytes) => bytes.escape_ascii().fmt(f),
            Self::Display(text) => text.fmt(f),
            Self::Conflict(conflict) => conflict.fmt(f),
        }
    }
}

macro_rules! value_from {
    ($($Type:ty => $make:expr,)*) => {$(
        impl<'a> From<$Type> for Value<'a> {
            #[inline(always)]
            fn from(value: $Type) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from! {
    u64 => Self::Integer,
    usize => |number| Self::Integer(number as u64),
    bool => Self::Boolean,
    &'a Grid => Self::Grid,
    &'a Board => |board| Self::Board(board, b'.'),
    &'a Candidates => Self::Candidates,
    &'a str => Self::Text,
    &'a String => |text: &'a String| Self::Text(text),
    Conflict => Self::Conflict,
    Status => |status: Status| Self::Name(status.name()),
    Level => |level: Level| Self::Name(level.name()),
    Difficulty => |value: Difficulty| Self::Decimal { units: value.tenths().into(), places: 1 },
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    #[inline(always)]
    fn from(value: Option<T>) -> Self {
        match value {
            Some(value) => value.into(),
            None => Self::Empty,
        }
    }
}
