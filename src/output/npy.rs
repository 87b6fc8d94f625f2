//! NumPy's format: a header, and then 81 bytes a board.

use std::io::{self, Write};

use npyz::{DType, WriteOptions, WriterBuilder};

use super::buffer::Buffer;
use crate::grid::Grid;
use crate::rows::Value;

/// A row without a board is all zeros, so that the others keep their places.
pub(super) fn write_row(out: &mut Buffer, board: Value<'_>) {
    out.push(match board {
        Value::Grid(grid) => grid.values(),
        Value::Board(board, _) if board.size() == 9 => board.values(),
        _ => Grid::EMPTY.values(),
    });
}

/// Writes what precedes so many `bytes` of rows.
pub(super) fn write_header(out: impl Write, bytes: u64) -> io::Result<()> {
    let cell = DType::Plain("|u1".parse().map_err(io::Error::other)?);
    let options = WriteOptions::new_header_only().dtype(cell).shape(&[bytes / 81, 81]);
    options.writer(out).write_header_only().map(drop)
}
