//! Records whose solution, regions or facts may follow them.

use std::mem;

use super::carried::Carried;
use super::draft::Draft;
use super::records::Records;
use crate::input::board::{Content, Likeness, Written};
use crate::input::fault::Flaw;
use crate::input::plan::Plan;

/// A record with all that it carries, which is yet to be filed.
pub struct Pending {
    pub draft: Draft,
    pub carried: Carried,
    /// As it stood, if that is wanted.
    pub text: Vec<u8>,
}

impl Pending {
    pub fn new(draft: Draft, text: &[u8], plan: &Plan) -> Self {
        let text = if plan.options.text { text.into() } else { Vec::new() };
        Self { draft, carried: Carried::default(), text }
    }
}

#[derive(Default)]
pub struct Sequence {
    last: Option<Pending>,
    /// Whether a title or a key says that the next board is a solution.
    pub is_announced: bool,
    /// The records before this line are filed already, because their pipe paused after them.
    pub first_new_line: u64,
}

impl Sequence {
    /// The last puzzle, while more may be added to it.
    pub fn last(&mut self) -> Option<&mut Pending> {
        self.last.as_mut().filter(|last| last.draft.line >= self.first_new_line)
    }

    pub fn last_line(&self) -> Option<u64> {
        self.last.as_ref().map(|last| last.draft.line)
    }

    /// Makes `next` a part of the puzzle above it. If it is none, that is filed, and `next` returned.
    pub fn join(
        &mut self,
        mut next: Pending,
        plan: &Plan,
        records: &mut Records,
    ) -> Option<Pending> {
        let (is_announced, board) = (mem::take(&mut self.is_announced), &next.draft.puzzle);
        let is_bare = !next.draft.has_solution();
        match (&mut self.last, &board.content) {
            (Some(last), Ok(Content::Regions(map)))
                if !last.draft.rules.has_regions() && last.draft.line >= self.first_new_line =>
            {
                last.draft.rules.add_regions(map);
                last.text.append(&mut next.text);
                return None;
            }
            (Some(last), _)
                if is_bare && is_solution_of(board, &last.draft, is_announced, plan) =>
            {
                last.draft.add_solution("", next.draft.puzzle);
                records.following_solutions += 1;
                last.text.append(&mut next.text);
                return None;
            }
            _ if is_bare
                && (is_announced && next.draft.line > plan.start.1
                    || plan.solutions_follow && board.blanks == 0)
                && board.is_like_solution()
                && !plan.are_full =>
            {
                next.draft.refuse(Flaw::OnlySolution);
            }
            _ => {}
        }
        self.flush(plan, records);
        Some(next)
    }

    /// Starts with a record that [`Sequence::join`] returned. Only a puzzle with blanks waits.
    pub fn start(&mut self, record: Pending, plan: &Plan, records: &mut Records) {
        let waits = record.draft.puzzle.content.is_ok() && record.draft.puzzle.blanks > 0;
        self.last = Some(record);
        if !waits {
            self.flush(plan, records);
        }
    }

    pub fn add(&mut self, next: Pending, plan: &Plan, records: &mut Records) {
        if let Some(record) = self.join(next, plan, records) {
            self.start(record, plan, records);
        }
    }

    /// Files the last puzzle, but remembers it, so that its solution is not taken for a puzzle.
    pub fn pause(&mut self, plan: &Plan, records: &mut Records) {
        if let Some(Pending { draft, carried, text }) = self.last() {
            draft.file(plan, records);
            let place = records.len() - 1;
            records.carried.append(place, carried);
            records.finish(text);
            self.first_new_line = draft.line + 1;
        }
    }

    pub fn flush(&mut self, plan: &Plan, records: &mut Records) {
        let first_new_line = self.first_new_line;
        self.pause(plan, records);
        (self.last, self.first_new_line) = (None, first_new_line);
    }
}

/// A full grid that fits is a solution anywhere. Where solutions follow, so is a wrong one.
fn is_solution_of(board: &Written, last: &Draft, is_announced: bool, plan: &Plan) -> bool {
    let is_empty = last.puzzle.likeness == Likeness::Empty;
    let has_clues = !is_empty || is_announced || last.rules.first_stated().is_some();
    let fits = has_clues && board.keeps_givens_of(&last.puzzle);
    let is_expected = plan.solutions_follow || is_announced;
    !last.has_solution()
        && match board.likeness {
            Likeness::Full => fits || is_expected,
            Likeness::NearlyFull => is_expected && fits && board.blanks < last.puzzle.blanks,
            Likeness::Empty => is_expected && !is_empty,
            Likeness::Remnant => is_expected && board.cells > 0 && board.blanks <= 1,
            Likeness::Puzzle | Likeness::Regions => false,
        }
}
