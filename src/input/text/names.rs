//! What the name of a column or a JSON key says about its content.

/// The roles, with those that may hold a puzzle in rising order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Solution,
    /// A solution, if the content agrees.
    MaybeSolution,
    /// A grid that is neither the puzzle nor its solution, such as a prediction.
    Derived,
    Unknown,
    /// A puzzle, if the content agrees.
    MaybePuzzle,
    Puzzle,
    Marks,
}

impl Role {
    pub fn of(name: &str) -> Self {
        let name = Folded::new(name.as_bytes());
        let name = name.as_str();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        match name {
            "candidates" | "pencilmarks" | "sukaku" => Self::Marks,
            "puzzle" | "puzzles" | "quiz" | "quizzes" | "question" | "questions" | "problem"
            | "problems" => Self::Puzzle,
            "solution" | "solutions" | "answer" | "answers" => Self::Solution,
            "givens" | "clues" | "grid" | "board" | "cells" | "input" | "inputs" | "data"
            | "mission" | "task" | "sudoku" | "start" => Self::MaybePuzzle,
            "sol" | "target" | "targets" | "label" | "labels" | "output" | "ideal" => {
                Self::MaybeSolution
            }
            "notes" => Self::Derived,
            _ if name.len() < 4 => Self::Unknown,
            _ if has(&["pred", "canonical", "played"]) => Self::Derived,
            _ if has(&["unsolved", "initial"]) => Self::MaybePuzzle,
            _ if has(&["solution", "solved", "answer"]) => Self::MaybeSolution,
            _ if has(&["puzzle", "quiz", "question"]) => Self::MaybePuzzle,
            _ => Self::Unknown,
        }
    }

    pub fn is_solution(self) -> bool {
        self <= Self::MaybeSolution
    }
}

/// The first letters and digits of a name, in lower case.
pub struct Folded([u8; 32], usize);

impl Folded {
    pub fn new<'a>(name: impl IntoIterator<Item = &'a u8>) -> Self {
        let mut folded = Self([0; 32], 0);
        for byte in name.into_iter().filter(|byte| byte.is_ascii_alphanumeric()).take(32) {
            folded.0[folded.1] = byte.to_ascii_lowercase();
            folded.1 += 1;
        }
        folded
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0[..self.1]).unwrap_or_default()
    }
}

/// Whether a title, or a line of a listing, says that a solution follows.
pub fn announces_solution(text: &str) -> bool {
    let words = text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| word.len() > 2);
    words.map(Role::of).any(Role::is_solution)
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || (significant(a).next().is_some() && significant(a).eq(significant(b)))
}

/// The column that `wanted` names, exactly, loosely, or by its number from 1.
pub fn position(names: &[String], wanted: &str) -> Option<usize> {
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| same_name(name, wanted)))
        .or_else(by_number)
}

/// Whether the value under a solution's name is a count or a flag instead, as in `solutions,1`.
pub fn is_tally(value: &str) -> bool {
    let is_count = value.len() < 12 && value.parse::<u64>().is_ok();
    is_count || value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false")
}

/// A title or a column's name without its numbers.
pub fn stem(text: &str) -> String {
    text.trim().replace(|symbol: char| symbol.is_ascii_digit(), "")
}

/// Names for the columns of a table without a header.
pub fn numbers(columns: usize) -> Vec<String> {
    (1..=columns).map(|number| number.to_string()).collect()
}

fn significant(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase)
}
