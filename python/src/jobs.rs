//! The batch functions. Each fills the columns of its command, and returns the table's lexicon.

use std::fmt::Write;
use std::slice;

use ninefold::internal::Key;
use ninefold::internal::output::Value;
use ninefold::internal::pipeline::note;
use ninefold::{Difficulty, Equivalence, Goal, Grid, Rating, Status};
use pyo3::prelude::*;

use crate::batch::{Batch, Grain, Worker};
use crate::rows::{BadRow, Rows};
use crate::table::Share;
use crate::value_error;

const SOLVING: Grain = Grain { fewest: 256, most: 2048 };
const COMPARING: Grain = Grain { fewest: 32, most: 512 };
const RATING: Grain = Grain { fewest: 1, most: 256 };

const RATED_COLUMNS: [&str; 7] =
    ["rating", "pearl", "diamond", "level", "hardest", "techniques", "note"];

#[pyfunction]
pub fn solve_many(py: Python<'_>, batch: Batch, first: bool) -> PyResult<Vec<String>> {
    let goal = if first { Goal::FirstSolution } else { Goal::Uniqueness };
    batch.run(py, SOLVING, &|worker, share| {
        worker.solve(goal);
        write_verdicts(worker, share, |_| None);
        let (outcomes, bad) = (&worker.outcomes, &worker.rows.bad);
        share.integers("propagated", bad, |index| outcomes[index].propagated() as u64);
        share.integers("guesses", bad, |index| outcomes[index].guesses());
        share.integers("depth", bad, |index| outcomes[index].depth() as u64);
        share.integers("backtracks", bad, |index| outcomes[index].backtracks());
    })
}

#[pyfunction]
pub fn rate_many(py: Python<'_>, batch: Batch) -> PyResult<Vec<String>> {
    batch.run(py, RATING, &|worker, share| {
        worker.solve(Goal::Uniqueness);
        let rates = RATED_COLUMNS.iter().any(|name| share.wants(name));
        let indexes = 0..worker.outcomes.len();
        let ratings: Vec<_> = indexes.map(|index| rates.then(|| rate(worker, index))?).collect();
        write_verdicts(worker, share, |index| {
            let is_nested = ratings[index].as_ref()?.value().is_none();
            is_nested.then_some("needs nested chains: 9.5 or more")
        });
        write_ratings(share, &worker.rows.bad, |index| ratings[index].as_ref());
    })
}

#[pyfunction]
pub fn canonical_many(py: Python<'_>, batch: Batch) -> PyResult<Vec<String>> {
    batch.run(py, COMPARING, &|worker, share| {
        let Rows { puzzles, bad, .. } = &worker.rows;
        if share.wants("canonical") {
            let forms: Vec<_> = puzzles.iter().map(Grid::canonical).collect();
            share.grids("canonical", bad, |index| Some(&forms[index]));
        }
        share.words("note", bad, |row| row.map_or_else(cause, |_| Value::Empty));
    })
}

/// The column `key`: a text that exactly the puzzles share which `dedupe --by` finds the same.
#[pyfunction]
pub fn key_many(py: Python<'_>, batch: Batch, by: &str) -> PyResult<Vec<String>> {
    let by = match by {
        "symmetry" => Equivalence::Symmetry,
        "exact" => Equivalence::Exact,
        "solution" => Equivalence::Solution,
        _ => {
            return Err(value_error(format!("by is {by:?}: expected symmetry, exact or solution")));
        }
    };
    batch.run(py, COMPARING, &|worker, share| {
        worker.outcomes.clear();
        if by == Equivalence::Solution {
            worker.solve(Goal::Uniqueness);
        }
        let Worker { rows, outcomes, .. } = &*worker;
        let mut keys = Key::of_all(&rows.puzzles, by, outcomes);
        for (&index, marks) in rows.marked.iter().zip(&rows.marks) {
            let outcome = outcomes.get(index..).unwrap_or_default();
            keys[index] = Key::of_all(slice::from_ref(marks), by, outcome).remove(0);
        }
        let keys: Vec<_> = keys.iter().map(spell).collect();
        share.words("key", &rows.bad, |row| row.ok().map(|index| &keys[index]).into());
    })
}

fn spell(key: &Key) -> String {
    match key {
        // Two digits are below 100, so each pair fits one ASCII character.
        Key::Givens(pairs) => {
            pairs.iter().map(|pair| char::from(28 + pair / 16 * 10 + pair % 16)).collect()
        }
        Key::Marks(marks) => marks.to_string(),
    }
}

fn rate(worker: &mut Worker, index: usize) -> Option<Rating> {
    if worker.stop.is_set() || worker.outcomes[index].status() != Status::Unique {
        return None;
    }
    let rater = worker.rater.get_or_insert_default();
    match worker.rows.marks_of(index) {
        Some(marks) => rater.rate(marks).ok(),
        None => rater.rate_unique(&worker.rows.puzzles[index], Difficulty::MIN..=Difficulty::MAX),
    }
}

/// What the solver says of each row. A `remark` takes the place of its note.
fn write_verdicts(
    worker: &Worker,
    share: &mut Share,
    remark: impl Fn(usize) -> Option<&'static str>,
) {
    let Worker { rows: Rows { puzzles, bad, .. }, outcomes, .. } = worker;
    share.grids("solution", bad, |index| outcomes[index].solution());
    share.words("status", bad, |row| {
        Value::Name(row.map_or(Status::Malformed, |index| outcomes[index].status()).name())
    });
    share.words("note", bad, |row| {
        row.map_or_else(cause, |index| {
            remark(index).map_or_else(|| note(&outcomes[index], &puzzles[index]), Value::Name)
        })
    });
}

pub fn write_ratings<'r>(
    share: &mut Share,
    bad: &[BadRow],
    rating: impl Fn(usize) -> Option<&'r Rating>,
) {
    share.decimals("rating", bad, |index| rating(index)?.value());
    share.decimals("pearl", bad, |index| rating(index)?.pearl());
    share.decimals("diamond", bad, |index| rating(index)?.diamond());
    let of_row = |row: Result<usize, &BadRow>| rating(row.ok()?);
    share.words("level", bad, |row| of_row(row).map(|it| Value::Name(it.level().name())).into());
    share.words("hardest", bad, |row| {
        of_row(row).and_then(Rating::hardest).map(|it| Value::Name(it.name())).into()
    });
    if share.wants("techniques") {
        let lists: Vec<_> =
            (0..share.len() - bad.len()).map(|index| rating(index).map(list)).collect();
        share.words("techniques", bad, |row| {
            row.ok().and_then(|index| lists[index].as_ref()).into()
        });
    }
}

/// `name:count;name:count`
fn list(rating: &Rating) -> String {
    rating.techniques().fold(String::new(), |mut list, (technique, count)| {
        let separator = if list.is_empty() { "" } else { ";" };
        let _ = write!(list, "{separator}{technique}:{count}");
        list
    })
}

fn cause(bad: &BadRow) -> Value<'_> {
    Value::Text(&bad.cause)
}
