//! NumPy's format: a header, and then 81 bytes a board.

use std::io::{self, Write};

use super::buffer::Buffer;
use crate::printable::Printable;
use crate::rows::{Column, Row, Value};

/// It stands on both sides of the reason why a row has no board. No cell and no UTF-8 has it.
const NO_BOARD: u8 = 0xff;

/// Writes the board in `column`. An array cannot say that there is none, so that is left for
/// [`check_rows`] to refuse, if the row is ever written.
pub(super) fn write_row(out: &mut Buffer, row: &dyn Row, column: Column, blank: u8) {
    match row.value(column) {
        Value::Grid(grid) => out.push(&grid.values().map(|it| it + blank)),
        Value::Board(board, _) if board.size() == 9 => {
            board.values().iter().for_each(|it| out.push(&[it + blank]));
        }
        _ => {
            let [file, line, note] =
                [Column::File, Column::Line, Column::Note].map(|it| Printable(row.value(it)));
            let name = column.name();
            out.push(&[NO_BOARD]);
            write!(
                out,
                "{file}:{line} has no {name} ({note}), and an array cannot say so; \
                 write a table, or leave such records out with --where '{name}!='"
            );
            out.push(&[NO_BOARD]);
        }
    }
}

/// Refuses `rows` if one of them has no board.
pub(super) fn check_rows(rows: &[u8]) -> io::Result<()> {
    let mut marks = memchr::memchr_iter(NO_BOARD, rows);
    match marks.next().zip(marks.next()) {
        Some((start, end)) => Err(io::Error::other(String::from_utf8_lossy(&rows[start + 1..end]))),
        None => Ok(()),
    }
}

/// Writes what precedes an array whose elements have the type of this name.
#[cfg(feature = "io")]
pub(super) fn write_header(out: impl Write, element: &str, shape: &[u64]) -> io::Result<()> {
    use npyz::{DType, WriteOptions, WriterBuilder};

    let element = DType::Plain(element.parse().map_err(io::Error::other)?);
    let options = WriteOptions::new_header_only().dtype(element).shape(shape);
    options.writer(out).write_header_only().map(drop)
}
