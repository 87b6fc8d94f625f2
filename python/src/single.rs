//! The functions of one puzzle that take less time than setting up a batch would. Each returns
//! `None` unless the puzzle is classic givens. The package then runs it as a batch, which reads
//! every form and answers Ctrl-C.

use std::cell::RefCell;

use ninefold::internal::engine::Classic;
use ninefold::internal::input::parse_puzzle;
use ninefold::internal::ops::count::Limit;
use ninefold::internal::ops::graded::Graded;
use ninefold::internal::ops::solve::Solve;
use ninefold::internal::ops::solved::Solved;
use ninefold::internal::rows::{Column, Row};
use ninefold::internal::{AnyPuzzle, Puzzles, count_until};
use ninefold::{Goal, Grid, Outcome, Rater, Solver, Status};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{parse, puzzle_error};
use crate::pool::{self, Threads};

thread_local! {
    static SOLVER: RefCell<(Solver, Vec<Outcome>)> = RefCell::default();
    static RATER: RefCell<Rater> = RefCell::default();
}

/// The solution, and a note if there are others.
#[pyfunction]
pub fn solve(puzzle: &Bound<'_, PyAny>, first: bool) -> PyResult<Option<(String, String)>> {
    let Some(puzzle) = givens(puzzle) else { return Ok(None) };
    let outcome = outcome(puzzle, Solve { first }.goal());
    let note = Solved(&puzzle.givens(), &outcome).note().to_string();
    match outcome.solution() {
        Some(solution) => Ok(Some((solution.to_string(), note))),
        None => Err(puzzle_error(outcome.status(), note)),
    }
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzle: &Bound<'_, PyAny>,
    limit: u64,
    threads: Option<usize>,
) -> PyResult<Option<u64>> {
    let (Some(puzzle), limit) = (givens(puzzle), Limit(limit).get()) else { return Ok(None) };
    // Most puzzles are settled sooner than a thread has started.
    Ok(Some(match outcome(puzzle, Goal::Uniqueness).status() {
        Status::Multiple if limit <= 2 => limit,
        Status::Multiple => pool::run(py, Threads::all(threads), |monitor| {
            let is_stopped = &|| monitor.is_stopped();
            count_until(&mut Solver::new(), Puzzles::Mixed(&[puzzle]), limit, is_stopped)[0]
                .solutions()
        })?,
        status => status.has_solution().into(),
    }))
}

#[pyfunction]
pub fn canonical(puzzle: &Bound<'_, PyAny>) -> Option<String> {
    Some(givens(puzzle)?.givens().canonical().to_string())
}

/// The rating, the pearl, the diamond, the level, the hardest technique, and the steps of each.
type RatingValues =
    ([Option<f64>; 3], &'static str, Option<&'static str>, Vec<(&'static str, usize)>);

#[pyfunction]
pub fn rate(py: Python<'_>, puzzle: &Bound<'_, PyAny>) -> Option<RatingValues> {
    let puzzle = givens(puzzle)?;
    let rating = py.detach(|| RATER.with_borrow_mut(|rater| rater.rate(&puzzle).ok()))?;
    let values = [rating.value(), rating.pearl(), rating.diamond()].map(|it| it.map(f64::from));
    let steps = rating.techniques().map(|(technique, steps)| (technique.name(), steps)).collect();
    Some((values, rating.level().name(), rating.hardest().map(|it| it.name()), steps))
}

/// The verdict, the blanks, those that are right, the note, the prediction, and what that breaks.
type GradeValues = (&'static str, usize, usize, Option<String>, Option<String>, usize);

#[pyfunction]
pub fn score(
    puzzle: &Bound<'_, PyAny>,
    reply: &str,
    extract: &str,
) -> PyResult<Option<GradeValues>> {
    let Some(puzzle) = givens(puzzle) else { return Ok(None) };
    let mut graded = Graded::new(Classic::from(puzzle), reply, parse(extract)?);
    if graded.is_wrong() {
        let outcome = outcome(puzzle, Goal::FirstSolution);
        graded.compare(outcome.solution(), outcome.status());
    }
    let text = |column| Some(graded.value(column).to_string()).filter(|it| !it.is_empty());
    let (grade, note, prediction) = (&graded.grade, text(Column::Note), text(Column::Prediction));
    let verdict = grade.correctness.name();
    Ok(Some((verdict, grade.blanks, grade.blanks_right, note, prediction, graded.broken())))
}

/// The classic givens in a string, or in a sequence of 81 numbers.
fn givens(puzzle: &Bound<'_, PyAny>) -> Option<AnyPuzzle> {
    let read = match puzzle.cast::<PyString>() {
        Ok(text) => parse_puzzle(text.to_str().ok()?.as_bytes()).ok(),
        Err(_) => Grid::from_values(puzzle.extract().ok()?).ok().map(AnyPuzzle::Givens),
    };
    read.filter(|it| matches!(it, AnyPuzzle::Givens(_)))
}

fn outcome(puzzle: AnyPuzzle, goal: Goal) -> Outcome {
    SOLVER.with_borrow_mut(|(solver, outcomes)| {
        solver.solve_batch(&[puzzle], goal, outcomes);
        outcomes[0]
    })
}
