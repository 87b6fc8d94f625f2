//! The boards in a text that stands alone: an argument, a table's cell or a JSON value.

use super::line::{boards_on, could_hold_board, is_mostly_cells};
use super::{GridLine, GridReader, GridStyle, Likeness, Spelling, Written, exact_grid};
use crate::input::{Fault, Flaw, text::normalize};
use crate::variant::notation::{Unreadable::ShortLink, split_notations};
use crate::variant::{Board, Defect};

/// The boards in a text of any number of lines, sound or damaged.
pub fn boards_in(bytes: &[u8], spelling: Spelling) -> Vec<Written> {
    let plain = exact_grid(bytes).filter(|_| spelling.is_classic());
    let plain = plain.map(|grid| Written::of_board((&grid).into()));
    if let Some(board) = plain.filter(|it| it.likeness == Likeness::Puzzle || it.is_clean()) {
        return vec![board];
    }
    // Bytes that are not UTF-8 belong to the words around a board.
    let text = normalize(bytes).replace('\u{fffd}', " ").replace("\r\n", "\n").replace('\r', "\n");
    let (notated, around) = split_notations(&text);
    let wholes = notated.into_iter().map(|(it, text)| Written::of_notation(it, text, spelling));
    wholes.chain(boards_of_cells(around.trim_matches([' ', '\n']), spelling)).collect()
}

/// The board in a text that has just one, of the size and in the symbols of another.
pub fn lone_board(text: &str, like: &Board) -> Option<Result<Board, Fault>> {
    let spelling = Spelling::new(like.size(), Some(like.symbols()));
    let [board] = &boards_in(text.as_bytes(), spelling)[..] else { return None };
    let read = board.content.as_ref().map_err(|&flaw| Fault(flaw));
    read.map(|_| board.givens().filter(|it| it.size() == like.size())).transpose()
}

fn boards_of_cells(text: &str, spelling: Spelling) -> Vec<Written> {
    let breaks = text.matches('\n').count();
    let is_array = text.starts_with('[') && text.ends_with(']') && !text.contains(['#', '/']);
    let is_one_line = breaks < 3 || is_array && breaks > 2 * spelling.size;
    let in_rows = if is_one_line { Vec::new() } else { boards_in_rows(text, spelling) };
    let is_sound = |all: &Vec<Written>| !all.is_empty() && all.iter().all(|it| it.content.is_ok());
    // The lines may be wrapped anywhere, as those of a JSON array are.
    let wrapped = (!is_sound(&in_rows)).then(|| boards_on(text, spelling));
    wrapped.filter(|it| is_sound(it) || in_rows.is_empty()).unwrap_or(in_rows)
}

/// The boards in a field whose name does not say that it holds one. It may hold any other numbers,
/// so a damaged board counts only if it is one word, or lacks little of a puzzle.
pub fn boards_under_any_name(bytes: &[u8], spelling: Spelling) -> Vec<Written> {
    if !could_hold_board(bytes, spelling) {
        return Vec::new();
    }
    let (size, is_word) = (spelling.size, !bytes.iter().any(|byte| b" ,;\n".contains(byte)));
    // An id, a time or a decimal is as long as a small board.
    let value = |byte: &u8| char::from(*byte).to_digit(33).unwrap_or(0) as usize;
    let is_decimal = bytes.contains(&b'0') && bytes.contains(&b'.');
    let is_small = size < 9 && spelling.symbols.is_none() && is_word;
    let is_number = is_small && (is_decimal || bytes.iter().any(|it| value(it) > size));
    let mut boards = boards_in(bytes, spelling);
    boards.retain(|board| match board.content {
        // A link without data only says where a puzzle is from.
        Err(Flaw::Variant(Defect::Notation(cause))) => cause != ShortLink,
        _ if is_number && board.whole().is_none() && board.likeness != Likeness::Regions => false,
        Ok(_) => !board.is_tally(),
        Err(_) if is_word => board.is_nearly_whole(spelling),
        Err(Flaw::Length(found, all)) if board.blanks == 0 => found.abs_diff(all) == 1,
        Err(_) => board.blanks > size && board.cells.abs_diff(spelling.cells()) <= size,
    });
    boards
}

fn boards_in_rows(text: &str, spelling: Spelling) -> Vec<Written> {
    let mut reader = GridReader::new(GridStyle::of(text.lines(), spelling), spelling);
    for (number, line) in (1..).zip(text.lines()) {
        if reader.add(line, number) == GridLine::Text {
            let counts =
                |it: &Written| it.is_nearly_whole(spelling) || is_mostly_cells(line, spelling);
            let boards = boards_on(line, spelling).into_iter().filter(counts);
            reader.boards.extend(boards.map(|it| (it, [number; 2])));
        }
    }
    reader.release();
    reader.boards.into_iter().map(|it| it.0).collect()
}
