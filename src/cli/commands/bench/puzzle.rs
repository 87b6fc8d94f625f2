//! The kinds of puzzle that can be timed, each with its solver.

use std::fmt::{self, Display};

use super::printed::{check_solutions, solves};
use crate::engine::Answer;
use crate::output::suffix_of;
use crate::variant::Cells;
use crate::{Backend, Board, Goal, Outcome, Puzzle, Solver};
use crate::{Variant, VariantOutcome, VariantSolver};

/// A puzzle that can be timed. It displays as the line that programs get.
pub trait BenchPuzzle: Display + Sync + Sized {
    type Solver: Clone + Send + Sync;
    type Answer: Answer;
    /// Whether its solver can be told which back end to use.
    const HAS_BACKENDS: bool;

    fn solver(backend: Backend) -> anyhow::Result<Self::Solver>;

    fn solve(solver: &mut Self::Solver, batch: &[Self], goal: Goal, out: &mut Vec<Self::Answer>);

    /// Whether the solution, if there is one, obeys the rules.
    fn accepts(&self, answer: &Self::Answer) -> bool;

    /// Checks the solutions in a program's `output`, and tells whether there are any.
    fn check(output: &[u8], puzzles: &[Self], answers: &[Self::Answer]) -> Result<bool, String>;

    /// What our program must be told, beyond the line.
    fn argument(&self) -> Option<String> {
        None
    }
}

impl<P: Puzzle + Display> BenchPuzzle for P {
    type Solver = Solver;
    type Answer = Outcome;
    const HAS_BACKENDS: bool = true;

    fn solver(backend: Backend) -> anyhow::Result<Solver> {
        Ok(Solver::with_backend(backend)?)
    }

    fn solve(solver: &mut Solver, batch: &[Self], goal: Goal, out: &mut Vec<Outcome>) {
        solver.solve_batch(batch, goal, out);
    }

    fn accepts(&self, answer: &Outcome) -> bool {
        answer.solution().is_none_or(|solution| solves(solution, self))
    }

    fn check(output: &[u8], puzzles: &[Self], answers: &[Outcome]) -> Result<bool, String> {
        check_solutions(output, puzzles, answers)
    }
}

/// A variant in our own symbols, so that every program sees the same.
#[derive(Clone)]
pub struct VariantLine(Variant);

impl VariantLine {
    pub fn new(puzzle: &Variant) -> anyhow::Result<Self> {
        let givens = Board::from_values(puzzle.givens().values())?;
        Ok(Self(Variant::new(givens, puzzle.rules().clone())?))
    }
}

impl Display for VariantLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.givens(), suffix_of(&self.0))
    }
}

impl BenchPuzzle for VariantLine {
    type Solver = VariantSolver;
    type Answer = VariantOutcome;
    const HAS_BACKENDS: bool = false;

    fn solver(_: Backend) -> anyhow::Result<VariantSolver> {
        Ok(VariantSolver::new())
    }

    fn solve(solver: &mut VariantSolver, batch: &[Self], goal: Goal, out: &mut Vec<Self::Answer>) {
        solver.solve_into(&Vec::from_iter(batch.iter().map(|it| &it.0)), goal, &|| false, out);
    }

    fn accepts(&self, answer: &VariantOutcome) -> bool {
        answer.solution().is_none_or(|solution| self.0.mistake(solution).is_none())
    }

    /// Each puzzle's solution must come after the last one's, among any other words.
    fn check(output: &[u8], puzzles: &[Self], answers: &[VariantOutcome]) -> Result<bool, String> {
        let text = String::from_utf8_lossy(output);
        let is_full = |word: &&str| word.len() >= 16 && !word.contains(['.', '0']);
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.').filter(is_full);
        let mut words = words.peekable();
        if words.peek().is_none() {
            return Ok(false);
        }
        for (line, _) in puzzles.iter().zip(answers).filter(|it| it.1.solution().is_some()) {
            let read = |word| Board::read(&Cells::of(word, |_| true), line.0.givens().size(), None);
            if !words.any(|word| read(word).is_ok_and(|it| line.0.mistake(&it).is_none())) {
                return Err(format!("no right solution for {line}"));
            }
        }
        Ok(true)
    }

    fn argument(&self) -> Option<String> {
        let (rows, columns) = self.0.rules().box_shape();
        (!self.0.rules().has_regions()).then(|| format!("--box={rows}x{columns}"))
    }
}
