//! One puzzle as a JSON array: 81 cells, nine rows of nine, or nine strings.

use super::grid::GridRow;
use crate::grid::{AnyPuzzle, Grid};
use crate::input::Fault;
use crate::input::fault::Flaw;
use crate::input::text::json::JsonValue;
use crate::input::text::spread::from_cells;
use crate::input::text::words::is_separator;

/// Reads text that is one array, and has the shape of a board.
pub fn parse_board(text: &str) -> Option<Result<AnyPuzzle, Fault>> {
    let array = text.starts_with('[').then(|| JsonValue::read(text.as_bytes(), 0, 0).ok())??;
    // Doubled quotes are those of a table's cell, which is then read as words.
    (array.end() == text.len() && !text.contains("\"\"") && is_board(array)).then(|| read(array))
}

/// Whether an array is one board, sound or not, rather than a list of other things.
pub fn is_board(array: JsonValue) -> bool {
    match array.is_array().then(|| array.elements().count()) {
        Some(2..=25) if array.elements().take(3).any(is_row) => true,
        Some(16 | 36..=256) => array.elements().all(is_cell),
        _ => false,
    }
}

fn is_row(value: JsonValue) -> bool {
    if value.is_array() {
        (4..=25).contains(&value.elements().count()) && value.elements().all(is_cell)
    } else {
        value.is_string() && GridRow::read(&value.text(), false).is_some_and(|row| row.is_sound())
    }
}

/// Whether a value is short enough for a cell. A number may be written out as a float.
fn is_cell(value: JsonValue) -> bool {
    value.is_scalar() && value.bytes.len() < if value.is_string() { 9 } else { 26 }
}

pub fn read(array: JsonValue) -> Result<AnyPuzzle, Fault> {
    let count = array.elements().count();
    let is_short = |value: JsonValue| value.is_scalar() && value.bytes.len() < 6;
    let is_flat = count > 25 || array.elements().all(is_short);
    let grid = match (is_flat, count) {
        (true, 81) => from_cells(array.elements().map(JsonValue::text)),
        (true, 16 | 36 | 256) => Err(Flaw::OtherSize(count.isqrt())),
        (true, _) => Err(Flaw::length(count)),
        (false, 9) => read_rows(array),
        (false, _) if array.elements().all(|row| row.elements().count() == count) => {
            Err(Flaw::OtherSize(count))
        }
        (false, _) => Err(Flaw::Rows(count)),
    };
    grid.map(AnyPuzzle::Givens).map_err(Fault)
}

fn read_rows(array: JsonValue) -> Result<Grid, Flaw> {
    let mut cells = Vec::with_capacity(81);
    for (row, value) in (1..).zip(array.elements()) {
        if value.is_array() {
            cells.extend(value.elements().map(JsonValue::text));
        } else {
            let text = value.text();
            let symbols = text.chars().filter(|&symbol| !is_separator(symbol));
            cells.extend(symbols.map(|symbol| symbol.to_string().into()));
        }
        if cells.len() != 9 * row {
            return Err(Flaw::RowLength { row, found: cells.len() - 9 * (row - 1) });
        }
    }
    from_cells(cells.iter())
}
