//! Giving each field its role, by its name and by what the first records have in it.

use std::cmp::Reverse;
use std::ops::Range;

use crate::input::board::{Likeness, Spelling, Written, boards_in, boards_under_any_name};
use crate::input::error::{ReadError, ReadErrorKind};
use crate::input::fault::Flaw;
use crate::input::formats::Sample;
use crate::input::plan::{Claim, Plan, Role, RuleNames, Syntax, is_count};
use crate::input::text::names::{position, stem};
use crate::variant::Word;

/// One field, or a field for each cell of a board.
struct Column {
    places: Range<usize>,
    claim: Claim,
    role: Role,
    /// What each board in it is like.
    boards: Vec<Likeness>,
    has_marks: bool,
    has_counts: bool,
    is_empty: bool,
}

/// Sets the fields and the columns of `plan`.
pub fn choose(sample: &Sample, plan: &mut Plan) -> Result<(), ReadError> {
    let (names, options) = (&sample.names, &plan.options);
    let mut texts = vec![Vec::new(); names.len()];
    sample.rows.iter().flatten().for_each(|(place, text)| texts[*place].push(&text[..]));
    let find =
        |name: &String| position(names, name).ok_or_else(|| ReadError::no_column(name, names));
    let puzzle = options.puzzle_column.as_ref().map(find).transpose()?;
    let solution = options.solution_column.as_ref().map(find).transpose()?;
    let kept = Vec::from_iter(options.fields.iter().filter_map(|name| position(names, name)));
    let places = divide(names, &texts, [puzzle, solution], plan.spelling);
    let mut all = Vec::from_iter(places.map(|it| Column::of(it, sample, &texts, plan.spelling)));

    let is_kept = |it: &Column| kept.contains(&it.places.start);
    let is_free = |it: &&Column| ![puzzle, solution].contains(&Some(it.places.start));
    let puzzles = all.iter().filter(is_free).filter(|it| it.claim_to_puzzle().is_some());
    let best = puzzles.min_by_key(|it| (Reverse(it.claim_to_puzzle()), is_kept(it)));
    let is_marks = |it: &Column| it.claim == Claim::Marks && (it.has_marks || it.is_empty);
    let best = puzzle.or(best.map(|it| it.places.start));
    let has_marks = puzzle.is_none() && all.iter().any(is_marks);
    let is_json = matches!(plan.syntax, Syntax::Json | Syntax::JsonLines);
    if best.is_none() && !has_marks {
        let error = no_puzzle_column(names, &all);
        let has_boards = all.iter().any(|it| !it.boards.is_empty());
        return Err(if has_boards || !is_json {
            error
        } else {
            ReadError::new(ReadErrorKind::NoPuzzle, "")
        });
    }
    let has_named_solution = all.iter().any(|it| it.claim.is_solution() && !it.boards.is_empty());
    let mut has_solution = solution.is_some();
    all.sort_by_key(|it| (it.claim, is_kept(it)));
    for column in &mut all {
        let at = Some(column.places.start);
        let may_be_solution = match column.claim {
            _ if solution.is_some()
                || column.role.is_of_rules()
                || has_solution && is_kept(column) =>
            {
                false
            }
            Claim::Solution if !has_solution && !has_named_solution => !column.has_counts,
            Claim::Solution | Claim::MaybeSolution => !column.boards.is_empty(),
            Claim::None | Claim::MaybePuzzle => {
                !has_solution && !is_kept(column) && column.is_mostly_full()
            }
            _ => false,
        };
        column.role = match column.role {
            _ if at == best || is_json && names[column.places.start].is_empty() => Role::Puzzle,
            _ if at == solution || may_be_solution => Role::Solution,
            _ if has_marks && is_marks(column) => Role::Marks,
            role if is_kept(column) && !role.is_of_rules() => Role::Unread,
            role => role,
        };
        has_solution |= column.role == Role::Solution;
    }
    all.sort_by_key(|it| it.places.start);
    plan.fields = names.iter().cloned().zip(all.iter().flat_map(Column::roles)).collect();
    plan.places = names.iter().cloned().enumerate().rev().map(|(at, name)| (name, at)).collect();
    (plan.columns, plan.has_solutions) = (sample.columns.clone(), has_solution);
    plan.has_marks = has_marks && best.is_none();
    plan.layout = sample.layout.clone();
    // A record looks for a second puzzle only in single fields, and only of its own size.
    let is_rival = |it: &&Column| match it.role {
        Role::Unread => it.places.len() > 1 && it.claim != Claim::Derived && it.has_puzzles(),
        Role::Other => it.boards.is_empty() && holds_puzzles(&texts[it.places.start]),
        _ => false,
    };
    let Some(rival) = all.iter().find(is_rival).filter(|_| puzzle.is_none()) else { return Ok(()) };
    let name = Word::new(&names[rival.places.start]);
    Err(ReadError::column(Flaw::SecondPuzzle(name).to_string()))
}

/// Whether all these texts are puzzles of some size, without a conflict.
fn holds_puzzles(texts: &[&[u8]]) -> bool {
    let is_puzzle = |text: &&[u8]| {
        let size = Spelling::size_suggested_by(&String::from_utf8_lossy(text));
        let boards = size.map(|size| boards_under_any_name(text, Spelling::new(size, None)));
        boards.iter().flatten().any(Written::is_clean_puzzle)
    };
    !texts.is_empty() && texts.iter().all(is_puzzle)
}

impl Column {
    fn of(places: Range<usize>, sample: &Sample, texts: &[Vec<&[u8]>], spelling: Spelling) -> Self {
        let (name, own) = (&sample.names[places.start], &texts[places.start]);
        let claim = Claim::of(&if places.len() > 1 { stem(name) } else { name.clone() });
        let row = |at| {
            Vec::from_iter(texts[places.clone()].iter().map(|it| *it.get(at).unwrap_or(&&[][..])))
        };
        let read = |at: usize| match claim {
            _ if places.len() > 1 => boards_in(&row(at).join(&b','), spelling),
            Claim::MaybePuzzle if name != "clues" => boards_in(own[at], spelling),
            Claim::None | Claim::MaybePuzzle | Claim::MaybeSolution => {
                boards_under_any_name(own[at], spelling)
            }
            _ => boards_in(own[at], spelling),
        };
        let boards =
            (0..own.len()).filter_map(|at| read(at).into_iter().min_by_key(|it| it.likeness));
        let boards = Vec::from_iter(
            boards.filter(|it| it.is_nearly_whole(spelling) || it.is_meant_for(spelling)),
        );
        let mut filled = own.iter().filter(|it| !it.is_empty());
        let is_empty = filled.clone().next().is_none();
        let is_map =
            boards.iter().filter(|it| it.likeness == Likeness::Regions).count() * 2 > boards.len();
        let role = match Role::of(name) {
            _ if places.len() > 1 => Role::Unread,
            Role::Other | Role::Remark if is_map && claim == Claim::None => Role::Regions,
            _ if !sample.has_names => Role::Unnamed,
            Role::Other if own.iter().any(|it| !RuleNames::among(it).is_empty()) => Role::Remark,
            role => role,
        };
        let has_counts = !is_empty && filled.all(|it| is_count(name, it));
        let has_marks = boards.iter().any(|it| it.is_marks());
        let boards = boards.iter().map(|it| it.likeness).collect();
        Self { places, claim, role, boards, has_marks, has_counts, is_empty }
    }

    /// In order of weight: a fitting name, boards like puzzles, and the name again.
    fn claim_to_puzzle(&self) -> Option<impl Ord + use<>> {
        let is_named = self.claim == Claim::Puzzle;
        let is_possible = is_named || !self.boards.is_empty() || self.places.len() > 1;
        let is_other = self.role.is_of_rules() && self.role != Role::Kind
            || self.claim == Claim::Marks && self.has_marks;
        let puzzles = self.boards.iter().filter(|&&it| it == Likeness::Puzzle).count();
        let likeness = self.boards.iter().min().map(|&it| Reverse(it));
        let has_most = 2 * puzzles > self.boards.len();
        let weight = (
            is_named && (self.is_empty || likeness.is_some()),
            has_most,
            likeness,
            self.claim,
            puzzles.min(2),
        );
        (self.claim >= Claim::None && is_possible && !is_other).then_some(weight)
    }

    fn has_puzzles(&self) -> bool {
        self.boards.contains(&Likeness::Puzzle)
    }

    fn is_mostly_full(&self) -> bool {
        let full =
            self.boards.iter().filter(|it| matches!(it, Likeness::Full | Likeness::NearlyFull));
        2 * full.count() >= self.boards.len().max(1)
    }

    fn roles(&self) -> Vec<Role> {
        let role = match self.role {
            Role::Puzzle if self.places.len() > 1 => Role::PuzzleCell,
            Role::Solution if self.places.len() > 1 => Role::SolutionCell,
            role => role,
        };
        vec![role; self.places.len()]
    }
}

/// The places of each column. A board may have a field for each cell: under names that differ only
/// in their numbers, or in a run of fields that hold single cells, or from one that is `chosen` on.
fn divide(
    names: &[String],
    texts: &[Vec<&[u8]>],
    chosen: [Option<usize>; 2],
    spelling: Spelling,
) -> impl Iterator<Item = Range<usize>> {
    let (cells, mut starts) = (spelling.cells(), Vec::new());
    let holds_cells = |at: usize| {
        let is_cell =
            |text: &[u8]| str::from_utf8(text).is_ok_and(|it| spelling.lone_cell(it).is_some());
        8 * texts[at].iter().filter(|it| is_cell(it)).count()
            > 7 * texts[at].len().saturating_sub(1)
    };
    let is_index =
        |name: &str| ["", "id", "index", "line"].contains(&name) || name.starts_with("unnamed");
    let by_name = |at: usize| Some(stem(&names[at])).filter(|it| *it != names[at]);
    let by_content =
        |at: usize| (!is_index(&names[at].to_lowercase()) && holds_cells(at)).then(String::new);
    let ways: [&dyn Fn(usize) -> Option<String>; 2] = [&by_name, &by_content];
    for kind in ways.into_iter().filter(|_| names.len() >= cells) {
        let kinds = Vec::from_iter((0..names.len()).map(|at| (at, kind(at))));
        let is_boards = |run: &&[(usize, Option<String>)]| {
            run[0].1.is_some() && [cells, 2 * cells].contains(&run.len())
        };
        let runs = kinds.chunk_by(|a, b| a.1 == b.1).filter(is_boards);
        if starts.is_empty() {
            starts.extend(runs.flat_map(|run| run.iter().step_by(cells).map(|it| it.0)));
        }
    }
    let chosen =
        chosen.into_iter().flatten().filter(|&at| at + cells <= names.len() && holds_cells(at));
    for at in Vec::from_iter(chosen) {
        starts.retain(|start| start.abs_diff(at) >= cells);
        starts.push(at);
    }
    let column = move |at: usize| at..at + if starts.contains(&at) { cells } else { 1 };
    let count = names.len();
    std::iter::successors(Some(column(0)), move |last| Some(column(last.end)))
        .take_while(move |it| it.end <= count)
}

fn no_puzzle_column(names: &[String], all: &[Column]) -> ReadError {
    let other = all.iter().find(|it| {
        it.claim < Claim::None && (!it.boards.is_empty() || it.claim == Claim::Solution)
    });
    ReadError::column(match other.map(|column| &names[column.places.start]) {
        Some(name) => {
            format!("no puzzle column; --puzzle-column {name:?} reads that column as puzzles")
        }
        None if names.len() > 81 => {
            "cannot tell which 81 columns are the puzzle; --puzzle-column names the first".into()
        }
        None => format!("no column of {names:?} holds a puzzle; --puzzle-column names it"),
    })
}
