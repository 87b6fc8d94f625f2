//! Accounting for every field of a record. Each board in it is its puzzle, its solution or its
//! regions, or else the record fails.

use std::borrow::Cow;

use super::own_rules::OwnRules;
use super::suffix::take_suffix;
use crate::input::board::words::{is_null, words};
use crate::input::board::{Content, Likeness, Spelling, Written, boards_in, boards_under_any_name};
use crate::input::fault::Flaw;
use crate::input::plan::{Claim, Plan, Role};
use crate::input::text::unicode::normalize;
use crate::variant::Word;

/// How much of a malformed record's text is kept.
const EXCERPT_BYTES: usize = 200;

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
#[derive(Clone)]
pub struct Draft {
    pub line: u64,
    pub puzzle: Written,
    /// Each with the name of its field. All but the first are only checked.
    pub(super) solutions: Vec<(String, Written)>,
    pub rules: OwnRules,
    /// The start of its text, if its puzzle is damaged.
    pub(super) excerpt: String,
    /// Whether its cells made a board, though the record is refused.
    pub(super) had_board: bool,
}

impl Draft {
    pub fn of(line: u64, puzzle: Written, plan: &Plan) -> Self {
        let mut rules = OwnRules::default();
        rules.mentioned = plan.mentioned;
        plan.partitions.iter().for_each(|(name, value)| rules.add(Role::of(name), name, value));
        Self {
            line,
            puzzle,
            solutions: Vec::new(),
            rules,
            excerpt: String::new(),
            had_board: false,
        }
    }

    /// A malformed record.
    pub fn of_flaw(line: u64, flaw: Flaw, text: &[u8]) -> Self {
        let (puzzle, rules) = (Written::none(flaw), OwnRules::default());
        Self {
            line,
            puzzle,
            solutions: Vec::new(),
            rules,
            excerpt: excerpt(text),
            had_board: false,
        }
    }

    pub fn read(line: u64, fields: &[Field], plan: &Plan) -> Self {
        let mut blank = Self::of(line, Written::none(Flaw::Missing), plan);
        for field in fields.iter().filter(|it| it.role.is_of_rules() || it.role == Role::Remark) {
            blank.rules.add(field.role, &field.name, &normalize(&field.text));
        }
        // A table's cell may hold JSON.
        let nested = fields.iter().filter(|it| it.role == Role::Other && it.text.contains(&b':'));
        nested.for_each(|it| blank.rules.add(Role::Remark, "", &normalize(&it.text)));
        let marks = fields.iter().find(|it| it.role == Role::Marks && !is_absent(&it.text));
        let own = marks
            .map(|it| Cow::from(&*it.text))
            .or_else(|| text_of(fields, Role::Puzzle, Role::PuzzleCell));
        let own = own.as_deref().map(normalize);
        let own = own.as_deref().map(|text| take_suffix(text, &mut blank.rules));

        let options = &plan.options.variant;
        let symbols = options.symbols.or(blank.rules.symbols);
        let is_free = options.stated_size().is_none();
        let shown = own.filter(|_| is_free).and_then(|text| size_shown_by(text, plan.is_size_open));
        let shown =
            shown.filter(|&size| size != plan.size()).map(|size| Spelling::new(size, symbols));
        let open = Spelling::candidates(options.stated_size(), symbols)
            .take(if plan.is_size_open { usize::MAX } else { 0 });
        let spellings = shown.into_iter().chain(blank.rules.spellings(plan.spelling, options));
        let mut best: Option<(bool, Self)> = None;
        for spelling in spellings.chain(open) {
            let draft = blank.clone().with_boards(own, fields, spelling, plan);
            if draft.puzzle.content.is_ok() {
                return draft;
            }
            let is_exact = draft.puzzle.cells == spelling.cells() || spelling.size == plan.size();
            let is_near = is_exact && draft.puzzle.is_meant_for(spelling);
            // Of the ways to fail, the cause is that of the nearest size, or else of the usual one.
            if best
                .as_ref()
                .is_none_or(|(was_near, _)| !was_near && (is_near || spelling == plan.spelling))
            {
                best = Some((is_near, draft));
            }
        }
        let first = || fields.first().map_or(&[][..], |field| &field.text);
        Self {
            excerpt: excerpt(own.map_or_else(first, str::as_bytes)),
            ..best.map_or(blank, |it| it.1)
        }
    }

    /// `own` is the text of the puzzle's field, if there is such a field.
    fn with_boards(
        mut self,
        own: Option<&str>,
        fields: &[Field],
        mut spelling: Spelling,
        plan: &Plan,
    ) -> Self {
        let mut others = Vec::new();
        let cells = text_of(fields, Role::SolutionCell, Role::SolutionCell)
            .map(|it| Field::new("", Role::Solution, it));
        for Field { name, role, text } in fields.iter().chain(&cells) {
            match role {
                Role::Solution => self.add_solution_text(name, text, spelling),
                Role::Unnamed => {
                    self.rules.add_unnamed(&normalize(text), spelling);
                    others.extend(boards_in(text, spelling).into_iter().map(|it| ("", it)));
                }
                Role::Other | Role::Remark | Role::Kind => {
                    text.contains(&b'+').then(|| self.rules.add_if_cages(&normalize(text)));
                    others.extend(
                        boards_under_any_name(text, spelling).into_iter().map(|it| (&**name, it)),
                    );
                }
                _ => {}
            }
        }
        // A puzzle may lack the digit that would show its symbols, but its solution cannot.
        if let Some(solution) =
            self.solutions.first().and_then(|it| it.1.digits()).filter(|it| it.size() > 9)
        {
            spelling.symbols = Some(solution.symbols());
        }
        let first_own = others.len();
        if let Some(text) = own {
            self.rules.add_unnamed(text, spelling);
            others.extend(boards_in(text.as_bytes(), spelling).into_iter().map(|it| ("", it)));
        }
        // A damaged puzzle keeps its claim, so that its neighbour is not read in its stead.
        let may_be_puzzle = |&at: &usize| match (own, &others[at]) {
            (Some(_), _) => at >= first_own,
            (None, (name, board)) => {
                board.likeness < Likeness::Full
                    || Claim::of(name) > Claim::None
                    || fields.len() == 1 && !Claim::of(name).is_solution()
            }
        };
        let chosen =
            (0..others.len()).filter(may_be_puzzle).min_by_key(|&at| others[at].1.likeness);
        match (chosen, own) {
            (Some(at), _) => self.puzzle = others.remove(at).1,
            (_, Some(text)) if !is_absent(text.as_bytes()) => {
                self.puzzle = text_for_board(text, spelling)
            }
            _ => {}
        }
        let is_crowded =
            self.solutions.iter().any(|it| matches!(it.1.content, Err(Flaw::Joined { .. })));
        self.refuse_if_sound(is_crowded.then_some(Flaw::Crowded));
        others.into_iter().for_each(|(name, board)| self.add_board(name, board, spelling, plan));
        self
    }

    /// Takes what stands in the place of the solution.
    pub fn add_solution_text(&mut self, name: &str, text: &[u8], spelling: Spelling) {
        if !is_absent(text) {
            let board = boards_in(text, spelling)
                .into_iter()
                .max_by_key(|it| (it.is_like_solution(), it.content.is_ok()));
            self.add_solution(
                name,
                board.unwrap_or_else(|| text_for_board(&normalize(text), spelling)),
            );
        }
    }

    pub(super) fn add_solution(&mut self, name: &str, board: Written) {
        if !self.solutions.iter().any(|(_, known)| *known == board) {
            self.solutions
                .push((if self.solutions.is_empty() { String::new() } else { name.into() }, board));
        }
    }

    /// Takes a further board, which stands under a name that does not explain it, or under none.
    fn add_board(&mut self, name: &str, board: Written, spelling: Spelling, plan: &Plan) {
        let is_named = !name.is_empty();
        let is_stage =
            || board.keeps_givens_of(&self.puzzle) || self.puzzle.keeps_givens_of(&board);
        let is_puzzle = match board.likeness {
            Likeness::NearlyFull => {
                self.puzzle.likeness == Likeness::NearlyFull || Claim::of(name) > Claim::None
            }
            Likeness::Empty => is_named || self.puzzle.likeness == Likeness::Empty,
            likeness => {
                likeness == Likeness::Puzzle || matches!(board.content, Err(Flaw::Joined { .. }))
            }
        };
        match &board.content {
            Ok(Content::Regions(map)) => self.rules.add_regions(map),
            _ if is_puzzle && (plan.options.puzzle_column.is_some() || is_named && is_stage()) => {}
            _ if is_puzzle => self.refuse_if_sound(Some(if is_named {
                Flaw::SecondPuzzle(Word::new(name))
            } else {
                Flaw::Crowded
            })),
            _ if plan.options.solution_column.is_some() => {}
            Err(_) if !board.is_ruined_solution(spelling) => {}
            _ => self.add_solution(name, board),
        }
    }

    /// Makes the record malformed, whatever its puzzle is.
    pub fn refuse(&mut self, flaw: Flaw) {
        if let Some(givens) = self.puzzle.givens() {
            (self.excerpt, self.had_board) = (givens.to_string(), true);
        }
        self.puzzle.content = Err(flaw);
    }

    /// The same, unless there is no flaw or the record already has one.
    pub fn refuse_if_sound(&mut self, flaw: Option<Flaw>) {
        flaw.filter(|_| self.puzzle.content.is_ok()).inspect(|&flaw| self.refuse(flaw));
    }

    pub fn has_solution(&self) -> bool {
        !self.solutions.is_empty()
    }
}

/// The text of the field with the role `whole`, or else those with the role `cell` as one list.
fn text_of<'a>(fields: &'a [Field], whole: Role, cell: Role) -> Option<Cow<'a, [u8]>> {
    let texts = |role| fields.iter().filter(move |it| it.role == role).map(|it| &*it.text);
    match texts(cell).next() {
        Some(_) => Some(Vec::from_iter(texts(cell)).join(&b',').into()),
        None => texts(whole).next().map(Cow::from),
    }
}

/// The size of an array of rows or, if any size `is_open`, that which a run of cells suggests.
fn size_shown_by(text: &str, is_open: bool) -> Option<usize> {
    let rows = text.starts_with('[').then(|| text.matches('[').count() - 1);
    let of_rows = rows.filter(|&rows| Spelling::is_usual_size(rows));
    of_rows.or_else(|| is_open.then(|| Spelling::size_suggested_by(text)).flatten())
}

fn is_absent(text: &[u8]) -> bool {
    text.len() < 5 && str::from_utf8(text).is_ok_and(is_null)
        || words(&normalize(text)).next().is_none()
}

fn text_for_board(text: &str, spelling: Spelling) -> Written {
    Written { text: text.into(), ..Written::none(Flaw::Text(spelling.cells())) }
}

fn excerpt(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(EXCERPT_BYTES + 3)]);
    text[..text.floor_char_boundary(EXCERPT_BYTES)].into()
}
