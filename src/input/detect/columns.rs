//! Giving each field its role, by its name and by what the first records have in it.

use std::cmp::Reverse;
use std::ops::Range;

use crate::input::board::{Content, Likeness, Spelling, Written, boards_in, boards_under_any_name};
use crate::input::plan::{Layout, Named, Plan, Role, RuleNames, is_count};
use crate::input::text::names::{last_key, position, stem};
use crate::input::{Flaw, ReadError, ReadErrorKind, Result, formats::Sample};
use crate::variant::Word;

/// One field, or a field for each cell of a board.
struct FieldRun<'a> {
    places: Range<usize>,
    name: &'a str,
    /// What it has in each record. The cells of a board are one list.
    texts: Vec<Vec<u8>>,
    claim: Named,
    role: Role,
    boards: Vec<Written>,
}

/// Sets the fields and the columns of `plan`.
pub fn choose(sample: &Sample, plan: &mut Plan) -> Result<()> {
    let (names, options, is_json) = (&sample.names, &plan.options, plan.is_json());
    let find = |name: &String| position(names, name).ok_or(ReadError::no_column(name, names));
    let puzzle = options.puzzle_column.as_ref().map(find).transpose()?;
    let solution = options.solution_column.as_ref().map(find).transpose()?;
    let chosen = Vec::from_iter(puzzle.into_iter().chain(solution));
    let places = super::spread::columns(sample, &chosen, plan.spelling)?.into_iter();
    let mut all = Vec::from_iter(places.map(|it| FieldRun::of(it, sample, plan.spelling)));

    let kept = Vec::from_iter(options.fields.iter().filter_map(|name| position(names, name)));
    let is_kept = |it: &FieldRun| kept.contains(&it.places.start);
    // A chat may hold its own prompt.
    let is_models = |it: &FieldRun| options.is_in_reply(it.name) && last_key(it.name) != "content";
    let free = all.iter().filter(|it| !chosen.contains(&it.places.start) && !is_models(it));
    let rank = |it: &FieldRun| Some((Reverse(it.claim_to_puzzle()?), is_kept(it), it.places.start));
    let best = puzzle.or(free.filter_map(rank).min().map(|(.., place)| place));
    let is_marks = |it: &FieldRun| puzzle.is_none() && it.is_marks();
    if best.is_none() && !all.iter().any(is_marks) {
        let has_none = is_json && all.iter().all(|it| it.boards.is_empty());
        let kind = if has_none { ReadErrorKind::NoPuzzle } else { ReadErrorKind::Column };
        return Err(ReadError::new(kind, no_puzzle_column(names, &all)));
    }
    let has_named_solution = all.iter().any(|it| it.claim.is_solution() && !it.boards.is_empty());
    let mut has_solution = solution.is_some();
    all.sort_by_key(|it| (it.claim, is_kept(it)));
    for column in &mut all {
        let (at, is_taken) = (Some(column.places.start), has_solution && is_kept(column));
        let is_free = !has_solution && !is_kept(column);
        let may_be_solution = match column.claim {
            _ if solution.is_some() || column.role.is_of_rules() || is_taken => false,
            Named::Solution if !has_solution && !has_named_solution => !column.has_counts(),
            Named::Solution | Named::MaybeSolution => !column.boards.is_empty(),
            Named::None | Named::MaybePuzzle => is_free && column.is_mostly_full(),
            _ => false,
        };
        column.role = match column.role {
            _ if at == best || is_json && column.name.is_empty() => Role::Puzzle,
            _ if at != solution && options.is_in_reply(column.name) => Role::Unread,
            _ if at == solution || may_be_solution => Role::Solution,
            _ if is_marks(column) => Role::Marks,
            role if is_kept(column) && !role.is_of_rules() => Role::Unread,
            role => role,
        };
        has_solution |= column.role == Role::Solution;
    }
    all.sort_by_key(|it| it.places.start);
    if let Some(rival) = all.iter().find(|it| puzzle.is_none() && it.has_unseen_puzzles()) {
        return Err(ReadError::column(Flaw::SecondPuzzle(Word::new(rival.name)).to_string()));
    }
    plan.fields = names.iter().cloned().zip(all.iter().flat_map(FieldRun::roles)).collect();
    plan.places = names.iter().cloned().enumerate().rev().map(|(at, name)| (name, at)).collect();
    (plan.columns, plan.layout) = (sample.columns.clone(), sample.layout.clone());
    (plan.has_solutions, plan.has_marks) = (has_solution, best.is_none());
    Ok(())
}

impl<'a> FieldRun<'a> {
    fn of(places: Range<usize>, sample: &'a Sample, spelling: Spelling) -> Self {
        let (name, is_spread) = (&sample.names[places.start], places.len() > 1);
        let claim = Named::of(&if is_spread { stem(name) } else { name.clone() });
        let rows = sample.rows.iter().map(|row| row.range(places.clone()).map(|it| &it.1[..]));
        let rows = rows.map(Vec::from_iter).filter(|fields| !fields.is_empty());
        let texts = Vec::from_iter(rows.map(|fields| fields.join(&b',')));
        let is_vague = matches!(claim, Named::None | Named::MaybeSolution) || name == "clues";
        let read = if is_vague && !is_spread { boards_under_any_name } else { boards_in };
        let best = |text: &Vec<u8>| read(text, spelling).into_iter().min_by_key(|it| it.likeness);
        let counts = |it: &Written| it.is_nearly_whole(spelling) || it.is_meant_for(spelling);
        let boards = texts.iter().filter_map(best).filter(counts).collect();
        let has_rules = texts.iter().any(|it| !RuleNames::among(it).is_empty());
        let column = Self { places, name, texts, claim, role: Role::Unread, boards };
        let is_map =
            claim == Named::None && 2 * column.count(Likeness::Regions) > column.boards.len();
        let role = match Role::of(name) {
            _ if is_spread => Role::Unread,
            Role::Other | Role::Remark if is_map => Role::Regions,
            _ if matches!(sample.layout, Layout::Lines(_)) => Role::Unnamed,
            Role::Other if has_rules => Role::Remark,
            role => role,
        };
        Self { role, ..column }
    }

    /// How likely it is to be the puzzle, if it can be. What counts most is a fitting name, then
    /// boards that look like puzzles, and then any other claim of its name.
    fn claim_to_puzzle(&self) -> Option<impl Ord + use<>> {
        let (is_named, puzzles) = (self.claim == Named::Puzzle, self.count(Likeness::Puzzle));
        let is_possible = is_named || !self.boards.is_empty() || self.places.len() > 1;
        let is_rule =
            self.role.is_of_rules() && ![Role::Kind, Role::OtherMarks].contains(&self.role);
        let is_other = self.claim < Named::None || is_rule || self.is_marks();
        let likeness = self.boards.iter().map(|it| it.likeness).min().map(Reverse);
        let is_fitting = is_named && (self.is_empty() || likeness.is_some());
        let weight =
            (is_fitting, 2 * puzzles > self.boards.len(), likeness, self.claim, puzzles.min(2));
        (is_possible && !is_other).then_some(weight)
    }

    /// Whether it holds puzzles that the records would pass over. A record looks for a second
    /// puzzle only in single fields, and only of its own size.
    fn has_unseen_puzzles(&self) -> bool {
        let is_puzzle = |text: &Vec<u8>| {
            let size = Spelling::size_suggested_by(&String::from_utf8_lossy(text));
            let boards = size.map(|size| boards_under_any_name(text, Spelling::new(size, None)));
            boards.iter().flatten().any(Written::is_clean_puzzle)
        };
        let is_spread =
            self.role == Role::Unread && self.places.len() > 1 && self.claim != Named::Derived;
        let is_unknown = self.role == Role::Other && self.boards.is_empty() && !self.is_empty();
        is_spread && self.count(Likeness::Puzzle) > 0
            || is_unknown && self.texts.iter().all(is_puzzle)
    }

    fn count(&self, likeness: Likeness) -> usize {
        self.boards.iter().filter(|it| it.likeness == likeness).count()
    }

    fn is_mostly_full(&self) -> bool {
        2 * (self.count(Likeness::Full) + self.count(Likeness::NearlyFull))
            >= self.boards.len().max(1)
    }

    fn is_empty(&self) -> bool {
        self.texts.iter().all(|it| it.is_empty())
    }

    fn is_marks(&self) -> bool {
        let has_marks = self.boards.iter().any(|it| matches!(it.content, Ok(Content::Marks(_))));
        self.claim == Named::Marks && (has_marks || self.is_empty())
    }

    fn has_counts(&self) -> bool {
        !self.is_empty() && self.texts.iter().all(|it| it.is_empty() || is_count(self.name, it))
    }

    fn roles(&self) -> Vec<Role> {
        match (self.role, self.places.len()) {
            (Role::Puzzle, cells @ 2..) => vec![Role::PuzzleCell; cells],
            (Role::Solution, cells @ 2..) => vec![Role::SolutionCell; cells],
            (role, fields) => vec![role; fields],
        }
    }
}

fn no_puzzle_column(names: &[String], all: &[FieldRun]) -> String {
    let is_filled = |it: &&FieldRun| it.claim == Named::Solution || !it.boards.is_empty();
    let option = "--puzzle-column";
    match all.iter().filter(is_filled).find(|it| it.claim < Named::None).map(|it| it.name) {
        Some(name) => format!("no puzzle column; {option} {name:?} reads that column as puzzles"),
        None if names.len() > 81 => {
            format!("cannot tell which 81 columns are the puzzle; name the first with {option}")
        }
        None => format!("no column of {names:?} holds a puzzle; name it with {option}"),
    }
}
