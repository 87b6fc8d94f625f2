//! The unique puzzle that is nearest to a faulty one, as far as a short search can tell.

use super::solution_digits::SolutionDigits;
use super::{Answer, Digits, Halted, Sudoku};
use crate::solver::{Goal, Status};
use crate::variant::Halt;

/// Up to this size, every single addition and every two removals are tried.
const LARGEST_SEARCHED: usize = 9;

/// A cell and its value.
type Clue = (usize, u8);

pub struct Repaired<P: Sudoku> {
    pub puzzle: P,
    pub solution: P::Board,
    /// Whether that is the label.
    pub is_as_labelled: bool,
}

/// Repairs a puzzle with this `status`, towards its `label` if that can be believed. There is no
/// repair if its rules or its pencil marks have no solution by themselves.
pub fn repair<P: Sudoku>(
    puzzle: &P,
    status: Status,
    label: Option<&P::Board>,
    solver: &mut P::Solver,
    halt: Halt,
) -> Result<Option<Repaired<P>>, Halted> {
    let mut repairer = Repairer::<P> { solver, halt };
    let contradicted = label.and_then(|label| mistyped(puzzle, status, label));
    let label = label.filter(|_| contradicted.is_some());
    let removed = match contradicted {
        Some(cells) => cells,
        None if status.has_solution() => Vec::new(),
        None if !repairer.is_solvable(&without(puzzle, &clues(puzzle)))? => return Ok(None),
        None => repairer.removals(puzzle)?,
    };
    let solvable = without(puzzle, &removed);
    let added = repairer.additions(&solvable, label, &removed)?;
    let puzzle = with(&solvable, &added);
    let solution = repairer.solve(&puzzle, Goal::FirstSolution)?.solution().cloned();
    Ok(solution.map(|solution| Repaired { puzzle, solution, is_as_labelled: label.is_some() }))
}

/// The givens that a label contradicts, if it obeys the rules and is likelier to be right than
/// they. Against a puzzle that has a solution, that takes more evidence.
fn mistyped<P: Sudoku>(puzzle: &P, status: Status, label: &P::Board) -> Option<Vec<usize>> {
    let is_contradicted =
        |&cell: &usize| label.values().get(cell) != puzzle.givens().values().get(cell);
    let cells = Vec::from_iter(clues(puzzle).into_iter().filter(is_contradicted));
    let most = if status.has_solution() { 1 } else { (puzzle.givens().clue_count() / 4).max(1) };
    (cells.len() <= most && without(puzzle, &cells).mistake(label).is_none()).then_some(cells)
}

fn clues(puzzle: &impl Sudoku) -> Vec<usize> {
    let values = puzzle.givens().values();
    (0..values.len()).filter(|&cell| values[cell] != 0).collect()
}

fn with<P: Sudoku>(puzzle: &P, givens: &[Clue]) -> P {
    let mut puzzle = puzzle.clone();
    givens.iter().for_each(|&(cell, value)| puzzle.set(cell, value));
    puzzle
}

fn without<P: Sudoku>(puzzle: &P, cells: &[usize]) -> P {
    with(puzzle, &Vec::from_iter(cells.iter().map(|&cell| (cell, 0))))
}

struct Repairer<'a, P: Sudoku> {
    solver: &'a mut P::Solver,
    halt: Halt<'a>,
}

impl<P: Sudoku> Repairer<'_, P> {
    /// The givens to remove from a puzzle without a solution. None of them could stay.
    fn removals(&mut self, puzzle: &P) -> Result<Vec<usize>, Halted> {
        let clues = clues(puzzle);
        if let Some(cell) = self.best_removal(puzzle, clues.iter().map(|&it| vec![it]).collect())? {
            return Ok(cell);
        }
        let searched = if puzzle.givens().size() <= LARGEST_SEARCHED { &clues[..] } else { &[] };
        let pairs_with = |at: usize| searched[..at].iter().map(move |&it| vec![it, searched[at]]);
        let pairs = (0..searched.len()).flat_map(pairs_with).collect();
        if let Some(pair) = self.best_removal(puzzle, pairs)? {
            return Ok(pair);
        }
        // What stays of the puzzle without all its clashes is likely right, and judges the rest.
        let mut removed = Vec::new();
        while !self.is_solvable(&without(puzzle, &removed))? {
            removed.extend(self.clash(&without(puzzle, &removed))?);
        }
        self.shrink(removed, |this, cells| this.is_solvable(&without(puzzle, cells)))
    }

    /// Of some `choices` of cells, the one without which the puzzle has the fewest solutions, if
    /// any.
    fn best_removal(
        &mut self,
        puzzle: &P,
        choices: Vec<Vec<usize>>,
    ) -> Result<Option<Vec<usize>>, Halted> {
        const MOST_COUNTED: u64 = 1000;
        let trials = Vec::from_iter(choices.iter().map(|cells| without(puzzle, cells)));
        let outcomes = self.solve_all(&trials, Goal::FirstSolution)?;
        let solvable = (0..trials.len()).filter(|&at| outcomes[at].status().has_solution());
        let count =
            |&at: &usize| trials[at].count(self.solver, MOST_COUNTED, self.halt).solutions();
        Ok(solvable.min_by_key(count).map(|at| choices[at].clone()))
    }

    /// Some givens that have no solution together, though they have without any one of them.
    fn clash(&mut self, puzzle: &P) -> Result<Vec<usize>, Halted> {
        let (all, values) = (clues(puzzle), puzzle.givens().values());
        let empty = without(puzzle, &all);
        self.shrink(all, |this, cells| {
            let givens = Vec::from_iter(cells.iter().map(|&cell| (cell, values[cell])));
            Ok(!this.is_solvable(&with(&empty, &givens))?)
        })
    }

    /// The givens to add to a solvable puzzle, each of which is needed. Those of the `label` are
    /// tried first in the cells that were `emptied`, which undoes a typing mistake.
    fn additions(
        &mut self,
        puzzle: &P,
        label: Option<&P::Board>,
        emptied: &[usize],
    ) -> Result<Vec<Clue>, Halted> {
        let fits = |(cell, value): Clue| label.is_none_or(|it| it.values()[cell] == value);
        if self.is_unique(puzzle)? {
            return Ok(Vec::new());
        }
        let (values, size) = (puzzle.givens().values(), puzzle.givens().size());
        let others = (0..values.len()).filter(|&it| values[it] == 0 && size <= LARGEST_SEARCHED);
        let cells = emptied.iter().copied().chain(others);
        let givens = cells.flat_map(|cell| (1..=size as u8).map(move |value| (cell, value)));
        let singles = Vec::from_iter(givens.filter(|&it| fits(it) && puzzle.allows(it.0, it.1)));
        let trials = Vec::from_iter(singles.iter().map(|&given| with(puzzle, &[given])));
        let outcomes = self.solve_all(&trials, Goal::Uniqueness)?;
        if let Some(at) = outcomes.iter().position(|it| it.status() == Status::Unique) {
            return Ok(vec![singles[at]]);
        }
        let mended = emptied.iter().filter_map(|&cell| Some((cell, label?.values()[cell])));
        let mut added = Vec::from_iter(mended);
        // The digit that the fewest of the first solutions have is likely to leave the fewest of
        // all.
        loop {
            let found = SolutionDigits::of(&with(puzzle, &added), self.solver, self.halt)?;
            let counts = (0..).zip(&found.counts).map(|(at, &count)| (count, found.candidate(at)));
            let useful = counts.filter(|&(count, given)| {
                count < found.solutions && fits(given) && (count > 0 || label.is_some())
            });
            let Some((_, given)) = useful.min() else { break };
            added.push(given);
        }
        self.shrink(added, |this, givens| this.is_unique(&with(puzzle, givens)))
    }

    /// Drops each item, from the last to the first, without which the rest still `suffice`.
    fn shrink<T>(
        &mut self,
        mut items: Vec<T>,
        suffice: impl Fn(&mut Self, &[T]) -> Result<bool, Halted>,
    ) -> Result<Vec<T>, Halted> {
        for at in (0..items.len()).rev() {
            let item = items.remove(at);
            if !suffice(self, &items)? {
                items.insert(at, item);
            }
        }
        Ok(items)
    }

    fn is_solvable(&mut self, puzzle: &P) -> Result<bool, Halted> {
        Ok(self.solve(puzzle, Goal::FirstSolution)?.status().has_solution())
    }

    fn is_unique(&mut self, puzzle: &P) -> Result<bool, Halted> {
        Ok(self.solve(puzzle, Goal::Uniqueness)?.status() == Status::Unique)
    }

    fn solve(&mut self, puzzle: &P, goal: Goal) -> Result<P::Outcome, Halted> {
        self.solve_all(std::slice::from_ref(puzzle), goal)?.pop().ok_or(Halted)
    }

    fn solve_all(&mut self, puzzles: &[P], goal: Goal) -> Result<Vec<P::Outcome>, Halted> {
        let (mut outcomes, halt) = (Vec::new(), self.halt);
        P::solve(self.solver, puzzles, goal, &|| halt.is_due(), &mut outcomes);
        if halt.is_due() { Err(Halted) } else { Ok(outcomes) }
    }
}
