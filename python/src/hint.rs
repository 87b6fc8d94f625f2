//! A hint, as the JSON of `ninefold hint`.

use ninefold::internal::AnyPuzzle;
use ninefold::internal::{Remark, game_with_outcome};
use ninefold::{Candidate, Game, Goal, Language, Link, PlayerMistake, Step};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::parse;
use crate::single::{outcome, read, refusal};

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    puzzle: &str,
    played: Option<&str>,
    techniques: &str,
    lang: &str,
) -> PyResult<String> {
    let (techniques, language) = (parse(techniques)?, parse(lang)?);
    let position = read(puzzle)?;
    let (givens, outcome) = (position.givens(), outcome(&position, Goal::Uniqueness));
    let game = match &position {
        AnyPuzzle::Givens(_) => game_with_outcome(&givens, None, outcome),
        AnyPuzzle::Marks(marks) => game_with_outcome(&givens, Some(marks), outcome),
    };
    let game = match played.map(read).transpose()? {
        None => game,
        Some(AnyPuzzle::Givens(digits)) => game.played(&digits),
        Some(AnyPuzzle::Marks(marks)) => game.marked(&marks),
    };
    if outcome.solution().is_none() && game.mistakes().is_empty() {
        return Err(refusal(&outcome, &givens));
    }
    let game = game.allowing(techniques);
    Ok(py.detach(|| describe(&game, game.hint().as_ref(), language).to_string()))
}

fn describe(game: &Game, step: Option<&Step>, language: Language) -> Value {
    let result = match step {
        Some(_) => "step",
        None if !game.mistakes().is_empty() => "mistake",
        None if game.is_solved() => "solved",
        None => "stuck",
    };
    let steps = || step.into_iter();
    json!({
        "result": result,
        "technique": step.map(|step| step.technique().name()),
        "placements": Value::from_iter(steps().flat_map(Step::placements).map(mark)),
        "eliminations": Value::from_iter(steps().flat_map(Step::eliminations).map(mark)),
        "pattern": Value::from_iter(steps().flat_map(Step::pattern).map(mark)),
        "links": Value::from_iter(steps().flat_map(Step::links).map(link)),
        "text": step.map_or_else(|| remarks(game, language), |step| step.text(language)),
        "proof": Value::from_iter(steps().flat_map(|step| step.proof(language))),
        "status": game.status().name(),
        "mistakes": Value::from_iter(game.mistakes().iter().map(mistake)),
    })
}

/// Why there is no step.
fn remarks(game: &Game, language: Language) -> String {
    let remarks = Remark::faults(game).into_iter().chain(Remark::ending(game));
    remarks.map(|remark| remark.text(language)).collect::<Vec<_>>().join("\n")
}

fn mark(Candidate { cell, digit }: Candidate) -> Value {
    json!({ "cell": cell.to_string(), "digit": digit.get() })
}

fn link(link: Link) -> Value {
    json!({ "from": mark(link.from), "to": mark(link.to), "strong": link.is_strong })
}

fn mistake(mistake: &PlayerMistake) -> Value {
    let is_entered = matches!(mistake, PlayerMistake::WrongDigit(_));
    let mut object = mark(mistake.candidate());
    object["kind"] = if is_entered { "wrong-digit" } else { "struck-out" }.into();
    object
}
