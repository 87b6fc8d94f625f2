//! A line of text that is no row of a grid.

use crate::input::board::{Likeness, boards_in, could_hold_board, is_mostly_cells};
use crate::input::fault::Flaw;
use crate::input::plan::{Claim, Plan, Role, RuleNames};
use crate::input::record::{Draft, Field};

/// More lines in a row that have only numbers are the rows of a smaller grid.
pub const MOST_NUMBERED_TITLES: usize = 2;

pub enum TextLine<'a> {
    /// A board, sound or not.
    Board(Draft),
    /// A key and its value, such as `Level: easy`.
    Fact(&'a str, &'a str),
    /// With the malformed record that it is, unless it is a title.
    Text(Draft),
}

impl<'a> TextLine<'a> {
    /// Reads a normalized line that is no comment.
    pub fn read(text: &'a str, line: u64, plan: &Plan) -> Self {
        let draft = Draft::read(line, &[Field::new("", Role::Puzzle, text.as_bytes())], plan);
        let is_board = draft.puzzle.is_nearly_whole(plan.spelling)
            || matches!(
                draft.puzzle.content,
                Ok(_) | Err(Flaw::Spreadsheet | Flaw::OtherSize { .. })
            );
        match fact(text).filter(|(key, _)| !is_board && Claim::of(key) < Claim::Puzzle) {
            Some((key, value)) => Self::Fact(key, value),
            None if is_board || is_mostly_cells(text, plan.spelling) => Self::Board(draft),
            None => Self::Text(draft),
        }
    }
}

/// The key and the value on a line that has them.
pub fn fact(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once([':', '='])?;
    let key =
        key.trim_start_matches([' ', '\t', '-', '#', '"', '\'']).trim_end_matches([' ', '"', '\'']);
    let is_key =
        key.len() <= 40 && key.chars().all(|it| it.is_alphanumeric() || " _-+/()".contains(it));
    (is_key && key.starts_with(char::is_alphabetic))
        .then(|| (key, value.trim().trim_end_matches([',', ';'])))
}

/// Gives a record a fact that stands beside it.
pub fn add_fact(draft: &mut Draft, (key, value): (&str, &str), plan: &Plan) {
    match plan.role_of(key, value.as_bytes()) {
        Role::Solution
            if plan.spelling.is_run(value)
                || !value.contains(char::is_alphabetic) && value.contains(char::is_numeric) =>
        {
            draft.add_solution_text(key, value.as_bytes(), plan.spelling)
        }
        role if role.is_of_rules() && !value.ends_with(['[', '{']) => {
            draft.rules.add(role, key, value)
        }
        _ => {
            draft.rules.mentioned |=
                RuleNames::among(key.as_bytes()) | RuleNames::among(value.as_bytes())
        }
    }
}

/// Gives a record what a comment below it says of its solution or its rules.
pub fn add_comment(draft: &mut Draft, text: &str, plan: &Plan) {
    match fact(text).filter(|(key, value)| Claim::of(key).is_solution() && value.len() > 15) {
        Some(fact) => add_fact(draft, fact, plan),
        None => draft.rules.mentioned |= RuleNames::among(text.as_bytes()),
    }
}

/// The malformed record for text that is not to be read, such as a `comment`, if it holds a puzzle.
/// HoDoKu explains its format in comments, with positions and quoted puzzles for examples.
pub fn puzzle_outside(text: &[u8], line: u64, place: &'static str, plan: &Plan) -> Option<Draft> {
    let boards = could_hold_board(text, plan.spelling).then(|| boards_in(text, plan.spelling))?;
    let is_example = text.iter().filter(|&&byte| byte == b':').count() > 3
        || text[1..].trim_ascii_start().starts_with(b"\"");
    let is_glued = |cells: usize| cells > plan.spelling.cells() && !text.ends_with(b" ");
    let has_puzzle = boards.iter().any(|it| {
        it.likeness == Likeness::Puzzle
            && it.blanks < it.cells
            && (it.digits().is_some() || is_glued(it.cells))
    });
    (has_puzzle && !is_example).then(|| Draft::of_flaw(line, Flaw::Outside(place), text))
}
