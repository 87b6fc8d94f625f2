//! The few words of a book, in each language.

use super::card::Class;
use crate::logic::Language;

pub struct Captions {
    pub title: &'static str,
    pub puzzles: &'static str,
    pub answers: &'static str,
    pub puzzle: &'static str,
    pub answer: &'static str,
    /// What stands before and after the number of a puzzle.
    numbered: [&'static str; 2],
    levels: [&'static str; 5],
}

const ENGLISH: Captions = Captions {
    title: "Sudoku",
    puzzles: "Puzzles",
    answers: "Answers",
    puzzle: "Puzzle",
    answer: "Answer",
    numbered: ["Puzzle ", ""],
    levels: ["Easy", "Medium", "Hard", "Expert", "Extreme"],
};

const CHINESE: Captions = Captions {
    title: "数独",
    puzzles: "题目",
    answers: "答案",
    puzzle: "题目",
    answer: "答案",
    numbered: ["第 ", " 题"],
    levels: ["简单", "中等", "困难", "专家", "极难"],
};

impl Captions {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        }
    }

    pub fn number(&self, number: usize) -> String {
        format!("{}{number}{}", self.numbered[0], self.numbered[1])
    }

    pub fn class(&self, Class { kind, level }: Class) -> String {
        let level = self.levels[level as usize];
        kind.map_or(level.to_owned(), |(_, name)| format!("{level} {name}"))
    }

    /// All the words that the pages of a book may have.
    pub fn on_pages(&self) -> String {
        [&self.numbered[..], &self.levels, &[self.answers]].concat().concat()
    }
}
