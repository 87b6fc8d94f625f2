//! NumPy's format: a header, and then 81 bytes a board.

use std::io::{self, Write};

use crate::output::{Page, Writer};
use crate::printable::Printable;
use crate::rows::{Column, Row, Value};

/// It stands on both sides of the reason why a row has no board. No cell and no UTF-8 has it.
const NO_BOARD: u8 = 0xff;

/// An array cannot say that a row has no board. That is left for [`count_rows`] to refuse, if the
/// row is ever written.
pub(super) fn write_row(writer: &Writer, page: &mut Page, row: &dyn Row) {
    let (out, column, blank) = (&mut page.text, writer.board, u8::from(writer.adds_one));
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
                "{file}:{line}: {note}; a .npy file needs a board in every row, \
                 so write CSV or Parquet, or leave such rows out with --where '{name}!='"
            );
            out.push(&[NO_BOARD]);
        }
    }
}

/// Refuses a page on which a row has no board.
pub(super) fn count_rows(page: &Page) -> io::Result<u64> {
    let rows = page.text.as_bytes();
    let mut marks = memchr::memchr_iter(NO_BOARD, rows);
    match marks.next().zip(marks.next()) {
        Some((start, end)) => Err(io::Error::other(String::from_utf8_lossy(&rows[start + 1..end]))),
        None => Ok(rows.len() as u64 / 81),
    }
}

#[cfg(feature = "io")]
pub(super) fn write_boards_header(out: &mut dyn Write, rows: u64) -> io::Result<()> {
    write_header(out, "|u1", &[rows, 81])
}

/// Writes what precedes an array whose elements have the type of this name.
#[cfg(feature = "io")]
pub(super) fn write_header(out: &mut dyn Write, element: &str, shape: &[u64]) -> io::Result<()> {
    use npyz::{DType, WriteOptions, WriterBuilder};

    let element = DType::Plain(element.parse().map_err(io::Error::other)?);
    let options = WriteOptions::new_header_only().dtype(element).shape(shape);
    options.writer(out).write_header_only().map(drop)
}
