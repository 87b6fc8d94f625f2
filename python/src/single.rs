//! The functions of one puzzle.

use std::cell::RefCell;

use ninefold::internal::AnyPuzzle;
use ninefold::internal::count_until;
use ninefold::internal::input::parse_puzzle;
use ninefold::internal::pipeline::note;
use ninefold::{Goal, Grid, Outcome, Solver, Status};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::pool;

import_exception!(ninefold._errors, PuzzleError);

thread_local! {
    static SOLVER: RefCell<(Solver, Vec<Outcome>)> = RefCell::default();
}

/// The solution, and a note if there are others.
#[pyfunction]
pub fn solve(puzzle: &str, first: bool) -> PyResult<(String, String)> {
    let position = read(puzzle)?;
    let outcome = outcome(&position, if first { Goal::FirstSolution } else { Goal::Uniqueness });
    let solution = outcome.solution().ok_or_else(|| refusal(&outcome, &position.givens()))?;
    Ok((solution.to_string(), note(&outcome, &position.givens()).to_string()))
}

#[pyfunction]
pub fn count(py: Python<'_>, puzzle: &str, limit: u64, threads: usize) -> PyResult<u64> {
    let position = read(puzzle)?;
    // Most puzzles are settled sooner than a thread has started.
    match outcome(&position, Goal::Uniqueness).status() {
        Status::Multiple if limit <= 2 => Ok(limit),
        Status::Multiple => pool::run(py, threads, |stop| {
            let (solver, is_stopped) = (&mut Solver::new(), &|| stop.is_set());
            let count = match &position {
                AnyPuzzle::Givens(grid) => count_until(solver, grid, limit, is_stopped),
                AnyPuzzle::Marks(marks) => count_until(solver, marks, limit, is_stopped),
            };
            count.map_or(0, |count| count.solutions())
        }),
        status => Ok(status.has_solution().into()),
    }
}

#[pyfunction]
pub fn canonical(puzzle: &str) -> PyResult<String> {
    Ok(read(puzzle)?.givens().canonical().to_string())
}

pub fn read(puzzle: &str) -> PyResult<AnyPuzzle> {
    parse_puzzle(puzzle)
        .map_err(|fault| PuzzleError::new_err((Status::Malformed.name(), fault.to_string())))
}

pub fn outcome(position: &AnyPuzzle, goal: Goal) -> Outcome {
    SOLVER.with_borrow_mut(|(solver, outcomes)| {
        match *position {
            AnyPuzzle::Givens(grid) => solver.solve_batch(&[grid], goal, outcomes),
            AnyPuzzle::Marks(marks) => solver.solve_batch(&[marks], goal, outcomes),
        }
        outcomes[0]
    })
}

/// The exception for a puzzle without a solution.
pub fn refusal(outcome: &Outcome, puzzle: &Grid) -> PyErr {
    PuzzleError::new_err((outcome.status().name(), note(outcome, puzzle).to_string()))
}
