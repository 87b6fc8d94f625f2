//! Choosing the record to learn from, among the first sound ones.

use std::cmp::Reverse;

use super::head::HeadLine;
use crate::input::boards::account::Account;
use crate::input::boards::sighting::SHORTEST_BOARD;
use crate::input::text::fields::DELIMITERS;
use crate::input::text::names::Role;
use crate::input::text::words::{is_digits, words};

/// How many records may lack a solution before it is believed that all do.
const MOST_UNLABELLED: usize = 32;

/// The most telling record so far: the one with the fewest spare boards, and then with a solution.
pub struct BestRecord {
    pub line: HeadLine,
    spares: usize,
    has_label: bool,
    /// Whether the first record has a place for a solution, and none in it.
    may_lack_label: bool,
    /// Whether the first puzzle has a key, as in `puzzle: ...`, so that another key may follow.
    pub is_keyed: bool,
    pub seen: usize,
}

impl BestRecord {
    /// `has_header` says that the title above names a solution.
    pub fn new(line: HeadLine, text: &str, account: &Account, has_header: bool) -> Self {
        let (spares, has_label) = (account.spares.len(), account.has_telling_label());
        let puzzle = words(text).find(|word| word.len() >= 81);
        let (before, after) = puzzle.and_then(|word| text.split_once(word)).unwrap_or_default();
        let may_lack_label = has_header || account.label.is_some() || has_stump(before, after);
        let key = before.trim_end_matches([' ', '"', '\'']).strip_suffix([':', '=']);
        let is_keyed =
            key.and_then(|key| words(key).last()).is_some_and(|key| Role::of(key) > Role::Unknown);
        Self { line, spares, has_label, may_lack_label, is_keyed, seen: 1 }
    }

    pub fn compare(&mut self, later: Self) {
        self.seen += 1;
        if (Reverse(later.spares), later.has_label) > (Reverse(self.spares), self.has_label) {
            (self.line, self.spares, self.has_label) = (later.line, later.spares, later.has_label);
        }
    }

    /// Whether later records could change what is learnt.
    pub fn is_in_doubt(&self, wants_label: bool) -> bool {
        let seeks_label = wants_label && self.may_lack_label && !self.has_label;
        // A spare board on two lines is a column, and not the sign of a lost newline.
        self.seen == 1 && (self.spares > 0 || self.is_keyed)
            || seeks_label && self.seen < MOST_UNLABELLED
    }
}

/// Whether an empty field or a number stands beside a puzzle, where its solution might.
fn has_stump(before: &str, after: &str) -> bool {
    let is_delimiter = |symbol| u8::try_from(symbol).is_ok_and(|byte| DELIMITERS.contains(&byte));
    let is_empty = |field: &str| words(field).next().is_none();
    // Before the puzzle, a single digit or a number with a zero is an id.
    let is_start = |word: &str| {
        (2..SHORTEST_BOARD).contains(&word.len()) && is_digits(word) && !word.contains('0')
    };
    before.starts_with(is_delimiter)
        || words(before).any(is_start)
        || after.split(is_delimiter).skip(1).any(is_empty)
        || words(after).any(is_digits)
}
