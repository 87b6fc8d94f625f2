//! Making a puzzle of a draft, under its rules.

use std::cell::RefCell;

use super::{Draft, Field, Records, Solution, VariantRecord};
use crate::grid::{AnyPuzzle, Grid};
use crate::input::board::{Content, Likeness, Written, could_hold_board, exact_grid};
use crate::input::plan::{Plan, Role, RuleNames};
use crate::input::{Fault, Flaw};
use crate::solver::{Solver, Status};
use crate::variant::{Board, Variant, VariantSolver, Word};

/// How much of a malformed record's text is kept.
const EXCERPT_BYTES: usize = 200;

/// A classic record of which nothing but these cells could differ in another like it.
#[derive(Clone, Copy)]
pub struct Plain {
    pub line: u64,
    pub puzzle: Grid,
    pub solution: Option<Grid>,
}

impl Draft {
    /// Adds the record. What it carries is the caller's to give.
    pub fn file(&self, plan: &Plan, records: &mut Records) -> Option<Plain> {
        let (classic, puzzle) = match self.resolve(plan) {
            Ok(resolved) => resolved,
            Err(flaw) => {
                let text = self.puzzle.to_text();
                let excerpt = &text[..text.floor_char_boundary(EXCERPT_BYTES)];
                records.near_misses += usize::from(self.is_near_miss(plan));
                records.push_fault(self.line, flaw, excerpt.into());
                return None;
            }
        };
        records.notation = records.notation.or(self.puzzle.whole().map(|it| it.notation));
        let (line, first) = (self.line, self.solutions.first().map(|it| &it.1));
        let damaged = first.filter(|it| it.digits().is_none() || self.solutions.len() > 1);
        records.damaged_solutions.extend(damaged.map(|it| (records.lines.len(), it.to_text())));
        let solution = plan.options.solutions.then(|| self.solution(&puzzle)).flatten();
        let as_grid = |board: Board| board.to_grid().unwrap_or_default();
        match classic {
            Some(classic) => records.push(line, classic, solution.map(|it| it.map(as_grid))),
            None => records.push_variant(line, VariantRecord { puzzle, solution }),
        }
        let AnyPuzzle::Givens(puzzle) = self.puzzle.digits().and(classic)? else { return None };
        let solution = first.and_then(|it| it.digits()?.to_grid());
        let is_plain = self.rules.mentioned.is_empty() && damaged.is_none();
        is_plain.then_some(Plain { line, puzzle, solution })
    }

    /// Adds the record of these fields.
    pub fn file_fields(line: u64, fields: &[Field], plan: &Plan, records: &mut Records) {
        match plan.is_plain().then(|| read_plain(fields, plan)).flatten() {
            Some((puzzle, solution)) => records.push(line, AnyPuzzle::Givens(puzzle), solution),
            None => _ = Self::read(line, fields, plan).file(plan, records),
        }
    }

    /// Whether it is a puzzle of the input's size, but for its flaw. Much text comes near to a
    /// board of some size, so only one size gets the benefit of the doubt.
    fn is_near_miss(&self, plan: &Plan) -> bool {
        let is_stated = plan.options.variant.stated_size().is_some();
        let is_large = plan.size() > 9 && self.puzzle.cells == plan.spelling.cells();
        let is_expected = plan.spelling.is_classic() || is_stated || is_large;
        self.puzzle.givens().is_some() || is_expected && self.puzzle.is_meant_for(plan.spelling)
    }

    /// The puzzle under its rules, and also as a classic one if it is that.
    fn resolve(&self, plan: &Plan) -> Result<(Option<AnyPuzzle>, Variant), Flaw> {
        let options = &plan.options;
        let content = self.flaw.map_or(self.puzzle.content.as_ref().map_err(|it| *it), Err)?;
        let is_open = |it: &Written| it.likeness == Likeness::Puzzle && it.content.is_ok();
        if self.puzzle.likeness == Likeness::Full && self.solutions.iter().any(|it| is_open(&it.1))
        {
            return Err(Flaw::Swapped);
        }
        let puzzle = self.rules.resolve(&self.puzzle, &options.variant)?;
        let (givens, rules) = (puzzle.givens(), puzzle.rules());
        let is_classic = rules.is_classic() && givens.symbols().are_classic();
        let classic = match (givens.to_grid().filter(|_| is_classic), content) {
            (grid, Content::Marks(it)) if grid != Some(it.givens()) => Err(Flaw::MarksWithRules)?,
            (None, _) if !options.takes_variants => return Err(Flaw::NotClassic(rules.kind())),
            (_, Content::Marks(marks)) => Some(AnyPuzzle::Marks(**marks)),
            (Some(grid), _) if plan.has_marks => Some(AnyPuzzle::Marks((&grid).into())),
            (grid, _) => grid.map(AnyPuzzle::Givens),
        };
        let mentioned = self.rules.mentioned.first_outside(rules);
        match mentioned.filter(|_| plan.heeds_rules() && !is_unique(classic, &puzzle)) {
            Some(name) => Err(Flaw::RuleInTitle(name)),
            None => Ok((classic, puzzle)),
        }
    }

    /// The first solution, unless a later one is wrong.
    fn solution(&self, puzzle: &Variant) -> Solution<Board> {
        let ((_, first), others) = self.solutions.split_first()?;
        let is_wrong = |it: &Written| it.digits().is_none_or(|it| puzzle.mistake(it).is_some());
        let read = match (others.iter().find(|it| is_wrong(&it.1)), &first.content) {
            (_, Err(flaw)) => Err(*flaw),
            (Some((name, _)), _) => Err(Flaw::SecondSolution(Word::new(name))),
            (_, Ok(Content::Regions(map))) => map.parse::<Board>().map_err(Flaw::from),
            _ => first.givens().ok_or(Flaw::Missing),
        };
        let givens = puzzle.givens();
        let fit = |board: Board| match board.size() == givens.size() {
            true => Ok(board.in_symbols(givens.symbols())),
            false => Err(Flaw::Length(board.values().len(), givens.values().len())),
        };
        Some(read.and_then(fit).map_err(Fault))
    }
}

/// The puzzle and the solution of a record that is beyond doubt, and says nothing else.
fn read_plain(fields: &[Field], plan: &Plan) -> Option<(Grid, Solution)> {
    let (mut puzzle, mut solution, mut cells) = (None, None, [const { Vec::new() }; 2]);
    let says_nothing = |text| !could_hold_board(text, plan.spelling) && !text.contains(&b':');
    for Field { role, text, .. } in fields {
        match (role, &**text) {
            (Role::PuzzleCell, &[cell]) => cells[0].push(cell),
            (Role::SolutionCell, &[cell]) => cells[1].push(cell),
            (Role::PuzzleCell | Role::SolutionCell, _) => return None,
            (Role::Unread, _) | (_, []) => {}
            (Role::Puzzle, text) if puzzle.is_none() => puzzle = Some(exact_grid(text)?),
            (Role::Solution, text) if solution.is_none() => solution = Some(exact_grid(text)?),
            (Role::Other, text) if says_nothing(text) => {}
            (Role::Remark, text) if says_nothing(text) && RuleNames::among(text).is_empty() => {}
            _ => return None,
        }
    }
    let solution = if cells[1].is_empty() { solution } else { Some(exact_grid(&cells[1])?) };
    // A map of regions has at most twelve zeros.
    let puzzle = puzzle.or_else(|| exact_grid(&cells[0]))?;
    let solution = solution.filter(|_| plan.options.solutions).map(Ok);
    (1..69).contains(&puzzle.clue_count()).then_some((puzzle, solution))
}

fn is_unique(classic: Option<AnyPuzzle>, puzzle: &Variant) -> bool {
    thread_local! {
        static SOLVERS: RefCell<(Solver, VariantSolver)> = RefCell::default();
    }
    SOLVERS.with_borrow_mut(|(solver, variant_solver)| match classic {
        Some(classic) => solver.solve(&classic).status() == Status::Unique,
        None => variant_solver.solve(puzzle).status() == Status::Unique,
    })
}
