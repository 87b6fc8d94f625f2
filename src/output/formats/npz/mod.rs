//! NumPy's archive of arrays, one for each column.

#[cfg(feature = "io")]
mod archive;

#[cfg(feature = "io")]
pub(super) use self::archive::Archive;
use crate::output::{Page, Writer};
use crate::rows::{Chosen, Column, Kind, Row, Value};

/// Makes these columns hold boards as values, and all else that is the input's as text.
pub fn fit(chosen: &mut Vec<Chosen>) {
    let mut known = Vec::new();
    chosen.retain_mut(|it| {
        if let Some(board @ (Column::Puzzle | Column::Solution)) = it.holds {
            it.column = if board == Column::Puzzle { board } else { Column::Label };
            if known.contains(&board) {
                return false;
            }
            known.push(board);
        }
        if is_board(it.column) || it.kind == Kind::Json {
            it.kind = Kind::Text;
        }
        // Boards are written as values, which a reader must not take for these symbols.
        !it.name.eq_ignore_ascii_case(Column::Symbols.name())
    });
}

fn is_board(column: Column) -> bool {
    column.kind() == Kind::Board || column == Column::Label
}

pub(super) fn write_row(writer: &Writer, page: &mut Page, row: &dyn Row) {
    for (array, value) in writer.arrays(page).iter_mut().zip(writer.values(row)) {
        array.push(match value {
            Value::Grid(grid) | Value::Spelled(grid, _) => Value::Stored(grid.values()),
            Value::Board(board, _) => Value::Stored(board.values()),
            other => other,
        });
    }
}
