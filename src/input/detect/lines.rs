//! Learning how a file of lines is written from one of them.

use super::head::HeadLine;
use super::opening::Opening;
use crate::input::formats::lines::LineFormat;
use crate::input::formats::parallel::ParallelFormat;
use crate::input::outline::Outline;
use crate::input::text::fields::{DELIMITERS, split};
use crate::input::text::names::{numbers, stem};
use crate::input::text::scan::{Finding, exact_grid, scan};
use crate::input::text::unicode::normalize;
use crate::input::text::words::words;
use crate::input::{Options, Solution};

/// A format, and the offset and the line at which its records start.
pub type Learnt = (ParallelFormat, Outline, (usize, u64));

pub fn lines(opening: &Opening, options: &Options) -> Option<Learnt> {
    let start = opening.start?;
    let sample = opening.sample()?;
    let text = normalize(&sample.bytes);
    let found = scan(&text);
    let holds = |test: fn(&Finding) -> bool| found.as_ref().is_some_and(test);
    let mut outline = Outline {
        has_solutions: holds(|it| it.puzzle.is_ok() && it.solution != Solution::Absent),
        has_marks: holds(|it| it.puzzle.is_ok_and(|puzzle| puzzle.is_marks())),
        warnings: holds(|it| it.puzzles > 1).then(|| several_puzzles(sample)).into_iter().collect(),
        ..Outline::default()
    };
    let (delimiter, words_before) = surroundings(&text).unwrap_or_default();
    if let Some(delimiter) = delimiter.filter(|_| options.all_fields) {
        let grids: Vec<_> =
            split(text.as_bytes(), delimiter).map(|it| exact_grid(it.bytes)).collect();
        let place = |grid| grids.iter().position(|it| *it == Some(grid)).map(|at| at..at + 1);
        outline.columns = numbers(grids.len());
        outline.puzzle_columns = found.as_ref().and_then(|it| place(it.puzzle.ok()?.givens()));
        if let Some(Finding { solution: Solution::Given(solution), .. }) = found {
            outline.solution_columns = place(solution);
        }
    }
    let title = opening.titles().last().map(|title| normalize(&title.bytes));
    let numbered =
        title.filter(|title| opening.titles().count() <= 2 && stem(title) != title.trim());
    let format = ParallelFormat::Lines(LineFormat {
        delimiter,
        words_before,
        blank: blank(&text),
        paired: outline.has_solutions,
        has_marks: outline.has_marks,
        title: numbered.map(|title| stem(&title)),
        wants_solutions: options.solutions,
        fields: outline.columns.len(),
    });
    Some((format, outline, start))
}

/// What separates a line's puzzle from its neighbours, and how often it does before the puzzle.
fn surroundings(text: &str) -> Option<(Option<u8>, usize)> {
    let (before, after) = text.split_once(words(text).find(|word| word.len() == 81)?)?;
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
    let grids = words(text).filter(|word| word.len() == 81);
    grids.flat_map(str::bytes).find(|byte| b"._-*xX".contains(byte))
}

pub fn several_puzzles(sample: &HeadLine) -> (u64, String) {
    let cause = "several puzzles on a line, of which only the first is read; \
                 --puzzle-column chooses another";
    (sample.start.1, cause.to_owned())
}
