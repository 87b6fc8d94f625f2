//! Finding the boards among the words of a line.

use super::word::{diagnose, library_position, read_word};
use super::words::{self, is_digits};
use super::{CellRun, EMPTY, Spelling, Written, is_region_map};
use crate::input::{Flaw, text::offset_in};
use crate::variant::notation::may_hold_notation;

/// Whether `text` has room for a board, a map or cages. This is quick, and errs on the side of yes.
pub fn could_hold_board(text: &[u8], spelling: Spelling) -> bool {
    let least = 4 * spelling.cells() / 5;
    let is_cell = |&&byte: &&u8| matches!(byte, b'*'..=b'9' | b'?' | b'_' | b'x' | b'X' | 0x80..);
    let has_patches = || 4 * text.iter().zip(&text[1..]).filter(|(a, b)| a == b).count() >= least;
    let has_cells = || text.iter().filter(is_cell).count() >= least || has_patches();
    let has_room = text.len() >= least && (!spelling.is_classic() || has_cells());
    has_room || text.contains(&b'+') || may_hold_notation(text)
}

/// The boards in normalized text, sound or damaged. A line break counts as a space.
pub fn boards_on(text: &str, spelling: Spelling) -> Vec<Written> {
    if text.len() > 1 && spelling.is_run(text) || words::of(text).next() == Some(text) {
        return Vec::from_iter(read_word(text, spelling).or_else(|| remnant(text, spelling)));
    } else if let Some(position) = library_position(text, spelling) {
        return vec![position];
    }
    let (text, cells) = (without_number(text), spelling.cells());
    let all = Vec::from_iter(words::of(text));
    let boards = read_words(text, &all, spelling);
    let boards = with_empty_fields(text, &boards, spelling).unwrap_or(boards);
    let is_spoilt = |it: &Written| it.content.is_err() && it.cells != cells;
    let is_one = all.len() == cells && boards.iter().all(is_spoilt);
    // Some of a longer list of numbers are no board.
    let numbers = all.iter().filter(|it| it.len() < 7 && it.contains(char::is_numeric)).count();
    let taken = boards.iter().filter(|it| it.is_nearly_whole(spelling)).map(|it| it.cells).sum();
    let is_part = numbers.saturating_sub(taken) >= cells && all.iter().all(|it| it.len() < 16);
    let whole = (is_one || is_part || taken == 0).then(|| remnant(text, spelling)).flatten();
    whole.map_or(boards, |whole| vec![whole])
}

/// The boards if an empty field is a blank, where that explains more than the `others` do.
fn with_empty_fields(text: &str, others: &[Written], spelling: Spelling) -> Option<Vec<Written>> {
    let is_delimiter = |mark: &char| text.matches(*mark).count() + 1 >= spelling.cells();
    let has_puzzle = others.iter().any(|it| it.content.is_ok() && it.blanks > 0);
    let mark = [',', ';', '\t', '|'].into_iter().filter(|_| !has_puzzle).find(is_delimiter)?;
    let or_empty = |it| words::of(it).chain(words::of(it).next().is_none().then_some(&it[..0]));
    let boards = read_words(text, &Vec::from_iter(text.split(mark).flat_map(or_empty)), spelling);
    let is_whole = boards.iter().any(|it| it.cells == spelling.cells());
    let is_better = is_whole && others.iter().any(|it| it.content.is_err());
    (is_better || !others.iter().any(|it| it.is_nearly_whole(spelling))).then_some(boards)
}

/// A board is one word, or many of one width. With mixed widths, a list's number or a rating could
/// fill the gap in a short puzzle.
fn read_words(text: &str, mut words: &[&str], spelling: Spelling) -> Vec<Written> {
    let (size, cells, mut boards) = (spelling.size, spelling.cells(), Vec::new());
    while let Some(first) = words.first() {
        let width = first.len();
        let divides = (2..=cells / 3).contains(&width) && (size % width == 0 || width % size == 0);
        let is_group = |it: &&&str| divides && it.len() == width && spelling.is_run(it);
        let groups = words.iter().take(3 * cells).take_while(is_group).count();
        let lone = words.iter().take_while(|it| spelling.lone_cell(it).is_some()).count();
        let (count, width) = if lone >= groups { (lone, 1) } else { (groups, width) };
        if count >= 3 && 3 * count * width >= cells {
            let each = if count * width == 2 * cells { count / 2 } else { count };
            let read = |words| read_spread(text, words, width, spelling);
            boards.extend(words[..count].chunks(each).filter_map(read));
            words = &words[count..];
        } else {
            boards.extend(read_word(first, spelling));
            words = &words[1..];
        }
    }
    boards
}

/// The board in some words of `text`, each of which is `width` cells.
fn read_spread(text: &str, words: &[&str], width: usize, spelling: Spelling) -> Option<Written> {
    let mut run = CellRun::default();
    words.iter().for_each(|word| run.push_word(word, width == 1, spelling));
    let is_near = run.len().abs_diff(spelling.cells()) < spelling.size;
    let board = match uneven_row(text, words, width, spelling.size).filter(|_| is_near) {
        Some(flaw) => Written::damaged(flaw, &run, spelling),
        None => Written::of_cells(&run, spelling),
    };
    let has_cells = run.codes.iter().any(|&code| code != EMPTY);
    (has_cells && 4 * run.misfits(spelling) <= run.len()).then_some(board)
}

/// The flaw of cells whose brackets or line breaks make rows of another length than `size`.
fn uneven_row(text: &str, words: &[&str], width: usize, size: usize) -> Option<Flaw> {
    let between = |a: &str, b: &str| &text[offset_in(text, a)..offset_in(text, b)];
    let has_rows = between(words.first()?, words.last()?).matches('\n').count() + 1 == size;
    let ends_row = |symbol| matches!(symbol, ']' | '}') || has_rows && symbol == '\n';
    let rows = words.chunk_by(|a, b| !between(a, b).contains(ends_row));
    let mut lengths = (1..).zip(rows.map(|row| row.len() * width));
    let (row, found) = lengths.find(|it| it.1 % size != 0 && it.1 < words.len() * width)?;
    Some(Flaw::RowLength { row, line: None, found, size })
}

/// The cells among the words of a line, and how many characters its other words have.
fn cells_among_words(text: &str, spelling: Spelling) -> (CellRun, usize) {
    let (mut run, mut outside) = (CellRun::default(), 0);
    for word in words::of(text) {
        let (own, is_short) = (CellRun::of_characters(word, spelling), word.len() < 12);
        let is_lower = word.contains(char::is_lowercase) && !word.contains(['.', '-', '_']);
        let is_prose = spelling.size > 9 && is_short && word.len() > 2 && is_lower;
        let is_decimal = word.split('.').map(is_digits).eq([true; 2]);
        let is_measure = is_decimal && is_short && word != text.trim();
        // After a word, a number shorter than a row is a year or a serial number.
        let is_serial = outside > 0 && is_digits(word) && (4..9).contains(&word.len());
        let is_number = is_measure || is_serial && !word.starts_with('0') && run.len() == 0;
        let is_cells = 4 * own.strays <= own.len() && !words::is_date_or_size(word);
        match spelling.lone_cell(word) {
            Some(code) => run.codes.push(code),
            None if is_cells && !is_number && !is_prose => run.push_word(word, false, spelling),
            None => outside += word.chars().count(),
        }
    }
    (run, outside)
}

pub fn count_cells(text: &str, spelling: Spelling) -> usize {
    cells_among_words(text, spelling).0.len()
}

/// Whether a line is too much like a part of a board to be a title.
pub fn is_mostly_cells(text: &str, spelling: Spelling) -> bool {
    let (run, outside) = cells_among_words(text, spelling);
    // A number of a few figures is more often a year or a count.
    let has_blanks = |word: &str| word.len() > 2 && spelling.is_run(word) && !is_digits(word);
    let is_spread = outside == 0 && words::of(text).count() >= spelling.size;
    let is_long = run.len() >= 7 || is_spread || run.len() >= 4 && words::of(text).any(has_blanks);
    run.len() >= outside && run.blanks() < run.len() && is_long
}

/// A line of little but cells, in no arrangement that makes a board.
fn remnant(text: &str, spelling: Spelling) -> Option<Written> {
    let (text, cells) = (text.trim(), spelling.cells());
    let (mut run, outside) = cells_among_words(text, spelling);
    if let Some(flaw @ Flaw::OtherSize { .. }) = diagnose(text, spelling) {
        return Some(Written::of_text(flaw, text));
    } else if run.len() == 0 || outside > 0 && !is_mostly_cells(text, spelling) {
        return None;
    } else if words::of(text).count() == cells {
        run = CellRun::default();
        words::of(text).for_each(|word| run.push_word(word, true, spelling));
    } else if text.chars().count() == cells && run.len() + 2 >= cells {
        run = CellRun::of_characters(text, spelling);
    }
    if run.len() == cells && is_region_map(&run.codes, spelling.size) {
        return Some(Written::of_cells(&run, spelling));
    }
    Some(Written::damaged(run.to_board(spelling).err().unwrap_or(Flaw::Uneven), &run, spelling))
}

/// Drops a leading `12.`, `12)` or `12:`, or what a listing assigns to, as in `int grid[9][9] =`.
fn without_number(text: &str) -> &str {
    let is_name = |name: &str| name.len() < 40 && name.trim_end().ends_with(']');
    let text = text.split_once('=').filter(|it| is_name(it.0)).map_or(text, |it| it.1).trim_start();
    let Some((first, list)) = text.split_once([' ', '\t']) else { return text };
    let is_number = first.len() < 9 && first.strip_suffix(['.', ')', ':']).is_some_and(is_digits);
    // `5. 3. 0.` is how NumPy prints floats, and `53. .7. ...` is a group of three.
    let is_cells =
        first.ends_with('.') && words::of(list).next().map(str::len) == Some(first.len());
    if is_number && !is_cells { list } else { text }
}
