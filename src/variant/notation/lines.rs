//! Telling one constraint string on several lines from a list of puzzles.

use foldhash::HashMap;

use super::find::starts_string;
use crate::variant::puzzle::Variant;
use crate::variant::solver::{Halt, VariantSolver};

/// No string with as many arguments as it may have is longer.
const LONGEST_STRING: usize = 128 << 10;
/// A longer text before a string is more than its title.
const LONGEST_TITLE: usize = 1024;
/// A shorter line is no board, and may be what is left of an argument.
const SHORTEST_BOARD: usize = 16;

pub fn without_comments(text: &str) -> String {
    if text.contains('#') { lines(text).collect() } else { text.into() }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).flat_map(|line| line.split('#').next());
    lines.map(str::trim).filter(|line| !line.is_empty())
}

/// Whether a file is one constraint string on several lines, after any title. Unless it `is_whole`,
/// a single line counts if it seems to be only the start of a puzzle.
pub fn is_one_string(text: &[u8], is_whole: bool) -> bool {
    if text.len() > LONGEST_STRING || !text.contains(&b'~') && !text.starts_with(b".") {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let all = Vec::from_iter(lines(text.trim_start_matches('\u{feff}')));
    let start = all.iter().position(|line| starts_string(line, false)).unwrap_or(all.len());
    let (titles, all) = all.split_at(start);
    let is_part = |line: &&str| {
        let is_string = line.contains('~') || starts_string(line, false);
        (is_string || line.len() < SHORTEST_BOARD) && !line.contains([',', ';', ':', '|', '\t'])
    };
    let is_possible = titles.concat().len() <= LONGEST_TITLE && all.iter().all(is_part);
    // Read apart, such rules and the board above them would each get a verdict of their own.
    let figures = titles.concat().matches(|it: char| it.is_ascii_digit() || it == '.').count();
    let is_under_board = |line| figures >= SHORTEST_BOARD && subjects(line).next().is_none();
    let is_wrapped = || all.iter().any(|line| !line.starts_with('.'));
    let is_itemized = || all.iter().all(|line| !line.trim_matches('.').contains('.'));
    match all {
        _ if all.is_empty() || !is_possible || say_something_twice(all) => false,
        [line] => (!is_whole || is_under_board(line)) && is_incomplete(line),
        _ => is_wrapped() || is_itemized() || are_incomplete(all),
    }
}

/// Whether two lines state a shape, or give a digit to the same cell.
fn say_something_twice(lines: &[&str]) -> bool {
    let mut first_lines = HashMap::default();
    lines.iter().enumerate().any(|(number, line)| {
        subjects(line).any(|subject| *first_lines.entry(subject).or_insert(number) != number)
    })
}

/// The shape if a line states one, and each cell that it gives a digit.
fn subjects(line: &str) -> impl Iterator<Item = String> {
    let subjects = line.split(['.', '~']).filter_map(|word| match word.split_once('_') {
        Some((cell, digit)) => (cell.len() == 4 && digit.parse::<u8>().is_ok()).then_some(cell),
        None => (word == "Shape").then_some(word),
    });
    subjects.map(str::to_ascii_uppercase)
}

/// Whether no line is a puzzle by itself. One that cannot be read shows nothing either way.
fn are_incomplete(lines: &[&str]) -> bool {
    let mut sound = lines.iter().filter(|line| Variant::from_constraints(line).is_ok()).peekable();
    sound.peek().is_some() && sound.all(|line| is_incomplete(line))
}

/// Whether a short search finds two solutions.
fn is_incomplete(line: &str) -> bool {
    let soon = Halt::new(None, &|| true);
    let count = |puzzle| VariantSolver::new().count_until(&puzzle, 2, soon);
    Variant::from_constraints(line).is_ok_and(|puzzle| count(puzzle) == Ok(2))
}
