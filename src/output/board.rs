//! Boards laid out in rows.

use super::Buffer;
use crate::grid::Grid;

/// Nine rows of nine numbers, with `0` for a blank.
pub(super) fn write_rows(out: &mut Buffer, grid: &Grid) {
    let mut text = [b' '; 2 * 81];
    for (pair, value) in text.chunks_exact_mut(2).zip(grid.values()) {
        pair[0] = b'0' + value;
    }
    for row in text.chunks_exact_mut(2 * 9) {
        row[2 * 9 - 1] = b'\n';
    }
    out.push(&text);
}

/// The board with its boxes drawn, and `.` for a blank.
pub(super) fn write_boxed(out: &mut Buffer, grid: &Grid) {
    const BELOW_BAND: [&str; 3] = [
        "├───────┼───────┼───────┤\n",
        "├───────┼───────┼───────┤\n",
        "└───────┴───────┴───────┘\n",
    ];
    out.push("┌───────┬───────┬───────┐\n".as_bytes());
    for (band, below) in grid.to_ascii(b'.').chunks(27).zip(BELOW_BAND) {
        for row in band.chunks(9) {
            for triad in row.chunks(3) {
                out.push("│".as_bytes());
                out.push(&[b' ', triad[0], b' ', triad[1], b' ', triad[2], b' ']);
            }
            out.push("│\n".as_bytes());
        }
        out.push(below.as_bytes());
    }
}
