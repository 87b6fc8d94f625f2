//! Finding the boards among the words of a line.

use super::cells::CellRun;
use super::spelling::{EMPTY, Spelling};
use super::word::{diagnose, library_position, read_word};
use super::words::{is_date_or_size, is_digits, words};
use super::written::{Written, is_region_map};
use crate::input::fault::Flaw;

/// Whether `text` has room for a board, a map or cages. This is quick, and errs on the side of yes.
#[inline]
pub fn could_hold_board(text: &[u8], spelling: Spelling) -> bool {
    let least = 4 * spelling.cells() / 5;
    let is_cell = |&&byte: &&u8| matches!(byte, b'*'..=b'9' | b'?' | b'_' | b'x' | b'X' | 0x80..);
    let has_patches = || 4 * text.iter().zip(&text[1..]).filter(|(a, b)| a == b).count() >= least;
    let has_cells = || text.iter().filter(is_cell).count() >= least || has_patches();
    text.len() >= least && (!spelling.is_classic() || has_cells())
        || text.iter().fold(false, |any, &byte| any | (byte == b'+'))
}

/// The boards in normalized text, sound or damaged. A line break counts as a space.
pub fn boards_on(text: &str, spelling: Spelling) -> Vec<Written> {
    if let Some(board) = words(text).next().filter(|it| it.len() == text.len()) {
        return Vec::from_iter(read_word(board, spelling).or_else(|| remnant(text, spelling)));
    }
    if let Some(position) = library_position(text, spelling) {
        return vec![position];
    }
    let text = without_number(text);
    let mut boards = read_words(text, &Vec::from_iter(words(text)), spelling);
    let is_delimiter = |mark: &char| text.matches(*mark).count() + 1 >= spelling.cells();
    if !boards.iter().any(|it| it.content.is_ok() && it.blanks > 0)
        && let Some(mark) = [',', ';', '\t', '|'].into_iter().find(is_delimiter)
    {
        // Only here can a field be empty, as a blank.
        let or_empty = |it| words(it).chain(words(it).next().is_none().then_some(&it[..0]));
        let fields = Vec::from_iter(text.split(mark).flat_map(or_empty));
        let with_empties = read_words(text, &fields, spelling);
        if with_empties.iter().any(|it| it.cells == spelling.cells())
            && boards.iter().any(|it| it.content.is_err())
            || boards.iter().all(|it| !it.is_nearly_whole(spelling))
        {
            boards = with_empties;
        }
    }
    let is_one = words(text).count() == spelling.cells()
        && boards.iter().all(|it| it.content.is_err() && it.cells != spelling.cells());
    // Some of a longer list of numbers are no board.
    let numbers = words(text).filter(|it| it.len() < 7 && it.contains(char::is_numeric)).count();
    let taken: usize =
        boards.iter().filter(|it| it.is_nearly_whole(spelling)).map(|it| it.cells).sum();
    let is_part = numbers >= taken + spelling.cells() && words(text).all(|it| it.len() < 16);
    if is_one || is_part || boards.iter().all(|it| !it.is_nearly_whole(spelling)) {
        return remnant(text, spelling).map_or(boards, |whole| vec![whole]);
    }
    boards
}

/// A board is one word, or many of one width. With mixed widths, a list's number or a rating could
/// fill the gap in a short puzzle.
fn read_words(text: &str, mut words: &[&str], spelling: Spelling) -> Vec<Written> {
    let (size, mut boards) = (spelling.size, Vec::new());
    let width_of = |word: &str| spelling.is_run(word).then_some(word.len());
    while let Some(first) = words.first() {
        let is_group = |&width: &usize| {
            width > 1 && 3 * width <= size * size && (size % width == 0 || width % size == 0)
        };
        let width = width_of(first).filter(is_group).unwrap_or(1);
        let grouped = words
            .iter()
            .take(3 * size * size)
            .take_while(|it| width > 1 && width_of(it) == Some(width))
            .count();
        let lone = words.iter().take_while(|it| spelling.lone_cell(it).is_some()).count();
        let (count, width) = if lone >= grouped { (lone, 1) } else { (grouped, width) };
        if count >= 3 && 3 * count * width >= spelling.cells() {
            boards.extend(read_spread(text, &words[..count], width, spelling));
            words = &words[count..];
        } else {
            boards.extend(read_word(first, spelling));
            words = &words[1..];
        }
    }
    boards
}

/// The one or two boards of some words of `text`, each of which is `width` cells.
fn read_spread(text: &str, words: &[&str], width: usize, spelling: Spelling) -> Vec<Written> {
    let is_pair = words.len() * width == 2 * spelling.cells();
    let read = |words: &[&str]| {
        let mut run = CellRun::default();
        for word in words {
            if width == 1 {
                run.push_cell(word, spelling)
            } else {
                run.push_characters(word, spelling)
            }
        }
        let board = match uneven_row(text, words, width, spelling.size) {
            Some(flaw) if run.len().abs_diff(spelling.cells()) < spelling.size => {
                Written::damaged(flaw, &run, spelling)
            }
            _ => Written::of_cells(&run, spelling),
        };
        (run.codes.iter().any(|&code| code != EMPTY) && 4 * run.misfits(spelling) <= run.len())
            .then_some(board)
    };
    words.chunks(words.len() / (1 + usize::from(is_pair))).filter_map(read).collect()
}

/// The flaw of cells whose brackets or line breaks make rows of another length than `size`.
fn uneven_row(text: &str, words: &[&str], width: usize, size: usize) -> Option<Flaw> {
    let place = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let span = &text[place(words[0])..place(words[words.len() - 1])];
    let has_rows = span.matches('\n').count() + 1 == size;
    let ends_row = |symbol| matches!(symbol, ']' | '}') || has_rows && symbol == '\n';
    let is_same_row = |a: &&str, b: &&str| !text[place(a)..place(b)].contains(ends_row);
    let lengths = (1..).zip(words.chunk_by(is_same_row).map(|row| row.len() * width));
    let mut uneven = lengths.filter(|(_, found)| found % size != 0 && *found < words.len() * width);
    uneven.next().map(|(row, found)| Flaw::RowLength { row, line: None, found, size })
}

/// The cells among the words of a line, and how many characters those have and the others have.
fn cells_among_words(text: &str, spelling: Spelling) -> (CellRun, usize, usize) {
    let (mut run, mut inside, mut outside) = (CellRun::default(), 0, 0);
    for word in words(text) {
        let own = CellRun::of_characters(word, spelling);
        let is_prose = word.len() < 12
            && word.len() > 2
            && word.contains(char::is_lowercase)
            && !word.contains(['.', '-', '_']);
        let is_measure = word.len() < text.trim().len()
            && word.split_once('.').is_some_and(|it| is_digits(it.0) && is_digits(it.1))
            && word.len() < 12;
        let is_year = word.len() == 4
            && ["19", "20"].contains(&word.get(..2).unwrap_or_default())
            && is_digits(word)
            && outside > 0;
        let is_other =
            is_date_or_size(word) || is_measure || is_year || is_prose && spelling.size > 9;
        if spelling.lone_cell(word).is_some() {
            run.push_cell(word, spelling);
        } else if 4 * own.strays <= own.len() && !is_other {
            run.push_characters(word, spelling);
        } else {
            outside += word.chars().count();
            continue;
        }
        inside += own.len();
    }
    (run, inside, outside)
}

pub fn count_cells(text: &str, spelling: Spelling) -> usize {
    cells_among_words(text, spelling).0.len()
}

/// Whether a line is too much like a part of a board to be a title.
pub fn is_mostly_cells(text: &str, spelling: Spelling) -> bool {
    let (run, inside, outside) = cells_among_words(text, spelling);
    let has_digit = run.blanks() < run.len();
    // A number of a few figures is more often a year or a count.
    let is_long = run.len() >= 7
        || run.len() >= 4
            && words(text).any(|it| it.len() > 2 && spelling.is_run(it) && !is_digits(it));
    inside >= outside && has_digit && is_long
}

/// A line of little but cells, in no arrangement that makes a board.
fn remnant(text: &str, spelling: Spelling) -> Option<Written> {
    let text = text.trim();
    if let Some(flaw @ Flaw::OtherSize { .. }) = diagnose(text, spelling) {
        return Some(Written::none(flaw));
    }
    let (mut run, inside, outside) = cells_among_words(text, spelling);
    if inside == 0 || outside > 0 && !is_mostly_cells(text, spelling) {
        return None;
    }
    if words(text).count() == spelling.cells() {
        run = CellRun::default();
        words(text).for_each(|word| run.push_cell(word, spelling));
    } else if text.chars().count() == spelling.cells() && run.len() + 2 >= spelling.cells() {
        run = CellRun::of_characters(text, spelling);
    }
    if is_region_map(&run.codes, spelling.size) && run.len() == spelling.cells() {
        return Some(Written::of_cells(&run, spelling));
    }
    Some(Written::damaged(run.to_board(spelling).err().unwrap_or(Flaw::Uneven), &run, spelling))
}

/// Drops a leading `12.`, `12)` or `12:`, or what a listing assigns to, as in `int grid[9][9] =`.
fn without_number(text: &str) -> &str {
    let is_name = |name: &str| name.len() < 40 && name.trim_end().ends_with(']');
    let text = text.split_once('=').filter(|it| is_name(it.0)).map_or(text, |it| it.1).trim_start();
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let figures = text.len() - rest.len();
    match rest.strip_prefix(['.', ')', ':']) {
        Some(list) if (1..8).contains(&figures) && list.starts_with([' ', '\t']) => {
            // `5. 3. 0.` is how NumPy prints floats, and `53. .7. ...` is a group of three.
            let is_cells =
                rest.starts_with('.') && words(list).next().map(str::len) == Some(figures + 1);
            if is_cells { text } else { list }
        }
        _ => text,
    }
}
