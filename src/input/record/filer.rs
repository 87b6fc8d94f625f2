//! What a format hands its records to.
//!
//! A record whose solution, regions or facts may follow it is filed at once and stays open. What
//! follows it has it filed again.

use super::{Draft, Field, Kept, Plain, Records, Repr};
use crate::input::board::{Content, Likeness, Written};
use crate::input::plan::{Layout, Plan, RuleNames, Slot};
use crate::input::{Flaw, ReadError, SAMPLED_RECORDS};

/// Some text, and its first line.
pub type Text<'a> = (&'a [u8], u64);

/// A record that names its own fields and columns, and what a file of its text would be.
pub type Sampled = (Vec<Field<'static>>, Vec<String>, Layout);

/// What the text so far means for the records after it.
#[derive(Clone, Debug, Default)]
pub struct Above {
    /// The last record, while the lines below it may add to it.
    pub open: Option<Draft>,
    /// Whether a title or a key has said that the next board is a solution.
    pub is_announced: bool,
    /// The rules that titles and comments have mentioned.
    pub mentioned: RuleNames,
}

pub struct Filer<'a> {
    pub plan: &'a Plan,
    pub records: &'a mut Records,
    /// The first records, while no field has a role yet and so none can be filed.
    pub sample: Option<Vec<Sampled>>,
}

impl<'a> Filer<'a> {
    pub fn new(plan: &'a Plan, records: &'a mut Records) -> Self {
        Self { plan, records, sample: None }
    }

    pub fn wants_more(&self) -> bool {
        self.sample.as_ref().is_none_or(|sample| sample.len() < SAMPLED_RECORDS)
    }

    pub fn mention(&mut self, text: impl AsRef<[u8]>) {
        self.records.above.mentioned |= RuleNames::among(text);
    }

    /// Adds a record. If it has blanks and `may_go_on`, later lines may add to it.
    pub fn file(&mut self, mut draft: Draft, may_go_on: bool) -> Option<Plain> {
        // Above a grid, its own list of rules is a comment like any other.
        if !draft.rules.has_list || self.plan.grids.is_none() {
            draft.rules.mentioned |= self.records.above.mentioned;
        }
        let plain = draft.file(self.plan, self.records);
        let is_open = may_go_on && draft.is_sound() && draft.puzzle.blanks > 0;
        self.records.above.open = is_open.then_some(draft);
        plain
    }

    /// Adds to the open record and to its text. It fails if there is none, or if that has gone out
    /// with an earlier chunk because its pipe paused.
    pub fn amend(&mut self, text: &[u8], change: impl FnOnce(&mut Draft)) -> bool {
        let Some(mut draft) = self.records.above.open.take() else { return false };
        change(&mut draft);
        if !self.records.is_empty() {
            self.records.pop_puzzle();
            draft.file(self.plan, self.records);
            self.carry_facts(&draft.facts, draft.line);
            self.records.texts.extend_last("", if self.plan.options.text { text } else { &[] });
        }
        self.records.above.open = Some(draft);
        !self.records.is_empty()
    }

    /// Makes `next` a part of the open record, or else returns it.
    pub fn join(&mut self, mut next: Draft, text: &[u8]) -> Option<Draft> {
        let is_announced = std::mem::take(&mut self.records.above.is_announced);
        let (plan, board, is_bare) = (self.plan, &next.puzzle, next.solutions.is_empty());
        let (last, is_expected) = (&self.records.above.open, plan.solutions_follow || is_announced);
        let takes_map = last.as_ref().is_some_and(|it| it.rules.regions.is_empty());
        if is_bare && last.as_ref().is_some_and(|it| is_solution_of(board, it, is_expected)) {
            self.amend(text, |last| last.add_solution("", next.puzzle));
            self.records.following_solutions += 1;
            return None;
        }
        let is_announced = is_announced && next.line > plan.start.1;
        let is_solution = is_announced || plan.solutions_follow && board.blanks == 0;
        if is_bare && is_solution && board.is_like_solution() && !plan.are_full {
            next.flaw = Some(Flaw::OnlySolution);
        }
        let Ok(Content::Regions(map)) = &board.content else { return Some(next) };
        let is_taken = takes_map && self.amend(text, |last| last.rules.add_regions(map));
        (!is_taken).then_some(next)
    }

    /// Gives the last record its text, and the `value` for each slot.
    #[inline]
    pub fn carry<'v>(&mut self, (text, line): Text, mut value: impl FnMut(&Slot) -> Kept<'v>) {
        let (Plan { options, carried, .. }, records) = (self.plan, &mut *self.records);
        if options.text || options.later_keys.is_some() {
            records.texts.push((Repr::Text, "", text));
        }
        for slot in carried {
            let kept = if slot.constant.is_some() { Kept::default() } else { value(slot) };
            let text = slot.constant.as_deref().or_else(|| str::from_utf8(&kept.text).ok());
            let as_bytes = (Repr::Bytes, "", &*kept.text);
            records.fields.push(text.map_or(as_bytes, |text| (kept.form, text, kept.stored)));
            if text.is_none() && !slot.keeps_bytes {
                records.error.get_or_insert(ReadError::not_utf8().at(line));
            }
        }
    }

    /// Gives the last record the fields of lines beside it, such as `Level: easy`.
    pub fn carry_facts(&mut self, facts: &[[String; 2]], line: u64) {
        let (Plan { carried, options, .. }, records) = (self.plan, &mut *self.records);
        for [key, value] in facts {
            match carried.iter().rfind(|slot| slot.name.eq_ignore_ascii_case(key)) {
                Some(slot) => records.fields.replace(records.width - slot.number, value),
                None => records.late_columns.extend(options.all_fields.then(|| (line, key.into()))),
            }
        }
    }

    /// Takes note of a record whose text is not all that there is to it, unlike that of the first.
    pub fn refuse_copy(&mut self, line: u64) {
        if self.plan.options.is_copied {
            let cause = "a copy of this record would lose the values around it; write CSV";
            self.fail(ReadError::unsupported(cause), line);
        }
    }

    /// Ends the reading at this line.
    pub fn fail(&mut self, error: ReadError, line: u64) {
        self.records.error.get_or_insert(error.at(line));
    }
}

/// A full grid that fits is a solution anywhere. Where one `is_expected`, so is a wrong one.
fn is_solution_of(board: &Written, last: &Draft, is_expected: bool) -> bool {
    let is_empty = last.puzzle.likeness == Likeness::Empty;
    let has_clues = !is_empty || is_expected || last.rules.first_stated().is_some();
    let fits = has_clues && board.keeps_givens_of(&last.puzzle);
    match board.likeness {
        _ if !last.solutions.is_empty() => false,
        Likeness::Full => fits || is_expected,
        Likeness::NearlyFull => is_expected && fits && board.blanks < last.puzzle.blanks,
        Likeness::Empty => is_expected && !is_empty,
        Likeness::Remnant => is_expected && board.cells > 0 && board.blanks <= 1,
        Likeness::Puzzle | Likeness::Regions => false,
    }
}
