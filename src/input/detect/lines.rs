//! Learning how a file of lines is written from one of them.

use super::damaged::{first_record, is_damaged_row};
use super::opening::Opening;
use crate::grid::AnyPuzzle;
use crate::input::ReadOptions;
use crate::input::boards::account::Account;
use crate::input::boards::scan::{library_field, scan};
use crate::input::boards::word::exact_grid;
use crate::input::fault::Flaw;
use crate::input::formats::lines::LineFormat;
use crate::input::formats::parallel::ParallelFormat;
use crate::input::outline::{Layout, Outline};
use crate::input::text::fields::{DELIMITERS, split};
use crate::input::text::names::{numbers, stem};
use crate::input::text::unicode::normalize;
use crate::input::text::words::words;
use crate::input::variants::written_on;

/// A format, and the offset and the line at which its records start.
pub type Learnt = (ParallelFormat, Outline, (usize, u64));

pub fn lines(opening: &Opening, options: &ReadOptions) -> Option<Learnt> {
    let text = normalize(&opening.sample()?.bytes);
    let (dialect, written) = (opening.dialect(options), written_on(&text));
    let account = scan(&text).filter(|account| account.puzzle.is_ok());
    let account = account.unwrap_or_else(|| Account::new(Err(Flaw::Missing)));
    let mut outline = Outline {
        has_solutions: account.label.is_some(),
        has_marks: account.puzzle.is_ok_and(|it| it.is_marks()) || library_field(&text).is_some(),
        expects_blanks: account.puzzle.is_ok_and(|puzzle| !puzzle.is_full()),
        ..Outline::default()
    };
    if dialect.is_foreign() || account.names_a_rule() || written.places.regions {
        let mut account = account.clone();
        dialect.apply(&written, &mut account);
        outline.variety = dialect.variety(written.places);
        if let Some(variant) = account.variant {
            outline.has_solutions = variant.solution.is_some();
            outline.expects_blanks = !variant.puzzle.givens().is_full();
        }
    }
    let (delimiter, words_before) = surroundings(&text, &account).unwrap_or_default();
    outline.layout = Layout::Lines(delimiter);
    if let Some(delimiter) = delimiter.filter(|_| options.all_fields) {
        let grids: Vec<_> =
            split(text.as_bytes(), delimiter).map(|it| exact_grid(it.bytes)).collect();
        let place = |grid| grids.iter().position(|it| *it == Some(grid)).map(|at| at..at + 1);
        outline.columns = numbers(grids.len());
        outline.puzzle_columns = account.puzzle.ok().and_then(|it| place(it.givens()));
        outline.solution_columns = account.solution().and_then(place);
    }
    let label_word =
        |label| words(&text).position(|word| exact_grid(word.as_bytes()) == Some(label));
    let title = opening
        .titles()
        .last()
        .filter(|title| !is_damaged_row(title, opening))
        .map(|title| normalize(&title.bytes));
    let numbered =
        title.filter(|title| opening.titles().count() <= 2 && stem(title) != title.trim());
    let format = ParallelFormat::Lines(LineFormat {
        dialect,
        delimiter,
        words_before,
        blank: blank(&text),
        is_paired: outline.has_solutions,
        label_word: account.solution().and_then(label_word),
        spares: account.spares.iter().flatten().count(),
        are_full: account.puzzle.as_ref().is_ok_and(AnyPuzzle::is_full),
        has_marks: outline.has_marks,
        title: numbered.map(|title| stem(&title)),
        fields: (0..outline.columns.len()).collect(),
    });
    Some((format, outline, first_record(opening)?))
}

/// What separates a line's puzzle from its neighbours, and how often it does before the puzzle.
fn surroundings(text: &str, account: &Account) -> Option<(Option<u8>, usize)> {
    let puzzle = account.puzzle.ok()?.givens();
    let word = words(text).find(|word| exact_grid(word.as_bytes()) == Some(puzzle))?;
    let (before, after) = text.split_once(word)?;
    let neighbours = [
        after.trim_start_matches('"').bytes().next(),
        before.trim_end_matches('"').bytes().next_back(),
    ];
    let delimiter =
        neighbours.into_iter().flatten().find(|byte| DELIMITERS.contains(byte) || *byte == b' ');
    Some((delimiter, before.bytes().filter(|&byte| Some(byte) == delimiter).count()))
}

/// How a line's puzzle writes its blanks, unless as `0`.
pub fn blank(text: &str) -> Option<u8> {
    let grids =
        words(text).filter(|word| word.len() == 81 && word.contains(|it| matches!(it, '1'..='9')));
    grids.flat_map(str::bytes).find(|byte| b"._-*xX".contains(byte))
}
