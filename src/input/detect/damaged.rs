//! Telling a first record that has lost most of its puzzle from a title.

use super::head::HeadLine;
use super::opening::{Opening, is_wide_header};
use crate::input::text::fields::{RawField, likely_delimiter, split};
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_cell, is_date, is_digits, words};

/// Where the first record starts, which may have passed for a title.
pub fn first_record(opening: &Opening) -> Option<(usize, u64)> {
    let damaged = opening.titles().rev().take_while(|title| is_damaged_row(title, opening)).last();
    damaged.map(|line| line.start).or(opening.start)
}

/// Whether a line is written like the sound records, but with a few cells for a puzzle.
pub fn is_damaged_row(line: &HeadLine, opening: &Opening) -> bool {
    let Some(sample) = opening.sample() else { return false };
    let (text, model) = (normalize(&line.bytes), normalize(&sample.bytes));
    if is_wide_header(&text) || is_numbering(&text) {
        return false;
    }
    if words(&model).any(|word| word.len() >= 81) {
        return has_stump(&text, &model);
    }
    let own: Vec<_> = words(&text).collect();
    let is_size = matches!(own[..], [rows, columns] | [rows, "x", columns] if rows == columns);
    own.len() < words(&model).count() && own.into_iter().all(is_cells) && !is_size
}

/// Whether `text` has cells in the field where `model` has a board, and fields like it before.
fn has_stump(text: &str, model: &str) -> bool {
    let delimiter = likely_delimiter(model.as_bytes()).unwrap_or(b' ');
    let [own, model] = [text, model]
        .map(|it| split(it.as_bytes(), delimiter).map(RawField::text).collect::<Vec<_>>());
    let place = model.iter().position(|field| field.len() >= 81).unwrap_or(0);
    // An x is a blank among other cells, but alone it names a column.
    let is_stump = |field: &str| is_cells(field) && !field.chars().all(char::is_alphabetic);
    let Some(stump) = own.get(place).filter(|field| is_stump(field)) else { return false };
    let has_digit = |field: &str| field.contains(|symbol: char| symbol.is_ascii_digit());
    let is_alike = |at: usize| {
        has_digit(&own[at]) == has_digit(&model[at]) && own[at].len().abs_diff(model[at].len()) <= 2
    };
    let is_title = match stump.len() {
        // A spreadsheet pads a title with separators.
        0 if delimiter != b' ' => own.iter().filter(|it| !it.is_empty()).count() + 1 < model.len(),
        _ if delimiter != b' ' => false,
        // Between spaces, a bullet or a short number is more often part of a title: `100 puzzles`.
        ..3 if !is_digits(stump) => true,
        length => place == 0 && length < 7 && is_digits(stump) && !stump.starts_with('0'),
    };
    [model.len(), place + 1].contains(&own.len()) && !is_title && (0..place).all(is_alike)
}

fn is_cells(word: &str) -> bool {
    word.chars().all(is_cell) && !is_date(word)
}

/// Whether a line is numbers for columns, as pandas writes them.
fn is_numbering(text: &str) -> bool {
    let counts_from =
        |first| words(text).zip(first..).all(|(word, at)| word.parse::<u32>() == Ok(at));
    words(text).count() > 1 && (counts_from(0) || counts_from(1))
}

/// Whether a line is a row that has lost its puzzle: as wide as the sample, and with an id first.
pub fn is_numbered_row(line: &HeadLine, opening: &Opening) -> bool {
    opening.sample().zip(likely_delimiter(&line.bytes)).is_some_and(|(sample, delimiter)| {
        let shape = |line: &HeadLine| {
            let fields: Vec<_> = split(&line.bytes, delimiter).collect();
            (fields.len() < 81 && is_number(&fields[0])).then_some(fields.len())
        };
        shape(line).is_some() && shape(line) == shape(sample)
    })
}

pub fn is_number(field: &RawField) -> bool {
    (1..20).contains(&field.bytes.len()) && field.bytes.iter().all(u8::is_ascii_digit)
}
