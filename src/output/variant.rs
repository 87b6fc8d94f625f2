//! Boards of any size, in the formats that lay a board out.

use super::buffer::Buffer;
use super::format::Format;
use crate::rows::{Column, Row, Variety};
use crate::variant::{Board, Rules};

/// What a puzzle is none without: its regions, rules, cages, boxes and symbols, each by its name.
pub(super) struct Parts(pub [(&'static str, String); 5]);

impl Parts {
    /// Boxes and symbols are left out unless a puzzle of this `variety` needs them.
    pub fn of(row: &dyn Row, variety: Variety) -> Self {
        use Column::*;
        let is_needed = |it| !Variety::is_of_spelling(it) || variety.columns().any(|own| own == it);
        let text =
            |column| if is_needed(column) { row.value(column).to_string() } else { String::new() };
        Self([Regions, Rules, Cages, Box, Symbols].map(|column| (column.name(), text(column))))
    }

    /// What follows the givens on a line, as far as there is anything.
    pub fn suffix(&self) -> String {
        let count = self.0.iter().rposition(|it| !it.1.is_empty()).map_or(0, |last| last + 1);
        self.0[..count].iter().flat_map(|(_, text)| ["|", text]).collect()
    }
}

/// What follows the givens of a puzzle on a line.
pub fn suffix_of(puzzle: &dyn Row) -> String {
    Parts::of(puzzle, Variety::default()).suffix()
}

/// Writes a board with its `parts`, in the boxes of its rules.
pub(super) fn write(
    out: &mut Buffer,
    (board, rules): (&Board, &Rules),
    parts: &Parts,
    format: Format,
    blank: Option<u8>,
) {
    if format == Format::Line {
        board.spell(blank.unwrap_or(b'.'), |text| out.push(text));
        return writeln!(out, "{}", parts.suffix());
    }
    for (name, text) in parts.0.iter().filter(|it| !it.1.is_empty()) {
        writeln!(out, "# {name}: {text}");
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
