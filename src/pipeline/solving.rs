//! What the jobs that solve have in common.

use std::array;
use std::sync::LazyLock;

use crate::grid::{Cell, Grid};
use crate::input::Records;
use crate::output::Value;
use crate::solver::{Goal, Outcome, Solver, Status};

/// A worker's solver, and room for its outcomes.
pub struct Solving {
    /// The solver, for any further work.
    pub solver: Solver,
    outcomes: Vec<Outcome>,
}

impl Solving {
    /// Starts with no outcomes.
    pub fn new(solver: Solver) -> Self {
        Self { solver, outcomes: Vec::new() }
    }

    /// An outcome for each puzzle of `records`, honouring pencil marks if they have any.
    pub fn solve(&mut self, records: &Records, goal: Goal) -> &[Outcome] {
        self.solver.solve_any(records.written(), goal, &mut self.outcomes);
        &self.outcomes
    }

    /// The outcomes of the last [`Solving::solve`].
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }
}

/// The `note` that goes with an outcome: empty, or why the puzzle has no unique solution.
#[inline(always)]
pub fn note(outcome: &Outcome, puzzle: &Grid) -> Value<'static> {
    match outcome.status() {
        Status::Unique | Status::Solved => Value::Empty,
        _ => cause(outcome, puzzle),
    }
}

fn cause(outcome: &Outcome, puzzle: &Grid) -> Value<'static> {
    // Whole files of such puzzles exist, so the 81 sentences are made once.
    static AMBIGUOUS: LazyLock<[String; 81]> = LazyLock::new(|| {
        array::from_fn(|index| format!("two solutions differ at {}", Cell::from_index(index)))
    });
    match (outcome.status(), outcome.ambiguous_cell()) {
        (Status::Multiple, Some(cell)) => Value::Name(&AMBIGUOUS[cell.index()]),
        (Status::Multiple, None) => Value::Name("more than one solution"),
        (Status::Conflict, _) => puzzle.conflict().into(),
        _ => Value::Name("no solution"),
    }
}
