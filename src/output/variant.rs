//! Boards of any size, in the formats that lay a board out.

use super::buffer::Buffer;
use super::format::Format;
use crate::variant::{Board, Rules};

/// Writes a board under its rules. If it `is_puzzle`, they go with it, as it is none without them.
pub(super) fn write(
    out: &mut Buffer,
    (board, rules): (&Board, &Rules),
    is_puzzle: bool,
    format: Format,
    blank: Option<u8>,
) {
    if format == Format::Line {
        board.spell(blank.unwrap_or(b'.'), |text| out.push(text));
        return writeln!(out, "{}", if is_puzzle { rules.fields() } else { String::new() });
    }
    let parts = [rules.regions(), rules.list(), rules.cages()].map(|it| it.filter(|_| is_puzzle));
    for (name, part) in ["regions", "rules", "cages"].into_iter().zip(parts) {
        part.inspect(|part| writeln!(out, "# {name}: {part}"));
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
