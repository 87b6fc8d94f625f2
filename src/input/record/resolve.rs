//! Making a puzzle of a draft, under its rules.

use std::cell::RefCell;

use super::draft::{Draft, Field};
use super::records::{Records, Solution, VariantRecord};
use crate::grid::{AnyPuzzle, Grid};
use crate::input::board::{Content, Likeness, Written, could_hold_board, exact_grid};
use crate::input::fault::{Fault, Flaw};
use crate::input::plan::{Plan, Role};
use crate::solver::{Solver, Status};
use crate::variant::{Board, Variant, VariantSolver, Word};

#[expect(clippy::large_enum_variant, reason = "classic puzzles are the many, and are never boxed")]
enum Resolved {
    Classic(AnyPuzzle, Solution),
    Variant(Box<VariantRecord>),
}

impl Draft {
    /// Adds the record. Its fields and its text are the caller's to give.
    pub fn file(&self, plan: &Plan, records: &mut Records) {
        let (resolved, first) = (self.resolve(plan), self.solutions.first());
        if let Some((_, board)) = first.filter(|it| {
            resolved.is_ok() && it.1.digits().is_none()
                || self.solutions.len() > 1 && resolved.is_ok()
        }) {
            records.damaged_solutions.push((
                records.lines().len(),
                board.givens().map_or_else(|| board.text.clone(), |it| it.to_string()),
            ));
        }
        match resolved {
            Ok(Resolved::Classic(puzzle, solution)) => records.push(self.line, puzzle, solution),
            Ok(Resolved::Variant(variant)) => records.push_variant(self.line, variant),
            Err(flaw) => {
                let text =
                    self.puzzle.givens().map_or_else(|| self.excerpt.clone(), |it| it.to_string());
                // Much text comes near to a board of some size, so only one size gets the benefit of the doubt.
                let is_expected = plan.spelling.is_classic()
                    || plan.options.variant.stated_size().is_some()
                    || plan.size() > 9 && self.puzzle.cells == plan.spelling.cells();
                let resembles_puzzle = self.had_board
                    || self.puzzle.givens().is_some()
                    || is_expected && self.puzzle.is_meant_for(plan.spelling);
                records.push_fault(self.line, flaw, text, resembles_puzzle);
            }
        }
    }

    /// Adds the record of these fields.
    #[inline]
    pub fn file_fields(line: u64, fields: &[Field], plan: &Plan, records: &mut Records) {
        match plan.is_plain().then(|| read_plain(fields, plan)).flatten() {
            Some((puzzle, solution)) => records.push(line, AnyPuzzle::Givens(puzzle), solution),
            None => Self::read(line, fields, plan).file(plan, records),
        }
    }

    /// The puzzle and its solution, if nothing but their cells went into them.
    pub fn as_plain(&self, plan: &Plan) -> Option<(Grid, Solution)> {
        let is_plain =
            plan.is_plain() && self.rules == Default::default() && self.solutions.len() < 2;
        match is_plain.then(|| self.resolve(plan))? {
            Ok(Resolved::Classic(AnyPuzzle::Givens(puzzle), solution)) => Some((puzzle, solution)),
            _ => None,
        }
    }

    fn resolve(&self, plan: &Plan) -> Result<Resolved, Flaw> {
        let options = &plan.options;
        let (givens, marks) = match self.puzzle.content.as_ref().map_err(|flaw| *flaw)? {
            Content::Digits(board) => (board.clone(), None),
            Content::Marks(marks) => (Board::from(&marks.givens()), Some(**marks)),
            Content::Regions(_) => return Err(Flaw::OnlyRegions),
        };
        let is_open = |(_, board): &(String, Written)| {
            board.likeness == Likeness::Puzzle && board.content.is_ok()
        };
        if self.puzzle.likeness == Likeness::Full && self.solutions.iter().any(is_open) {
            return Err(Flaw::Swapped);
        }
        let rules = self.rules.resolve(givens.size(), &options.variant)?;
        let grid =
            givens.to_grid().filter(|_| rules.is_classic() && givens.symbols().are_classic());
        let classic = match (grid, marks) {
            (None, Some(_)) => return Err(Flaw::MarksWithRules),
            (None, _) if !options.takes_variants => return Err(Flaw::NotClassic(rules.kind())),
            (Some(grid), None) if plan.has_marks => Some(AnyPuzzle::Marks((&grid).into())),
            _ => marks.map(AnyPuzzle::Marks).or(grid.map(AnyPuzzle::Givens)),
        };
        let mentioned = self
            .rules
            .mentioned
            .first_outside(&rules)
            .filter(|_| !options.variant.rules.has_classic);
        let puzzle = Variant::new(givens, rules)?;
        if let Some(name) = mentioned.filter(|_| !is_unique(classic, &puzzle)) {
            return Err(Flaw::RuleInTitle(name));
        }
        let solution = options.solutions.then(|| self.solution(&puzzle)).flatten();
        Ok(match (classic, solution) {
            (None, solution) => Resolved::Variant(VariantRecord { puzzle, solution }.into()),
            (Some(classic), None) => Resolved::Classic(classic, Solution::Absent),
            (Some(classic), Some(Err(fault))) => {
                Resolved::Classic(classic, Solution::Unreadable(fault))
            }
            (Some(classic), Some(Ok(board))) => {
                Resolved::Classic(classic, Solution::Given(board.to_grid().unwrap_or_default()))
            }
        })
    }

    /// The first solution, unless a later one is wrong.
    fn solution(&self, puzzle: &Variant) -> Option<Result<Board, Fault>> {
        let ((_, first), others) = self.solutions.split_first()?;
        let is_wrong =
            |board: &Written| board.digits().is_none_or(|it| puzzle.mistake(it).is_some());
        let read = match (others.iter().find(|it| is_wrong(&it.1)), &first.content) {
            (_, Err(flaw)) => Err(*flaw),
            (Some((name, _)), _) => Err(Flaw::SecondSolution(Word::new(name))),
            (_, Ok(Content::Regions(map))) => map.parse::<Board>().map_err(Flaw::from),
            _ => first.givens().ok_or(Flaw::Missing),
        };
        let expected = puzzle.givens().values().len();
        let read = read.and_then(|it| {
            if it.values().len() == expected {
                Ok(it)
            } else {
                Err(Flaw::length(it.values().len(), expected))
            }
        });
        Some(read.map(|board| board.in_symbols(puzzle.givens().symbols())).map_err(Fault))
    }
}

/// The puzzle and the solution of a record that is beyond doubt, and says nothing else.
#[inline]
fn read_plain(fields: &[Field], plan: &Plan) -> Option<(Grid, Solution)> {
    let (mut puzzle, mut solution, mut cells) = (None, None, [const { Vec::new() }; 2]);
    for Field { role, text, .. } in fields {
        match (role, &**text) {
            (Role::PuzzleCell, &[cell]) => cells[0].push(cell),
            (Role::SolutionCell, &[cell]) => cells[1].push(cell),
            (Role::PuzzleCell | Role::SolutionCell, _) => return None,
            (Role::Unread, _) | (_, []) => {}
            (Role::Puzzle, text) if puzzle.is_none() => puzzle = Some(exact_grid(text)?),
            (Role::Solution, text) if solution.is_none() => solution = Some(exact_grid(text)?),
            (Role::Other, text)
                if !could_hold_board(text, plan.spelling) && !text.contains(&b':') => {}
            _ => return None,
        }
    }
    let solution = if cells[1].is_empty() { solution } else { Some(exact_grid(&cells[1])?) };
    // A map of regions has at most twelve zeros.
    let puzzle =
        puzzle.or_else(|| exact_grid(&cells[0])).filter(|it| (1..69).contains(&it.clue_count()))?;
    Some((
        puzzle,
        solution.filter(|_| plan.options.solutions).map_or(Solution::Absent, Solution::Given),
    ))
}

fn is_unique(classic: Option<AnyPuzzle>, puzzle: &Variant) -> bool {
    thread_local! {
        static SOLVERS: RefCell<(Solver, VariantSolver)> = RefCell::new((Solver::new(), VariantSolver::new()));
    }
    let status = SOLVERS.with_borrow_mut(|(solver, variant_solver)| match classic {
        Some(classic) => solver.solve(&classic).status(),
        None => variant_solver.solve(puzzle).status(),
    });
    status == Status::Unique
}
