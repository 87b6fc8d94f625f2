//! One row of a grid, however it is written.

use super::listing::{code, listed_cells};
use super::words::{in_row, is_date_or_size, is_digits};
use super::{CellRun, EMPTY, Spelling, cells::counts_up};
use crate::grid::{Digit, DigitSet};
use crate::input::text::offset_in;

/// Reads normalized text, unless it is more like a title than a damaged row.
pub fn read_row(text: &str, spelling: Spelling) -> Option<CellRun> {
    if let Some(row) = read_plain(text, spelling) {
        return Some(row);
    }
    let code = code(text);
    let whole = read_whole(without_label(code, spelling), spelling);
    let has_size = |cells: &str| in_row(cells).any(|word| word.len() > 4 && is_date_or_size(word));
    // A 4x4 puzzle with its rules after it would pass for a row with a note.
    let may_have_note = whole.strays > 0 && text.find("||") != Some(spelling.size);
    let listed = listed_cells(code, spelling).take_while(|_| may_have_note);
    let mut listed = listed.filter(|it| !has_size(it)).map(|it| read_whole(it, spelling));
    let listed = listed.find(|row| row.is_row(spelling.size));
    listed.or_else(|| (!is_title(&whole, code, spelling)).then_some(whole))
}

/// Reads the commonest rows quickly: digits and dots among spaces and bars. A map of regions may be
/// in letters, where those are no digits.
fn read_plain(text: &str, spelling: Spelling) -> Option<CellRun> {
    let (size, mut cells) = (spelling.size, text.replace([' ', '|'], ""));
    if size != 9 || !cells.bytes().all(|it| matches!(it, b'.' | b'0'..=b'9')) {
        cells.retain(|it| !",;\t\"'[]".contains(it));
        cells.bytes().all(|it| (b'a'..b'a' + size as u8).contains(&(it | b' '))).then_some(())?;
    }
    (cells.len() == size).then(|| CellRun::of_characters(&cells, spelling))
}

/// Reads a row in which each word is the candidates of a cell.
pub fn read_marks(text: &str, spelling: Spelling) -> Option<CellRun> {
    let mut row = CellRun::default();
    for word in in_row(without_label(code(text), spelling)) {
        let marks = marks_in(word);
        match marks {
            Some(marks) => row.codes.push(marks.single().map_or(b'.', |it| b'0' + it.get())),
            None => row.push_stray(word),
        }
        row.marks.push(marks.unwrap_or(DigitSet::ALL));
    }
    (row.len() > 4 && 4 * row.strays <= row.len()).then_some(row)
}

/// The cells of a line that has nothing else: separate numbers, or whole rows in a run.
pub fn read_wrapped(text: &str, spelling: Spelling) -> Option<CellRun> {
    // YAML gives each number a line, after a dash.
    let item = text.trim_start().trim_start_matches("- ");
    let text = code(if in_row(item).count() == 1 { item } else { text });
    let read = |text| Option::from_iter(in_row(text).map(|word| spelling.lone_cell(word)));
    let listed = listed_cells(text, spelling).filter_map(read).find(|it: &Vec<_>| it.len() > 2);
    let rows = CellRun::of_characters(&String::from_iter(in_row(text)), spelling);
    let rows = Some(rows).filter(|it| it.strays == 0 && it.len() % spelling.size == 0);
    let cells = read(text).or(listed).map(|codes| CellRun { codes, ..CellRun::default() });
    cells.or(rows).filter(|cells| (1..spelling.cells()).contains(&cells.len()))
}

fn read_whole(text: &str, spelling: Spelling) -> CellRun {
    let (size, count) = (spelling.size, in_row(text).count());
    let others = in_row(text).filter(|word| spelling.lone_cell(word).is_none()).count();
    // Among separate cells, a longer word is one spoilt cell.
    let by_word = others == 0 || others == 1 && count > 4 && count + 1 >= size;
    let is_padded = count == size && in_row(text).all(|it| it.len() == 2 && it.starts_with('0'));
    let delimiter = [',', ';', '\t'].into_iter().find(|&mark| text.matches(mark).nth(2).is_some());
    let mut cells = CellRun::default();
    for field in text.split(delimiter.unwrap_or('\n')).map(str::trim) {
        // However long, a field such as `n/a` is one spoilt cell.
        let is_name = field.starts_with(char::is_alphabetic) && !spelling.is_run(field);
        let is_one = by_word || delimiter.is_some() && is_name && !field.contains(' ');
        for word in in_row(field) {
            let is_number = size > 9 && word.len() == 2 && is_digits(word);
            cells.push_word(&word[usize::from(is_padded)..], is_one || is_number, spelling);
        }
        cells.codes.extend(delimiter.filter(|_| in_row(field).next().is_none()).map(|_| EMPTY));
    }
    (cells.len() < size).then(|| read_boxes(text, spelling)).flatten().unwrap_or(cells)
}

/// Whether `text`, which was read as this `row`, has too little of a row to be a damaged one.
fn is_title(row: &CellRun, text: &str, spelling: Spelling) -> bool {
    let (size, width, strays) = (spelling.size, row.len(), row.strays);
    let filled = row.codes.iter().filter(|&&code| code != EMPTY).count();
    let longest_number = if size >= 9 && is_digits(text) { 6 } else { size.min(5) - 1 };
    let is_number = width <= longest_number && in_row(text).all(is_digits);
    let has_words = text.contains(|it: char| it.is_lowercase() && it != 'x');
    let is_prose = has_words && (size > 9 || strays > 1) || in_row(text).any(is_date_or_size);
    let tolerated = match width == size {
        true if has_odd_blank(row, spelling) => size - 1,
        true if !text.starts_with(char::is_alphabetic) => size / 3,
        _ => usize::from(width + 2 >= size),
    };
    let is_spoilt = strays > tolerated || strays > 0 && strays == filled;
    is_number || is_spoilt || is_prose && width != size || filled >= 2 * size
}

/// Whether all the strays of a row are one sign that could be meant for a blank, such as `o`.
fn has_odd_blank(row: &CellRun, spelling: Spelling) -> bool {
    let is_stray = |code: &&u8| code.is_ascii_graphic() && !spelling.is_cell((**code).into());
    let mut strays = row.codes.iter().filter(is_stray);
    strays.next().is_some_and(|first| !b"+=".contains(first) && strays.all(|it| it == first))
}

/// Whether a row could be the numbers of the columns.
pub fn is_heading(row: &CellRun, size: usize) -> bool {
    let labels = row.codes.iter().copied().filter(|&code| code != EMPTY);
    labels.clone().count() == size && counts_up(labels)
}

/// Reads a row whose blanks are spaces, as in `| 5 |   | 3 |` or `| 5   3 |   7   |       |`.
fn read_boxes(text: &str, spelling: Spelling) -> Option<CellRun> {
    let inside = text.strip_prefix('|')?.strip_suffix('|')?;
    let boxes = Vec::from_iter(inside.split('|').filter(|it| !it.is_empty()));
    let per_box = spelling.size.checked_div(boxes.len())?;
    let is_even = |it: &&str| per_box == 1 || it.len() == boxes[0].len() && it.len() > 2 * per_box;
    let mut words = vec![""; spelling.size];
    for (number, inside) in boxes.iter().enumerate() {
        for word in in_row(inside) {
            let end = offset_in(inside, word) + word.len() - 1;
            words[number * per_box + end * per_box / inside.len()] = word;
        }
    }
    let mut cells = CellRun::default();
    words.iter().for_each(|word| cells.push_word(word, true, spelling));
    let has_all = words.iter().filter(|it| !it.is_empty()).count() == in_row(text).count();
    let is_laid_out =
        spelling.size.is_multiple_of(boxes.len()) && boxes.iter().all(is_even) && has_all;
    // Among written blanks, a space is a cell that went missing.
    (is_laid_out && !cells.codes.iter().any(|&code| spelling.is_blank(code))).then_some(cells)
}

/// The candidates in a word of rising digits. Forum posts flag cells with signs and letters.
fn marks_in(word: &str) -> Option<DigitSet> {
    let is_flag = |it: char| it.is_ascii_alphabetic() || "*#@^+-%$~".contains(it);
    let digit = |it: char| Digit::new(it.to_digit(10)? as u8);
    let digits: Option<Vec<_>> = word.chars().filter(|&it| !is_flag(it)).map(digit).collect();
    let digits = digits.filter(|it| !it.is_empty() && it.is_sorted_by(|a, b| a < b));
    let marks = digits.map(|all| all.into_iter().fold(DigitSet::EMPTY, DigitSet::with));
    marks.or((word == ".").then_some(DigitSet::ALL))
}

/// Drops what names the row, as in `A | 5 3 .` or `R1 5 3 .`.
fn without_label(text: &str, spelling: Spelling) -> &str {
    let (label, rest) = text.split_at(text.find([' ', '|', '\t', ',', ';']).unwrap_or(0));
    let is_label = match label.as_bytes() {
        [letter @ (b'A'..=b'J' | b'a'..=b'j')] => !spelling.is_cell((*letter).into()),
        [b'R' | b'r', ..] => is_digits(label[1..].trim_end_matches(':')),
        _ => false,
    };
    let cells = rest.strip_prefix(['\t', ',', ';']).unwrap_or(rest).trim_start_matches(' ');
    if is_label { cells } else { text }
}
