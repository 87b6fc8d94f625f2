//! The columns that the solver fills, in any operation.

use std::array;
use std::sync::LazyLock;

use crate::engine::{Answer, Digits, Sudoku};
use crate::pipeline::{Batch, Evidence, RecordRef};
use crate::rows::{Column, Row, Value};
use crate::solver::Status;
use crate::variant::Spot;

/// The note on a puzzle whose time ran out.
pub(super) const TIMED_OUT: &str = "undecided within the --timeout";

/// A puzzle's givens, and what the solver says of it.
pub struct Solved<'a, A: Answer>(pub &'a A::Board, pub &'a A);

impl<'a, A: Answer> Solved<'a, A> {
    /// That of `record`, among the `outcomes` of its batch.
    #[inline(always)]
    pub fn of<P: Sudoku<Board = A::Board>>(record: RecordRef<'a, P>, outcomes: &'a [A]) -> Self {
        Self(record.givens, &outcomes[record.index])
    }

    #[inline(always)]
    pub fn status(&self) -> Status {
        self.1.status()
    }

    /// Empty, or why the puzzle has no unique solution.
    #[inline(always)]
    pub fn note(&self) -> Value<'a> {
        match self.status() {
            Status::Unique | Status::Solved => Value::Empty,
            _ => cause(self.0, self.1),
        }
    }

    /// Fails `record` for its status.
    pub(super) fn reject<P: Sudoku>(&self, record: RecordRef<P>, batch: &mut Batch<P>) {
        batch.fail(record, self.note());
        batch.show_in_report(record, self.status(), self.note(), Evidence::of(self.0));
    }
}

fn cause<'a, A: Answer>(givens: &A::Board, outcome: &'a A) -> Value<'a> {
    match (outcome.status(), outcome.ambiguous_cell()) {
        (Status::Multiple, Some(cell)) => Value::Name(ambiguity(givens.spot(cell))),
        (Status::Multiple, None) => Value::Name("more than one solution"),
        (Status::Conflict, _) => outcome.conflict(givens),
        (Status::Undecided, _) => Value::Name(TIMED_OUT),
        _ => Value::Name("no solution"),
    }
}

/// Whole files of such puzzles exist, so the sentences are made once.
fn ambiguity(Spot(row, column): Spot) -> &'static str {
    static SENTENCES: LazyLock<[String; 625]> = LazyLock::new(|| {
        array::from_fn(|cell| format!("two solutions differ at {}", Spot::of(cell, 25)))
    });
    &SENTENCES[25 * usize::from(row) + usize::from(column)]
}

impl<A: Answer> Row for Solved<'_, A> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let outcome = self.1;
        Some(match column {
            Column::Status => outcome.status().into(),
            Column::Note => self.note(),
            Column::Solution => match outcome.solution() {
                Some(solution) => solution.field(),
                None => Value::Empty,
            },
            Column::Clues => outcome.clues()?.into(),
            Column::Propagated => outcome.effort().propagated.into(),
            Column::Guesses => outcome.effort().guesses.into(),
            Column::Depth => outcome.effort().depth.into(),
            Column::Backtracks => outcome.effort().dead_ends.into(),
            _ => return None,
        })
    }
}

/// The puzzles of a batch that have one solution, each with that.
pub(super) fn unique_puzzles<'a, P: Sudoku>(
    batch: &Batch<P>,
    outcomes: &'a [P::Outcome],
) -> Vec<(P, &'a P::Board)> {
    let solved = batch.puzzles().zip(outcomes.iter().map(Answer::unique_solution));
    solved.filter_map(|(record, it)| it.map(|it| (record.puzzle().into_owned(), it))).collect()
}
