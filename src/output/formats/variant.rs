//! Boards of any size, in the formats that lay a board out.

use crate::output::{Buffer, Format, Writer};
use crate::rows::{Column, Row, Value, Variety};
use crate::variant::Board;

/// The text of each of [`Column::ON_A_LINE`], which is empty unless the column `is_needed`.
fn texts(row: &dyn Row, is_needed: &dyn Fn(Column) -> bool) -> [String; Column::ON_A_LINE.len()] {
    Column::ON_A_LINE
        .map(|it| if is_needed(it) { row.value(it).to_string() } else { String::new() })
}

/// Each text after a bar, up to the last that is not empty.
fn suffix(texts: &[String]) -> String {
    let count = texts.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1);
    texts[..count].iter().flat_map(|text| ["|", text]).collect()
}

/// What follows the givens of a puzzle on a line.
pub fn suffix_of(puzzle: &dyn Row) -> String {
    suffix(&texts(puzzle, &|column| !Variety::is_of_spelling(column)))
}

/// Writes the `board` of a row, with what a reader needs to know of its rules.
pub(super) fn write(writer: &Writer, out: &mut Buffer, board: &Board, row: &dyn Row) {
    let Value::Rules(rules, _) = row.value(Column::AllRules) else { return };
    // A solution is read back as a full grid, so it needs only its boxes and its symbols.
    let texts = texts(row, &|column| match Variety::is_of_spelling(column) {
        true => writer.variety.needs(column),
        false => writer.board != Column::Solution,
    });
    let (format, blank) = (writer.format(), writer.blank);
    if matches!(format, Format::Line | Format::Iss) {
        board.spell(blank.unwrap_or(b'.'), |text| out.push(text));
        return writeln!(out, "{}", suffix(&texts));
    }
    for (column, text) in Column::ON_A_LINE.iter().zip(&texts).filter(|it| !it.1.is_empty()) {
        writeln!(out, "# {}: {text}", column.name());
    }
    let (size, width) = (board.size(), 1 + usize::from(board.symbols().are_numbers()));
    let blank = blank.unwrap_or(if format == Format::Grid && size <= 9 { b'0' } else { b'.' });
    let spell = |values: &[u8]| {
        let cells = values.iter().map(|&value| format!("{:>width$}", board.symbol(value, blank)));
        Vec::from_iter(cells).join(" ")
    };
    if format == Format::Grid {
        return board.values().chunks(size).for_each(|row| writeln!(out, "{}", spell(row)));
    }
    let (rows, columns) = if rules.has_regions() { (size, size) } else { rules.box_shape() };
    let strokes = vec!["─".repeat(columns * (width + 1) + 1); size / columns];
    writeln!(out, "┌{}┐", strokes.join("┬"));
    for (row, values) in (1..).zip(board.values().chunks(size)) {
        writeln!(out, "│ {} │", Vec::from_iter(values.chunks(columns).map(spell)).join(" │ "));
        if row % rows == 0 && row < size {
            writeln!(out, "├{}┤", strokes.join("┼"));
        }
    }
    writeln!(out, "└{}┘", strokes.join("┴"));
}
