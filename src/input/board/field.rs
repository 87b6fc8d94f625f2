//! The boards in a text that stands alone: an argument, a table's cell or a JSON value.

use super::grids::{GridReader, LineKind};
use super::line::{boards_on, could_hold_board, is_mostly_cells};
use super::spelling::Spelling;
use super::style::GridStyle;
use super::word::exact_grid;
use super::written::{Likeness, Written};
use crate::input::text::boundary;
use crate::input::text::unicode::normalize;

/// The boards in a text of any number of lines, sound or damaged.
pub fn boards_in(bytes: &[u8], spelling: Spelling) -> Vec<Written> {
    let plain = exact_grid(bytes).filter(|_| spelling.is_classic());
    let is_beyond_doubt = |it: &Written| {
        it.likeness == Likeness::Puzzle || it.digits().is_some_and(|it| it.repeats_in_lines() == 0)
    };
    if let Some(board) = plain.map(|grid| Written::of_board((&grid).into())).filter(is_beyond_doubt)
    {
        return vec![board];
    }
    // Bytes that are not UTF-8 belong to the words around a board.
    let text = normalize(bytes);
    let text = if text.is_ascii() { text } else { text.replace('\u{fffd}', " ").into() };
    let text = text.trim_matches([' ', '\n', '\r']);
    let is_array = text.starts_with('[')
        && text.ends_with(']')
        && !text.contains(['#', '/'])
        && text.matches('\n').count() > 2 * spelling.size;
    if is_array || memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).nth(2).is_none() {
        return boards_on(text, spelling);
    }
    let in_rows = boards_in_rows(text, spelling);
    let is_sound =
        |boards: &Vec<Written>| !boards.is_empty() && boards.iter().all(|it| it.content.is_ok());
    // The lines may be wrapped anywhere, as those of a JSON array are.
    let wrapped = (!is_sound(&in_rows)).then(|| boards_on(text, spelling));
    wrapped.filter(|it| is_sound(it) || in_rows.is_empty()).unwrap_or(in_rows)
}

/// Those that count under a name which does not say that it holds a board. Other numbers may come
/// in any amount, so a damaged board must be one word, or lack little of a puzzle.
pub fn boards_under_any_name(bytes: &[u8], spelling: Spelling) -> Vec<Written> {
    if !could_hold_board(bytes, spelling) {
        return Vec::new();
    }
    let is_word = !bytes.iter().any(|byte| b" ,;\n".contains(byte));
    let mut boards = boards_in(bytes, spelling);
    // An id, a time or a decimal is as long as a small board.
    let is_beyond = |byte: &u8| {
        char::from(*byte).to_digit(36).is_some_and(|it| it as usize > spelling.size)
            && !b"xX".contains(byte)
    };
    let is_number = spelling.size < 9
        && spelling.symbols.is_none()
        && is_word
        && (bytes.iter().any(is_beyond) || bytes.contains(&b'0') && bytes.contains(&b'.'));
    boards.retain(|board| match board.content {
        _ if is_number && board.likeness != Likeness::Regions => false,
        Ok(_) => !board.is_tally(),
        Err(_) if is_word => board.is_nearly_whole(spelling),
        Err(_) => {
            board.blanks > spelling.size && board.cells.abs_diff(spelling.cells()) <= spelling.size
        }
    });
    boards
}

fn boards_in_rows(text: &str, spelling: Spelling) -> Vec<Written> {
    let lines = || {
        boundary::lines(text.as_bytes()).flat_map(|it| str::from_utf8(boundary::without_ending(it)))
    };
    let (mut reader, mut boards) =
        (GridReader::new(GridStyle::of(lines(), spelling), spelling), Vec::new());
    for (number, line) in (1..).zip(lines()) {
        let kind = reader.add(line, number);
        boards.extend(reader.boards.drain(..).map(|it| it.board));
        if kind == LineKind::Text {
            let is_board =
                |it: &Written| it.is_nearly_whole(spelling) || is_mostly_cells(line, spelling);
            boards.extend(boards_on(line, spelling).into_iter().filter(is_board));
        }
    }
    reader.release();
    boards.extend(reader.boards.into_iter().map(|it| it.board));
    boards
}
