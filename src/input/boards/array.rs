//! One puzzle as a JSON array: 81 cells, nine rows of nine, or nine strings.

use super::row::GridRow;
use super::sighting::MaybeBoard;
use super::spread::from_cells;
use crate::grid::{AnyPuzzle, Grid};
use crate::input::fault::Flaw;
use crate::input::text::json::JsonValue;
use crate::input::text::words::{is_separator, lone_cell};

/// Reads text that is one array, and has the shape of a board.
pub fn parse_board(text: &str) -> Option<MaybeBoard> {
    let array = text.starts_with('[').then(|| JsonValue::read(text.as_bytes(), 0, 0).ok())??;
    // Doubled quotes are those of a table's cell, which is then read as words.
    (array.end() == text.len() && !text.contains("\"\"") && is_board(array)).then(|| read(array))
}

/// Whether an array is one board, sound or not, rather than a list of other things.
pub fn is_board(array: JsonValue) -> bool {
    let is_long = |value: JsonValue| {
        value.bytes.len() > 81 && (value.is_string() || cells(value).len() >= 81)
    };
    match array.is_array().then(|| array.elements().count()) {
        Some(count @ (4 | 6 | 8 | 12 | 16 | 25))
            if array.elements().all(|it| is_run(it, count)) =>
        {
            true
        }
        Some(2..=25) if array.elements().take(3).any(is_row) => !array.elements().any(is_long),
        Some(16 | 36..=256 | 625) => array.elements().all(is_cell),
        _ => false,
    }
}

/// Whether an array has nothing but cells, and too few of them.
pub fn is_stump(array: JsonValue) -> bool {
    let is_short = array.is_array() && array.bytes.len() < 1000 && !array.bytes.contains(&b'{');
    let cells = if is_short { cells(array) } else { Vec::new() };
    (1..81).contains(&cells.len()) && cells.iter().all(|cell| lone_cell(&cell.text()).is_some())
}

/// Whether an array with this flaw is a board all the same, even without a name. Indices and
/// counts come in any shape.
pub fn is_damaged_board(array: JsonValue, flaw: Flaw) -> bool {
    let is_row =
        |row: JsonValue| row.is_string() && row.bytes.len() > 9 || row.elements().count() == 9;
    let highest = match flaw {
        Flaw::OtherSize(side) => side,
        _ if array.elements().any(is_row) || (72..=90).contains(&array.elements().count()) => 9,
        _ => return false,
    };
    let cells = cells(array);
    let is_foreign = |cell: &&JsonValue| {
        matches!(cell.bytes, b"true" | b"false")
            || !is_run(**cell, highest)
                && cell.text().parse().is_ok_and(|it: f64| it > highest as f64)
    };
    10 * cells.iter().filter(is_foreign).count() <= cells.len()
}

fn cells(value: JsonValue) -> Vec<JsonValue> {
    if value.is_scalar() { vec![value] } else { value.elements().flat_map(cells).collect() }
}

fn is_row(value: JsonValue) -> bool {
    if value.is_array() {
        (4..=27).contains(&value.elements().count()) && value.elements().all(is_cell)
    } else {
        value.is_string() && GridRow::read(&value.text(), false).is_some_and(|row| row.is_sound())
    }
}

/// Whether a value is a row of so many cells in a string, on a board of another size.
fn is_run(value: JsonValue, size: usize) -> bool {
    let is_cell = |byte: &u8| match byte {
        b'0'..=b'9' => usize::from(byte - b'0') <= size,
        _ => b"._-*".contains(byte) || size > 9 && byte.is_ascii_uppercase(),
    };
    value.is_string() && value.content().len() == size && value.content().iter().all(is_cell)
}

/// Whether a value is short enough for a cell. A number may be written out as a float.
fn is_cell(value: JsonValue) -> bool {
    value.is_scalar() && value.bytes.len() < if value.is_string() { 9 } else { 26 }
}

pub fn read(array: JsonValue) -> MaybeBoard {
    let count = array.elements().count();
    let is_short = |value: JsonValue| value.is_scalar() && value.bytes.len() < 6;
    let is_flat = count > 25 || array.elements().all(is_short);
    let grid = match (is_flat, count) {
        (_, 4..) if count != 9 && array.elements().all(|row| is_run(row, count)) => {
            Err(Flaw::OtherSize(count))
        }
        (true, 81) => from_cells(array.elements().map(JsonValue::text)),
        (true, 16 | 36 | 64 | 144 | 256 | 625) => Err(Flaw::OtherSize(count.isqrt())),
        (true, _) => Err(Flaw::length(count)),
        (false, 3) if array.elements().all(|band| band.elements().count() == 27) => {
            from_cells(cells(array).into_iter().map(JsonValue::text))
        }
        (false, 9) => read_rows(array),
        (false, 4..) if array.elements().all(|row| row.elements().count() == count) => {
            Err(Flaw::OtherSize(count))
        }
        (false, _) => Err(Flaw::Rows(count)),
    };
    grid.map(AnyPuzzle::Givens)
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
