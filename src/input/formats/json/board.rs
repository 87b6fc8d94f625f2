//! One puzzle as a JSON value: a string, 81 cells, nine rows of nine, or nine strings.

use super::syntax::Value;
use crate::grid::{Cell, Grid, cell_value};
use crate::input::fault::Cause;
use crate::input::formats::grid::Row;
use crate::input::formats::single::parse_bytes;
use crate::input::text::scan::stray;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_separator, lone_cell};
use crate::input::{Fault, Position};

/// Reads text that is one array, and has the shape of a board.
pub fn parse_board(text: &str) -> Option<Result<Position, Fault>> {
    let array = text.starts_with('[').then(|| Value::read(text.as_bytes(), 0, 0).ok())??;
    // Doubled quotes are those of a table's cell, which is then read as words.
    (array.end() == text.len() && !text.contains("\"\"") && is_board(array)).then(|| read(array))
}

/// Whether an array is one board, sound or not, rather than a list of other things.
pub fn is_board(array: Value) -> bool {
    let is_cell = |value: &Value| {
        value.is_scalar()
            && (value.text().len() < 4 || !value.is_string() && value.bytes.len() < 26)
    };
    let is_row = |value: &Value| match value.is_array() {
        true => {
            (4..=25).contains(&value.elements().count())
                && value.elements().all(|cell| is_cell(&cell))
        }
        false => {
            value.is_string() && Row::read(&value.text(), false).is_some_and(|row| row.is_sound())
        }
    };
    let mut first = array.elements().take(3);
    match array.is_array().then(|| array.elements().count()) {
        Some(2..=25) if first.any(|value| is_row(&value)) => true,
        Some(16 | 36..=256) => array.elements().all(|value| is_cell(&value)),
        _ => false,
    }
}

/// Whether a value is a puzzle or a damaged one, judged without its key.
pub fn resembles(value: Value) -> bool {
    if !value.is_scalar() {
        return is_board(value);
    }
    // A shorter number is too often an id or a date, unless a spreadsheet made it.
    let fault = read(value).err().map(|fault| fault.0);
    fault == Some(Cause::Spreadsheet)
        || value.bytes.len() >= 18
            && !matches!(fault, Some(Cause::Text | Cause::Missing))
            && (value.is_string() || value.bytes.len() > 40)
}

pub fn read(value: Value) -> Result<Position, Fault> {
    match value.is_scalar() {
        true => parse_bytes(value.text().as_bytes()),
        false => read_array(value).map(Position::Givens).map_err(Fault),
    }
}

fn read_array(array: Value) -> Result<Grid, Cause> {
    let count = array.elements().count();
    let is_flat =
        count > 25 || array.elements().all(|value| value.is_scalar() && value.bytes.len() < 6);
    let mut values = [0; 81];
    match (is_flat, count) {
        (true, 81) => read_cells(array, 0, &mut values)?,
        (true, 16 | 36 | 256) => return Err(Cause::OtherSize(count.isqrt())),
        (true, _) => return Err(Cause::length(count)),
        (false, 9) => {
            for (index, row) in array.elements().enumerate() {
                read_row(row, index, &mut values)?;
            }
        }
        (false, _) if array.elements().all(|row| row.elements().count() == count) => {
            return Err(Cause::OtherSize(count));
        }
        (false, _) => return Err(Cause::Rows(count)),
    }
    Ok(Grid::from_values(values)?)
}

fn read_row(row: Value, index: usize, values: &mut [u8; 81]) -> Result<(), Cause> {
    let text = row.text();
    let text = normalize(text.as_bytes());
    let symbols = text.chars().filter(|&symbol| !is_separator(symbol));
    let found = if row.is_array() { row.elements().count() } else { symbols.clone().count() };
    if found != 9 {
        return Err(Cause::RowLength { row: index + 1, found });
    }
    if row.is_array() {
        return read_cells(row, 9 * index, values);
    }
    for (cell, symbol) in Cell::all().skip(9 * index).zip(symbols) {
        values[cell.index()] =
            cell_value(symbol).ok_or_else(|| stray(cell, &symbol.to_string()))?;
    }
    Ok(())
}

fn read_cells(array: Value, first: usize, values: &mut [u8; 81]) -> Result<(), Cause> {
    for (cell, value) in Cell::all().skip(first).zip(array.elements()) {
        values[cell.index()] = match normalize(value.text().as_bytes()).trim() {
            "" => 0,
            word => lone_cell(word).ok_or_else(|| stray(cell, word))?,
        };
    }
    Ok(())
}
