//! Records whose solution, regions or facts may follow them.
//!
//! Such a record is filed at once and stays open. What follows it has it filed again.

use super::{Draft, Plain, Records};
use crate::input::board::{Content, Likeness, Written};
use crate::input::fault::Flaw;
use crate::input::plan::Plan;

impl Records {
    /// Adds a record that later lines may add to, if it has blanks.
    pub(in crate::input) fn push_open(&mut self, draft: Draft, plan: &Plan) -> Option<Plain> {
        let plain = draft.file(plan, self);
        self.open = (draft.is_sound() && draft.puzzle.blanks > 0).then_some(draft);
        plain
    }

    /// Adds to the open record and to its text. It fails if there is none, or if that has gone out
    /// with an earlier chunk because its pipe paused.
    pub(in crate::input) fn amend(&mut self, text: &[u8], plan: &Plan, change: Change) -> bool {
        let Some(mut draft) = self.open.take() else { return false };
        change(&mut draft);
        if !self.is_empty() {
            self.pop_puzzle();
            draft.file(plan, self);
            self.texts.extend_last("", text);
        }
        self.open = Some(draft);
        !self.is_empty()
    }
}

type Change<'a> = &'a dyn Fn(&mut Draft);

impl Draft {
    /// Makes it a part of the open record, or else returns it. A title or a key may have
    /// `announced` that it is a solution.
    pub fn join(
        mut self,
        text: &[u8],
        announced: bool,
        plan: &Plan,
        to: &mut Records,
    ) -> Option<Self> {
        let (board, is_bare) = (&self.puzzle, !self.has_solution());
        let is_expected = plan.solutions_follow || announced;
        if let Ok(Content::Regions(map)) = &board.content
            && to.open.as_ref().is_some_and(|last| !last.rules.has_regions())
            && to.amend(text, plan, &|last| last.rules.add_regions(map))
        {
            return None;
        }
        if is_bare && to.open.as_ref().is_some_and(|it| it.is_solved_by(board, is_expected)) {
            to.amend(text, plan, &|last| last.add_solution("", board.clone()));
            to.following_solutions += 1;
            return None;
        }
        let is_announced = announced && self.line > plan.start.1;
        let is_solution = is_announced || plan.solutions_follow && board.blanks == 0;
        if is_bare && is_solution && board.is_like_solution() && !plan.are_full {
            self.flaw = Some(Flaw::OnlySolution);
        }
        Some(self)
    }

    /// A full grid that fits is a solution anywhere. Where one `is_expected`, so is a wrong one.
    fn is_solved_by(&self, board: &Written, is_expected: bool) -> bool {
        let is_empty = self.puzzle.likeness == Likeness::Empty;
        let has_clues = !is_empty || is_expected || self.rules.first_stated().is_some();
        let fits = has_clues && board.keeps_givens_of(&self.puzzle);
        match board.likeness {
            _ if self.has_solution() => false,
            Likeness::Full => fits || is_expected,
            Likeness::NearlyFull => is_expected && fits && board.blanks < self.puzzle.blanks,
            Likeness::Empty => is_expected && !is_empty,
            Likeness::Remnant => is_expected && board.cells > 0 && board.blanks <= 1,
            Likeness::Puzzle | Likeness::Regions => false,
        }
    }
}
