//! The functions of one puzzle that take less time than setting up a batch would. They give `None`
//! for all but classic givens, since the rest needs a batch's reader or its answer to Ctrl-C.

use std::cell::RefCell;
use std::sync::atomic::Ordering;

use ninefold::internal::input::parse_puzzle;
use ninefold::internal::ops::count::Limit;
use ninefold::internal::ops::solve::Solve;
use ninefold::internal::ops::solved::Solved;
use ninefold::internal::{AnyPuzzle, Puzzles, count_until};
use ninefold::{Goal, Outcome, Solver, Status};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::pool::{self, Threads};

import_exception!(ninefold._errors, PuzzleError);

thread_local! {
    static SOLVER: RefCell<(Solver, Vec<Outcome>)> = RefCell::default();
}

/// The solution, and a note if there are others.
#[pyfunction]
pub fn solve(puzzle: &str, first: bool) -> PyResult<Option<(String, String)>> {
    let Some(puzzle) = givens(puzzle) else { return Ok(None) };
    let outcome = outcome(puzzle, Solve { first }.goal());
    let note = Solved(&puzzle.givens(), &outcome).note().to_string();
    match outcome.solution() {
        Some(solution) => Ok(Some((solution.to_string(), note))),
        None => Err(PuzzleError::new_err((outcome.status().name(), note))),
    }
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzle: &str,
    limit: u64,
    threads: Option<usize>,
) -> PyResult<Option<u64>> {
    let (Some(puzzle), limit) = (givens(puzzle), Limit(limit).get()) else { return Ok(None) };
    // Most puzzles are settled sooner than a thread has started.
    Ok(Some(match outcome(puzzle, Goal::Uniqueness).status() {
        Status::Multiple if limit <= 2 => limit,
        Status::Multiple => pool::run(py, Threads::all(threads), |watch| {
            let is_stopped = &|| watch.stop.load(Ordering::Relaxed);
            count_until(&mut Solver::new(), Puzzles::Mixed(&[puzzle]), limit, is_stopped)[0]
                .solutions()
        })?,
        status => status.has_solution().into(),
    }))
}

#[pyfunction]
pub fn canonical(puzzle: &str) -> Option<String> {
    Some(givens(puzzle)?.givens().canonical().to_string())
}

fn givens(puzzle: &str) -> Option<AnyPuzzle> {
    parse_puzzle(puzzle.as_bytes()).ok().filter(|it| matches!(it, AnyPuzzle::Givens(_)))
}

pub fn malformed(cause: impl ToString) -> PyErr {
    PuzzleError::new_err((Status::Malformed.name(), cause.to_string()))
}

fn outcome(puzzle: AnyPuzzle, goal: Goal) -> Outcome {
    SOLVER.with_borrow_mut(|(solver, outcomes)| {
        solver.solve_batch(&[puzzle], goal, outcomes);
        outcomes[0]
    })
}
