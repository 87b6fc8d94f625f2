//! One puzzle a line, with any text around it.

use super::fast::Shortcut;
use crate::input::Records;
use crate::input::boards::account::Account;
use crate::input::boards::row::{GridRow, numbers};
use crate::input::boards::rules::Rule;
use crate::input::boards::scan::{aside, scan};
use crate::input::boards::sighting::SHORTEST_BOARD;
use crate::input::fault::Flaw;
use crate::input::text::boundary::{self, Span};
use crate::input::text::fields::split;
use crate::input::text::names::{announces_solution, stem};
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration, is_digits, words};
use crate::input::variants::{Dialect, written_on};

/// How the first records were written, which the others likely follow.
pub struct LineFormat {
    pub dialect: Dialect,
    /// What stands between the puzzle and its neighbours.
    pub delimiter: Option<u8>,
    /// How many words come before the puzzle.
    pub words_before: usize,
    pub blank: Option<u8>,
    /// Whether solutions stand beside the puzzles, so that a lone full grid is not a puzzle.
    pub is_paired: bool,
    /// Which word the solution is.
    pub label_word: Option<usize>,
    /// How many more boards stand on every line.
    pub spares: usize,
    /// Whether the puzzles are full grids.
    pub are_full: bool,
    pub has_marks: bool,
    /// The [`stem`] of a numbered title, such as `Puzzle 1`, that may come before each puzzle.
    pub title: Option<String>,
    /// The fields to carry, which are all or none.
    pub fields: Vec<usize>,
}

impl LineFormat {
    pub(super) fn shortcut(&self, wants_label: bool) -> Option<Shortcut> {
        (!self.has_marks
            && !self.dialect.is_foreign()
            && (self.fields.is_empty() || self.delimiter != Some(b' ')))
        .then_some(Shortcut {
            delimiter: self.delimiter.unwrap_or(b' '),
            blank: self.blank.unwrap_or(b'.'),
            fields_before: self.words_before,
            bytes_before: SHORTEST_BOARD,
            allows_full: self.are_full && !self.is_paired && self.words_before == 0,
            has_label: self.is_paired,
            wants_label,
            bytes_after: if wants_label && !self.is_paired { SHORTEST_BOARD } else { usize::MAX },
            named_after: None,
            has_tags: true,
        })
    }

    pub(super) fn parse(&self, record: &[u8], span: Span, line: u64, records: &mut Records) {
        // Quotes in free text can pair up by chance, and must not hide the puzzles between them.
        let has_puzzle = |text: &&[u8]| scan(&normalize(text)).is_some_and(|it| it.puzzle.is_ok());
        if span.lines > 1 && boundary::lines(record).filter(has_puzzle).count() > 1 {
            (line..)
                .zip(boundary::lines(record))
                .for_each(|(line, it)| self.add(it, line, records));
        } else {
            self.add(record, line, records);
        }
    }

    fn add(&self, whole: &[u8], line: u64, records: &mut Records) {
        let record = boundary::without_ending(whole);
        let text = normalize(record);
        let Some(account) = self.account_for(&text) else {
            return aside(&text).into_iter().for_each(|cause| records.warn(line, cause));
        };
        account.file(line, record, records);
        if let Some(delimiter) = self.delimiter.filter(|_| !self.fields.is_empty()) {
            let mut fields = split(record, delimiter);
            fields.by_ref().take(self.fields.len()).for_each(|it| records.push_field(&it.text()));
            if fields.any(|it| !it.bytes.is_empty()) {
                records.warn_of_width(line);
            }
        }
        records.finish(whole);
    }

    /// `None` if the line is no record.
    fn account_for(&self, text: &str) -> Option<Account> {
        // The judges of programming contests close their input with `end`.
        if is_comment(text) || is_decoration(text) || text.trim().eq_ignore_ascii_case("end") {
            return None;
        }
        if self.dialect.is_foreign() {
            let is_title = self.title.as_ref().is_some_and(|title| *title == stem(text));
            let mut account = Account::new(Err(Flaw::Missing));
            account.add_rule(Rule::in_text(text.as_bytes()));
            self.dialect.apply(&written_on(text), &mut account);
            return (!is_title || account.puzzle.is_ok()).then_some(account);
        }
        let flaw = match scan(text) {
            Some(account) if account.puzzle.is_ok() => {
                let mut account = self.compare(account, text);
                if account.names_a_rule() {
                    self.dialect.apply(&written_on(text), &mut account);
                }
                return Some(account);
            }
            _ if GridRow::read(text, false).is_some_and(|row| row.is_sound()) => {
                Flaw::RowAmongLines
            }
            Some(account) => return Some(account),
            None if self.title.as_ref().is_some_and(|title| *title == stem(text)) => return None,
            None => numbers(text).map_or(Flaw::Text, |cells| Flaw::length(cells.len())),
        };
        Some(Account::new(Err(flaw)))
    }

    /// Settles what a sound line leaves open, by how the first ones were written.
    fn compare(&self, mut account: Account, text: &str) -> Account {
        let is_full = account.puzzle.is_ok_and(|puzzle| puzzle.is_full());
        match account.label {
            Some(_) => {}
            None if !is_full => {
                let stump = self.label_word.and_then(|index| words(text).nth(index));
                let stump = stump.filter(|word| word.len() < SHORTEST_BOARD && is_digits(word));
                let has_spare = self.is_paired && account.spares.first().is_some_and(Result::is_ok);
                account.label = match has_spare {
                    true => Some(account.spares.remove(0)),
                    false => stump.map(|word| Err(Flaw::length(word.len()))),
                };
            }
            None if self.is_paired || self.words_before == 0 && text.starts_with([',', ';']) => {
                account.puzzle = Err(Flaw::OnlySolution);
            }
            None if !self.are_full && words(text).next().is_some_and(announces_solution) => {
                account.puzzle = Err(Flaw::SolutionBelow);
            }
            None => {}
        }
        if account.spares.len() <= self.spares {
            account.excuse_spares();
        }
        account
    }
}
