//! A board of either kind.

use std::fmt::Display;

use crate::grid::Grid;
use crate::rows::Value;
use crate::variant::{Board, Spot};

pub trait Digits: Clone + Display + PartialEq + 'static {
    fn values(&self) -> &[u8];

    /// The board as a field of a row.
    fn field(&self) -> Value<'_>;

    fn to_board(&self) -> Board;

    #[inline]
    fn clue_count(&self) -> usize {
        self.values().iter().map(|&value| u16::from(value != 0)).sum::<u16>().into()
    }

    /// How many cells a side has.
    #[inline]
    fn size(&self) -> usize {
        self.values().len().isqrt()
    }

    fn spot(&self, cell: usize) -> Spot {
        Spot::of(cell, self.size())
    }
}

impl Digits for Grid {
    #[inline(always)]
    fn values(&self) -> &[u8] {
        self.values()
    }

    #[inline(always)]
    fn field(&self) -> Value<'_> {
        self.into()
    }

    fn to_board(&self) -> Board {
        self.into()
    }
}

impl Digits for Board {
    fn values(&self) -> &[u8] {
        self.values()
    }

    fn field(&self) -> Value<'_> {
        self.into()
    }

    fn to_board(&self) -> Board {
        self.clone()
    }
}
