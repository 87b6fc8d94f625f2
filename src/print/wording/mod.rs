//! The words of a book, with a file for each language.

mod chinese;
mod english;

use super::topic::{Statement, Topic};
use crate::logic::{Language, Level};

/// `{}` stands for a number or a list.
pub struct Wording {
    pub title: &'static str,
    pub puzzles: &'static str,
    pub answers: &'static str,
    pub rules: &'static str,
    pub puzzle: &'static str,
    pub answer: &'static str,
    pub colon: &'static str,
    numbered: &'static str,
    /// For one puzzle, and for any other number.
    counted: [&'static str; 2],
    levels: [&'static str; 5],
    numbered_level: &'static str,
    /// The kind of a puzzle that has too many rules to name.
    variant: &'static str,
    undrawn: &'static str,
    /// The name of a rule, and its sentence.
    rule: fn(&Topic) -> (&'static str, String),
}

/// The most rules that the name of a kind lists.
const MOST_NAMED: usize = 3;

impl Wording {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &english::WORDING,
            Language::Chinese => &chinese::WORDING,
        }
    }

    pub fn number(&self, number: usize) -> String {
        self.numbered.replace("{}", &number.to_string())
    }

    pub fn count(&self, puzzles: usize) -> String {
        self.counted[usize::from(puzzles != 1)].replace("{}", &puzzles.to_string())
    }

    pub fn level(&self, level: Level) -> &'static str {
        self.levels[level as usize]
    }

    /// A user's name for a level, as a caption has it.
    pub fn own_level(&self, name: &str) -> String {
        match name.to_lowercase().parse() {
            Ok(level) => self.level(level).into(),
            Err(_) if name.parse::<f64>().is_ok() => self.numbered_level.replace("{}", name),
            Err(_) => capitalised(name),
        }
    }

    /// Such as `9x9 diagonal killer`.
    pub fn kind(&self, size: usize, statements: &[Statement]) -> String {
        let mut topics =
            Vec::from_iter(statements.iter().map(|it| &it.topic).filter(|it| it.is_of_kind()));
        topics.sort_by_key(|topic| !matches!(topic, Topic::Named(_)));
        let mut names = Vec::new();
        for (name, _) in topics.into_iter().map(self.rule) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let names = if names.len() > MOST_NAMED { vec![self.variant] } else { names };
        names.iter().fold(format!("{size}x{size}"), |kind, name| kind + " " + name)
    }

    /// The name of a rule, and all that is said of it.
    pub fn statement(&self, statement: &Statement) -> (String, String) {
        let (name, mut sentence) = (self.rule)(&statement.topic);
        if !statement.undrawn.is_empty() {
            sentence += &self.undrawn.replace("{}", &statement.undrawn.join("; "));
        }
        (capitalised(name), sentence)
    }

    /// The words that the pages of any book may have.
    pub fn on_pages(&self) -> String {
        [&self.levels[..], &[self.numbered, self.answers]].concat().concat().replace("{}", "")
    }
}

fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}
