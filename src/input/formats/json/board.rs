//! One puzzle as a JSON value: a string, 81 cells, nine rows of nine, or nine strings.

use super::syntax::Value;
use crate::grid::Grid;
use crate::input::fault::Cause;
use crate::input::formats::grid::Row;
use crate::input::formats::single::parse_bytes;
use crate::input::text::spread::from_cells;
use crate::input::text::words::is_separator;
use crate::input::{Fault, Position};

/// Reads text that is one array, and has the shape of a board.
pub fn parse_board(text: &str) -> Option<Result<Position, Fault>> {
    let array = text.starts_with('[').then(|| Value::read(text.as_bytes(), 0, 0).ok())??;
    // Doubled quotes are those of a table's cell, which is then read as words.
    (array.end() == text.len() && !text.contains("\"\"") && is_board(array)).then(|| read(array))
}

/// Whether an array is one board, sound or not, rather than a list of other things.
pub fn is_board(array: Value) -> bool {
    match array.is_array().then(|| array.elements().count()) {
        Some(2..=25) if array.elements().take(3).any(is_row) => true,
        Some(16 | 36..=256) => array.elements().all(is_cell),
        _ => false,
    }
}

fn is_row(value: Value) -> bool {
    if value.is_array() {
        (4..=25).contains(&value.elements().count()) && value.elements().all(is_cell)
    } else {
        value.is_string() && Row::read(&value.text(), false).is_some_and(|row| row.is_sound())
    }
}

/// Whether a value is short enough for a cell. A number may be written out as a float.
fn is_cell(value: Value) -> bool {
    value.is_scalar() && value.bytes.len() < if value.is_string() { 9 } else { 26 }
}

/// Whether a value is a puzzle or a damaged one, judged without its key.
pub fn resembles(value: Value) -> bool {
    if !value.is_scalar() {
        return is_board(value);
    }
    // A shorter string or number is too often an id or a date, unless a spreadsheet made it.
    let is_long = value.bytes.len() >= if value.is_string() { 18 } else { 41 };
    if !is_long && !value.bytes.contains(&b'+') {
        return false;
    }
    match read(value) {
        Err(Fault(Cause::Spreadsheet)) => true,
        Err(Fault(Cause::Text | Cause::Missing)) => false,
        _ => is_long,
    }
}

pub fn read(value: Value) -> Result<Position, Fault> {
    match value.is_scalar() {
        true => parse_bytes(value.text().as_bytes()),
        false => read_array(value).map(Position::Givens).map_err(Fault),
    }
}

fn read_array(array: Value) -> Result<Grid, Cause> {
    let count = array.elements().count();
    let is_short = |value: Value| value.is_scalar() && value.bytes.len() < 6;
    let is_flat = count > 25 || array.elements().all(is_short);
    match (is_flat, count) {
        (true, 81) => from_cells(array.elements().map(Value::text)),
        (true, 16 | 36 | 256) => Err(Cause::OtherSize(count.isqrt())),
        (true, _) => Err(Cause::length(count)),
        (false, 9) => read_rows(array),
        (false, _) if array.elements().all(|row| row.elements().count() == count) => {
            Err(Cause::OtherSize(count))
        }
        (false, _) => Err(Cause::Rows(count)),
    }
}

fn read_rows(array: Value) -> Result<Grid, Cause> {
    let mut cells = Vec::with_capacity(81);
    for (row, value) in (1..).zip(array.elements()) {
        if value.is_array() {
            cells.extend(value.elements().map(Value::text));
        } else {
            let text = value.text();
            let symbols = text.chars().filter(|&symbol| !is_separator(symbol));
            cells.extend(symbols.map(|symbol| symbol.to_string().into()));
        }
        if cells.len() != 9 * row {
            return Err(Cause::RowLength { row, found: cells.len() - 9 * (row - 1) });
        }
    }
    from_cells(cells.iter())
}
