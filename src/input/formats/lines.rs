//! One puzzle a line, with any text around it.

use super::fast::{Shortcut, Tail};
use super::grid::GridRow;
use crate::input::fault::Flaw;
use crate::input::text::boundary::{self, Span};
use crate::input::text::fields::split;
use crate::input::text::names::stem;
use crate::input::text::scan::{SHORTEST_GRID, scan};
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration};
use crate::input::{Fault, Records, Solution};

/// How the first record was written, which the others likely follow.
pub struct LineFormat {
    /// What stands between the puzzle and its neighbours.
    pub delimiter: Option<u8>,
    /// How many words come before the puzzle.
    pub words_before: usize,
    pub blank: Option<u8>,
    /// Whether solutions stand beside the puzzles, so that a lone full grid is not a puzzle.
    pub paired: bool,
    pub has_marks: bool,
    /// The [`stem`] of a numbered title, such as `Puzzle 1`, that may come before each puzzle.
    pub title: Option<String>,
    pub wants_solutions: bool,
    /// How many fields to carry.
    pub fields: usize,
}

impl LineFormat {
    pub(super) fn shortcut(&self) -> Option<Shortcut> {
        (!self.has_marks && self.fields == 0).then_some(Shortcut {
            delimiter: self.delimiter.unwrap_or(b' '),
            blank: self.blank.unwrap_or(b'.'),
            fields_before: self.words_before,
            bytes_before: SHORTEST_GRID,
            allows_full: !self.paired && self.words_before == 0,
            tail: if self.wants_solutions { Tail::Searched } else { Tail::Ignored },
        })
    }

    pub(super) fn parse(&self, record: &[u8], span: Span, line: u64, records: &mut Records) {
        // Quotes in free text can pair up by chance, and must not hide the puzzles between them.
        let has_puzzle = |text: &&[u8]| scan(&normalize(text)).is_some_and(|it| it.puzzle.is_ok());
        if span.lines > 1 && boundary::lines(record).filter(has_puzzle).count() > 1 {
            (line..)
                .zip(boundary::lines(record))
                .for_each(|(line, text)| self.add(text, line, records));
        } else {
            self.add(record, line, records);
        }
    }

    fn add(&self, whole: &[u8], line: u64, records: &mut Records) {
        let (record, before) = (boundary::without_ending(whole), records.len());
        self.parse_line(record, line, records);
        if let Some(delimiter) = self.delimiter.filter(|_| records.len() > before) {
            split(record, delimiter)
                .take(self.fields)
                .for_each(|it| records.push_field(&it.text()));
        }
        records.finish(whole);
    }

    fn parse_line(&self, record: &[u8], line: u64, records: &mut Records) {
        let text = normalize(record);
        if is_comment(&text) || is_decoration(&text) {
            return;
        }
        let cause = match scan(&text).map(|found| (found.puzzle, found.solution)) {
            Some((Ok(puzzle), Solution::Absent))
                if puzzle.is_full() && self.lacks_puzzle(&text) =>
            {
                Flaw::OnlySolution
            }
            Some((Ok(puzzle), solution)) => {
                let solution = if self.wants_solutions { solution } else { Solution::Absent };
                return records.push(line, Ok(puzzle), solution, record);
            }
            _ if GridRow::read(&text, false).is_some_and(|row| row.is_sound()) => {
                Flaw::RowAmongLines
            }
            Some((Err(Fault(cause)), _)) => cause,
            None if self.title.as_ref().is_some_and(|title| *title == stem(&text)) => return,
            None => Flaw::Text,
        };
        records.push_fault(line, cause, record);
    }

    /// Whether the only grid on a line, being full, is a solution.
    fn lacks_puzzle(&self, text: &str) -> bool {
        self.paired || self.words_before == 0 && text.starts_with([',', ';'])
    }
}
