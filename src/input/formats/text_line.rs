//! A line of text that is no row of a grid.

use crate::input::Flaw;
use crate::input::board::{Likeness, Written, boards_in, could_hold_board, is_mostly_cells};
use crate::input::plan::{Named, Plan, Role, RuleNames};
use crate::input::record::{Draft, Field, Filer};

/// More lines in a row that have only numbers are the rows of a smaller grid.
pub const MOST_NUMBERED_TITLES: usize = 2;
/// How many lines below a puzzle may still belong to it.
pub const REACH: u64 = 32;

/// A key and its value, such as `Level: easy`.
pub type Fact<'a> = (&'a str, &'a str);

pub enum TextLine<'a> {
    /// A board, sound or not.
    Board(Draft),
    Fact(Fact<'a>),
    /// Any other text, with the malformed record that it is unless it is a title.
    Text(Draft),
}

impl<'a> TextLine<'a> {
    /// Reads a normalized line that is no comment into a `blank` draft.
    pub fn read(blank: Draft, text: &'a str, plan: &Plan) -> Self {
        let draft = blank.with_fields(&[Field::new("", Role::Puzzle, text.as_bytes())], plan);
        let content = &draft.puzzle.content;
        let was_board = matches!(content, Ok(_) | Err(Flaw::Spreadsheet | Flaw::OtherSize { .. }));
        let are_cells = |text| is_mostly_cells(text, plan.spelling);
        match fact(text).filter(|(key, _)| Named::of(key) < Named::Puzzle) {
            Some(fact) if Role::of(fact.0) == Role::Constraints => Self::Fact(fact),
            _ if was_board || draft.puzzle.is_nearly_whole(plan.spelling) => Self::Board(draft),
            Some(fact) => Self::Fact(fact),
            None if are_cells(text) || text.split('|').take(1).any(are_cells) => Self::Board(draft),
            None => Self::Text(draft),
        }
    }
}

pub fn fact(text: &str) -> Option<Fact<'_>> {
    let (key, value) = text.split_once([':', '='])?;
    let key = key.trim_matches([' ', '\t', '"', '\'']).trim_start_matches([' ', '-', '#', '"']);
    let is_name = key.chars().all(|it| it.is_alphanumeric() || " _-+/()".contains(it));
    let is_key = is_name && key.len() <= 40 && key.starts_with(char::is_alphabetic);
    is_key.then(|| (key, value.trim().trim_end_matches([',', ';'])))
}

/// Gives a record a fact that stands beside it.
pub fn add_fact(draft: &mut Draft, (key, value): Fact, plan: &Plan) {
    let are_figures = value.contains(char::is_numeric) && !value.contains(char::is_alphabetic);
    let role = plan.role_of(key, value.as_bytes());
    if role == Role::Solution && (are_figures || plan.spelling.is_run(value)) {
        draft.add_solution_text(key, value.as_bytes(), plan.spelling);
    } else if role.is_of_rules() && !value.ends_with(['[', '{']) {
        draft.rules.add(role, key, value);
    } else {
        draft.rules.mentioned |= RuleNames::among(format!("{key}, {value}"));
    }
    let is_label = (role == Role::Kind || role >= Role::Remark) && !value.is_empty();
    draft.facts.extend((is_label && draft.facts.len() < 100).then(|| [key.into(), value.into()]));
}

/// Gives the open record what a comment below it says of its solution or its rules. A comment that
/// holds a puzzle is a malformed record.
pub fn read_comment(text: &str, line: u64, to: &mut Filer) -> Option<Draft> {
    let (plan, names) = (to.plan, RuleNames::among(text));
    match fact(text).filter(|(key, value)| Named::of(key).is_solution() && value.len() > 15) {
        Some(fact) => to.amend(&[], |last| add_fact(last, fact, plan)),
        None => !names.is_empty() && to.amend(&[], |last| last.rules.mentioned |= names),
    };
    puzzle_outside(text.as_bytes(), line, plan)
}

/// The malformed record for a comment, if it holds a puzzle. HoDoKu explains its format in
/// comments, with positions and quoted puzzles for examples.
pub fn puzzle_outside(text: &[u8], line: u64, plan: &Plan) -> Option<Draft> {
    let boards = could_hold_board(text, plan.spelling).then(|| boards_in(text, plan.spelling))?;
    let is_quoted = text[1..].trim_ascii_start().starts_with(b"\"");
    let is_example = is_quoted || memchr::memchr_iter(b':', text).count() > 3;
    let is_glued = |it: &Written| it.cells > plan.spelling.cells() && !text.ends_with(b" ");
    let is_open = |it: &&Written| it.likeness == Likeness::Puzzle && it.blanks < it.cells;
    let has_puzzle = boards.iter().filter(is_open).any(|it| it.digits().is_some() || is_glued(it));
    let is_lost = has_puzzle && !is_example || boards.iter().any(|it| it.whole().is_some());
    is_lost.then(|| Draft::of_flaw(line, Flaw::Outside("a comment"), text))
}
