//! Sorting out every field of a record. Each board in it is its puzzle, its solution or its
//! regions, or else the record fails.

use std::borrow::Cow;

use super::{own_rules::OwnRules, suffix::take_suffix};
use crate::input::board::{Content, Likeness, Spelling, Written, boards_in, boards_under_any_name};
use crate::input::plan::{Named, Plan, Role};
use crate::input::{Flaw, board::words, text::normalize};
use crate::variant::{Board, Word, notation::split_notations};

/// What stands in a field of these roles is never taken for a puzzle that was passed over.
const EXPLAINED: [Role; 2] = [Role::Solution, Role::Unread];

#[derive(Clone)]
pub struct Field<'a> {
    pub name: Cow<'a, str>,
    pub role: Role,
    pub text: Cow<'a, [u8]>,
}

impl<'a> Field<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, role: Role, text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name: name.into(), role, text: text.into() }
    }
}

/// A record as it was written. The lines after it may yet add to it.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub line: u64,
    pub puzzle: Written,
    /// Its solutions, each with the name of its field. All but the first are only checked.
    pub solutions: Vec<(String, Written)>,
    pub rules: OwnRules,
    /// The keys and the values of the lines beside it that say nothing else.
    pub facts: Vec<[String; 2]>,
    /// What makes the record malformed, whatever its puzzle is.
    pub flaw: Option<Flaw>,
}

impl Draft {
    /// A draft with only what holds for the whole input.
    pub fn blank(line: u64, plan: &Plan) -> Self {
        let mut draft = Self { line, ..Self::default() };
        draft.rules.mentioned = plan.mentioned;
        plan.partitions.iter().for_each(|(key, value)| draft.rules.add(Role::of(key), key, value));
        draft
    }

    /// A malformed record.
    pub fn of_flaw(line: u64, flaw: Flaw, text: &[u8]) -> Self {
        let puzzle = Written::of_text(flaw, &String::from_utf8_lossy(text));
        Self { line, puzzle, ..Self::default() }
    }

    pub fn read(line: u64, fields: &[Field], plan: &Plan) -> Self {
        Self::blank(line, plan).with_fields(fields, plan)
    }

    pub fn with_fields(mut self, fields: &[Field], plan: &Plan) -> Self {
        for Field { name, role, text } in fields {
            // A table's cell may hold JSON.
            let is_nested = *role == Role::Other && text.contains(&b':');
            let role = if is_nested { Role::Remark } else { *role };
            if role.is_of_rules() || role == Role::Remark {
                self.rules.add(role, name, &normalize(text));
            }
        }
        let marks = text_of(fields, Role::Marks).filter(|it| !is_absent(it));
        let own = marks.or_else(|| text_of(fields, Role::PuzzleCell));
        let own = own.or_else(|| text_of(fields, Role::Puzzle));
        let own = own.as_deref().map(normalize);
        let own = own.as_deref().map(|text| take_suffix(text, &mut self.rules));

        let mut failed = Vec::new();
        for spelling in self.rules.spellings(own.unwrap_or_default(), plan) {
            let mut draft = self.clone();
            draft.add_boards(own, fields, spelling, plan);
            if draft.is_sound() {
                let is_full = draft.puzzle.blanks == 0 && plan.options.puzzle_column.is_none();
                let others = fields.iter().filter(|it| is_full && !EXPLAINED.contains(&it.role));
                let mut parts = others.flat_map(|it| it.text.split(|byte| b",;\t|".contains(byte)));
                draft.refuse_if(parts.any(|it| is_unread_puzzle(it, spelling)), Flaw::Unread);
                return draft;
            }
            // Of the ways to fail, the cause is that of the nearest size, or else of the usual one.
            let is_exact = draft.puzzle.cells == spelling.cells() || spelling.size == plan.size();
            let is_near = is_exact && draft.puzzle.is_meant_for(spelling);
            failed.push(((!is_near, !is_near && spelling != plan.spelling), draft));
        }
        let mut draft = failed.into_iter().min_by_key(|it| it.0).map_or(self, |it| it.1);
        let first = || String::from_utf8_lossy(fields.first().map_or(&[], |field| &field.text));
        draft.puzzle.text = own.map_or_else(first, Cow::from).into();
        draft
    }

    /// Gives each board in the fields its place in the record. `own` is the text of the puzzle's
    /// field, if there is such a field.
    fn add_boards(&mut self, own: Option<&str>, fields: &[Field], spelling: Spelling, plan: &Plan) {
        let mut others = Vec::new();
        for Field { name, role, text } in fields {
            match role {
                Role::Solution => self.add_solution_text(name, text, spelling),
                Role::Unnamed => others.extend(self.unnamed_boards(&normalize(text), spelling)),
                Role::Puzzle if own.is_none_or(|it| it.len() < 729) || text.len() >= 729 => {}
                Role::Puzzle | Role::Other | Role::Remark | Role::Kind => {
                    self.rules.add_if_cages(text);
                    let boards = boards_under_any_name(text, spelling);
                    others.extend(boards.into_iter().map(|it| (&**name, it)));
                }
                _ => {}
            }
        }
        let cells = text_of(fields, Role::SolutionCell).unwrap_or_default();
        self.add_solution_text("", &cells, spelling);
        // A puzzle may lack the digit that would show its symbols, but its solution cannot.
        let solution = self.solutions.first().and_then(|it| it.1.digits());
        let shown = solution.filter(|it| it.size() > 9).map(Board::symbols);
        let spelling = Spelling { symbols: shown.or(spelling.symbols), ..spelling };
        let first_own = others.len();
        others.extend(own.map(|text| self.unnamed_boards(text, spelling)).unwrap_or_default());
        // A damaged puzzle keeps its claim, so that its neighbour is not read in its stead.
        let is_claimed = |it: Named| it > Named::None || fields.len() == 1 && !it.is_solution();
        let may_be_puzzle = |&at: &usize| match own {
            Some(_) => at >= first_own,
            None => others[at].1.likeness < Likeness::Full || is_claimed(Named::of(others[at].0)),
        };
        match (0..others.len()).filter(may_be_puzzle).min_by_key(|&at| others[at].1.likeness) {
            Some(at) => self.puzzle = others.remove(at).1,
            None if own.is_none_or(|text| is_absent(text.as_bytes())) => {}
            None => self.puzzle = Written::of_text(Flaw::Text(spelling.cells()), ""),
        }
        let inner = self.puzzle.whole().map(|it| it.solution.clone()).unwrap_or_default();
        self.add_solution_text("solution", inner.as_bytes(), spelling);
        self.refuse_if(self.solutions.iter().any(|it| it.1.is_joined()), Flaw::Crowded);
        others.into_iter().for_each(|(name, it)| self.add_other(name, it, spelling, plan));
    }

    /// Takes the rules in words without a name, and returns their boards.
    fn unnamed_boards(&mut self, text: &str, spelling: Spelling) -> Vec<(&'static str, Written)> {
        self.rules.add_unnamed(&split_notations(text).1, spelling);
        boards_in(text.as_bytes(), spelling).into_iter().map(|it| ("", it)).collect()
    }

    /// Takes what stands in the place of the solution.
    pub fn add_solution_text(&mut self, name: &str, text: &[u8], spelling: Spelling) {
        if !is_absent(text) {
            let boards = boards_in(text, spelling).into_iter();
            let best = boards.max_by_key(|it| (it.is_like_solution(), it.content.is_ok()));
            let as_text = || Written::of_text(Flaw::Text(spelling.cells()), &normalize(text));
            self.add_solution(name, best.unwrap_or_else(as_text));
        }
    }

    pub(super) fn add_solution(&mut self, name: &str, board: Written) {
        if !self.solutions.iter().any(|(_, known)| *known == board) {
            self.solutions.push((name.into(), board));
        }
    }

    /// Takes a further board, which stands under a name that does not explain it, or under none.
    fn add_other(&mut self, name: &str, board: Written, spelling: Spelling, plan: &Plan) {
        let givens = board.digits().filter(|_| Named::of(name) > Named::None);
        if let (Ok(Content::Marks(marks)), Some(givens)) = (&mut self.puzzle.content, givens) {
            let fits = givens.to_grid().is_some_and(|givens| marks.keep_givens(&givens));
            return self.refuse_if(!fits, Flaw::SecondPuzzle(Word::new(name)));
        }
        let (is_named, is_alike) = (!name.is_empty(), board.likeness == self.puzzle.likeness);
        let is_stage = || match board.whole() {
            Some(whole) => self.puzzle.whole().is_some_and(|it| it.puzzle == whole.puzzle),
            None if self.puzzle.whole().is_some() => self.puzzle.keeps_givens_of(&board),
            None => board.keeps_givens_of(&self.puzzle) || self.puzzle.keeps_givens_of(&board),
        };
        let is_puzzle = match board.likeness {
            Likeness::NearlyFull => is_alike || Named::of(name) > Named::None,
            Likeness::Empty => is_alike || is_named,
            likeness => likeness == Likeness::Puzzle || board.is_joined(),
        };
        match &board.content {
            Ok(Content::Regions(map)) => self.rules.add_regions(map),
            _ if is_puzzle && (plan.options.puzzle_column.is_some() || is_named && is_stage()) => {}
            _ if is_puzzle && is_named => self.refuse_if(true, Flaw::SecondPuzzle(Word::new(name))),
            _ if is_puzzle => self.refuse_if(true, Flaw::Crowded),
            _ if plan.options.solution_column.is_some() => {}
            Err(_) if !board.is_ruined_solution(spelling) => {}
            _ => self.add_solution(name, board),
        }
    }

    /// Makes the record malformed, unless it already has a flaw.
    pub fn refuse_if(&mut self, condition: bool, flaw: Flaw) {
        if condition && self.is_sound() {
            self.flaw = Some(flaw);
        }
    }

    pub fn is_sound(&self) -> bool {
        self.flaw.is_none() && self.puzzle.content.is_ok()
    }
}

/// The text of the first field with this role. That of cells is all of them, as one list.
fn text_of<'a>(fields: &'a [Field], role: Role) -> Option<Cow<'a, [u8]>> {
    let mut texts = fields.iter().filter(|it| it.role == role).map(|it| &*it.text).peekable();
    let first = *texts.peek()?;
    let are_cells = matches!(role, Role::PuzzleCell | Role::SolutionCell);
    Some(if are_cells { Vec::from_iter(texts).join(&b',').into() } else { first.into() })
}

/// Whether some text is as long as a board, with some digits among many of one sign.
fn is_unread_puzzle(text: &[u8], spelling: Spelling) -> bool {
    let signs = Vec::from_iter(text.iter().filter(|it| !matches!(it, b'1'..=b'9' | b'A'..=b'P')));
    let blanks = signs.iter().filter(|&&it| it == signs[signs.len() / 2]).count();
    let has_blanks = 3 * blanks > spelling.cells() && signs.len() <= blanks + spelling.size / 3;
    has_blanks && (spelling.cells() / 6..spelling.cells()).contains(&(text.len() - signs.len()))
}

fn is_absent(text: &[u8]) -> bool {
    let is_empty = |text: &str| words::is_null(text) || words::of(text).next().is_none();
    !text.first().is_some_and(u8::is_ascii_digit) && is_empty(&normalize(text))
}
