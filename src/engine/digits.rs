//! A board of either kind.

use std::fmt::Display;

use crate::grid::Grid;
use crate::input::exact_grid;
use crate::rows::Value;
use crate::variant::{Board, Cells, Spot};

pub trait Digits: Clone + Display + PartialEq + 'static {
    fn values(&self) -> &[u8];

    /// The board as a field of a row.
    fn field(&self) -> Value<'_>;

    fn to_board(&self) -> Board;

    /// The way back, for a board of its size.
    fn from_board(board: Board) -> Self;

    /// The board of its size that `text` spells in its symbols, with nothing between them.
    fn read_like(&self, text: &str) -> Option<Self>;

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

    fn from_board(board: Board) -> Self {
        board.to_grid().unwrap_or_default()
    }

    #[inline]
    fn read_like(&self, text: &str) -> Option<Self> {
        exact_grid(text.as_bytes())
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

    fn from_board(board: Board) -> Self {
        board
    }

    fn read_like(&self, text: &str) -> Option<Self> {
        let cells = text.is_ascii().then(|| Cells(text.as_bytes().into()))?;
        Self::read(&cells, self.size(), Some(self.symbols())).ok()
    }
}
