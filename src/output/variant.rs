//! Boards of any size, in the formats that lay a board out.

use super::buffer::Buffer;
use super::format::Format;
use crate::rows::{Column, Row, Variety};
use crate::variant::{Board, Rules};

/// What a puzzle is none without: the text of each of [`Column::ON_A_LINE`].
pub(super) struct Parts([(Column, String); Column::ON_A_LINE.len()]);

impl Parts {
    /// Boxes and symbols are left out unless a puzzle of this `variety` needs them.
    pub fn of(row: &dyn Row, variety: Variety) -> Self {
        let is_needed = |it| !Variety::is_of_spelling(it) || variety.needs(it);
        let text =
            |column| if is_needed(column) { row.value(column).to_string() } else { String::new() };
        Self(Column::ON_A_LINE.map(|column| (column, text(column))))
    }

    /// Leaves only the boxes and the symbols.
    pub fn forget_rules(&mut self) {
        self.0.iter_mut().filter(|it| !Variety::is_of_spelling(it.0)).for_each(|it| it.1.clear());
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
    if matches!(format, Format::Line | Format::Iss) {
        board.spell(blank.unwrap_or(b'.'), |text| out.push(text));
        return writeln!(out, "{}", parts.suffix());
    }
    for (column, text) in parts.0.iter().filter(|it| !it.1.is_empty()) {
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
