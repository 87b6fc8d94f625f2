//! `score`

use std::collections::BTreeMap;

use super::solved::TIMED_OUT;
use crate::audit::{Accuracy, Correctness, Grade};
use crate::engine::{Answer, Digits, Sudoku};
use crate::input::{Extract, Fault};
use crate::pipeline::{Batch, Evidence, Operation, RecordRef, Tools, Totals, totals};
use crate::rows::{Column, Row, Schema, Value};
use crate::solver::{Goal, Status};

/// Grades a prediction for each puzzle. Only a malformed record fails.
#[derive(Default)]
pub struct GradePredictions {
    /// The place of the predictions among the input columns that are read.
    pub prediction: usize,
    /// That of the column for each value of which there are totals.
    pub group_by: Option<usize>,
    pub extract: Extract,
}

totals! {
    pub struct Accuracies {
        pub all: Accuracy,
        pub groups: BTreeMap<Box<str>, Accuracy>,
    }
}

impl Totals for Accuracy {
    fn absorb(&mut self, later: Self) {
        *self += later;
    }
}

impl Operation for GradePredictions {
    const SCHEMA: Schema = {
        use Column::*;
        Schema {
            default: &[Line, Verdict, Blanks, BlanksRight, Note],
            extra: &[AllRules],
            board: Puzzle,
        }
    };
    type Totals = Accuracies;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Accuracies {
        let (mut totals, records) = (Accuracies::default(), batch.records());
        let mut add = |grade: &Grade, place| {
            totals.all += grade.into();
            let Some(group) = self.group_by.map(|field| records.field(place, field)) else {
                return;
            };
            match totals.groups.get_mut(group) {
                Some(so_far) => *so_far += grade.into(),
                None => drop(totals.groups.insert(group.into(), grade.into())),
            }
        };
        records.malformed().iter().for_each(|bad| add(&Grade::of_fault(bad.fault), bad.place));
        if batch.observations().is_some() {
            batch.solve_aside(tools, Goal::Uniqueness);
            batch.observe(tools);
        }
        let grades = self.grade(tools, batch);
        batch.each(|record, batch| {
            add(&grades[record.index], record.place());
            batch.push(record, &grades[record.index]);
        });
        totals
    }
}

/// A prediction that could be read.
enum Prediction<'a, B> {
    Correct,
    Wrong {
        board: B,
        mistake: String,
        /// The label, if that is right.
        solution: Option<&'a B>,
    },
}

impl GradePredictions {
    /// The grade of each puzzle's prediction. A puzzle is solved only if that is needed.
    pub(crate) fn grade<P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
    ) -> Vec<Grade> {
        let predictions = Vec::from_iter(batch.puzzles().map(|record| (record, self.read(record))));
        let unsettled = predictions
            .iter()
            .filter(|it| matches!(it.1, Ok(Prediction::Wrong { solution: None, .. })));
        let unsettled = Vec::from_iter(unsettled.map(|(record, _)| record.puzzle().into_owned()));
        let Tools { solver, outcomes, .. } = tools;
        P::solve(solver, &unsettled, Goal::FirstSolution, &batch.stop_signal(), outcomes);
        let mut outcomes = outcomes.iter();
        predictions
            .into_iter()
            .map(|(record, it)| grade(record, it, &mut outcomes, batch))
            .collect()
    }

    fn read<'a, P: Sudoku>(
        &self,
        record: RecordRef<'a, P>,
    ) -> Result<Prediction<'a, P::Board>, Fault> {
        let puzzle = record.puzzle();
        let board = puzzle.read_prediction(record.field(self.prediction), self.extract)?;
        let Some(mistake) = puzzle.mistake(&board) else { return Ok(Prediction::Correct) };
        let solution =
            record.label().and_then(Result::ok).filter(|it| puzzle.mistake(it).is_none());
        Ok(Prediction::Wrong { board, mistake, solution })
    }
}

/// It takes the next of the `outcomes` if the prediction is wrong and no label tells how wrong.
fn grade<'a, P: Sudoku>(
    record: RecordRef<P>,
    prediction: Result<Prediction<'a, P::Board>, Fault>,
    outcomes: &mut impl Iterator<Item = &'a P::Outcome>,
    batch: &mut Batch<P>,
) -> Grade {
    let givens = record.givens;
    let blanks = givens.values().len() - givens.clue_count();
    let (board, mut note, label) = match prediction {
        Ok(Prediction::Wrong { board, mistake, solution }) => (board, mistake, solution),
        Ok(Prediction::Correct) => {
            return Grade {
                correctness: Correctness::Correct,
                blanks,
                blanks_right: blanks,
                note: None,
            };
        }
        Err(fault) => {
            let note = format!("prediction: {fault}");
            batch.warn(record, &note);
            batch.exhibit(record, Correctness::Malformed, &note, Evidence::of(givens));
            return Grade { blanks, ..Grade::of_fault(note) };
        }
    };
    let outcome = label.is_none().then(|| outcomes.next()).flatten();
    let solution = label.or(outcome.and_then(Answer::solution));
    if outcome.is_some_and(|it| it.status() == Status::Undecided) {
        batch.fail(record, TIMED_OUT);
        note += &format!("; the puzzle is {TIMED_OUT}");
    } else if solution.is_none() {
        note += "; the puzzle has no solution";
    }
    batch.exhibit(
        record,
        Correctness::Wrong,
        &note,
        Evidence::of_attempt(givens, &board, solution),
    );
    let cells =
        givens.values().iter().zip(board.values()).zip(solution.map_or(&[][..], Digits::values));
    let blanks_right =
        cells.filter(|&((&given, got), wanted)| (given == 0) & (got == wanted)).count();
    Grade { correctness: Correctness::Wrong, blanks, blanks_right, note: Some(note) }
}

impl Row for Grade {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        Some(match column {
            Column::Verdict => Value::Name(self.correctness.name()),
            Column::Blanks => self.blanks.into(),
            Column::BlanksRight => self.blanks_right.into(),
            Column::Note => self.note.as_ref().into(),
            _ => return None,
        })
    }
}
