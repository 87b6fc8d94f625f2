//! `score`

use std::collections::BTreeMap;

use super::judged::TIMED_OUT;
use crate::audit::{Accuracy, Correctness, Grade, Score};
use crate::grid::Grid;
use crate::input::{Extract, Fault, Solution, parse_board_prediction, parse_prediction};
use crate::pipeline::{Batch, Evidence, Operation, RecordRef, Tools, Totals, totals};
use crate::rows::{Column, Row, Schema, Value};
use crate::solver::{Goal, Status};
use crate::variant::{Board, Variant, VariantOutcome};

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
            extra: &[Rules, Regions, Cages, Column::Box, Column::Symbols],
            board: Puzzle,
        }
    };
    type Totals = Accuracies;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> Accuracies {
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
            tools.solve(records, Goal::Uniqueness, &batch.stop_signal());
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
struct Compared {
    prediction: Grid,
    score: Score,
    /// What its blanks were compared with, if it is wrong.
    solution: Option<Grid>,
}

impl GradePredictions {
    /// The grade of each puzzle's prediction.
    pub(crate) fn grade(&self, tools: &mut Tools, batch: &mut Batch) -> Vec<Grade> {
        let (puzzles, mut attempts) = (batch.puzzles(), self.compare(tools, batch).into_iter());
        let grade = |record: RecordRef| match record.variant() {
            Some(puzzle) => Some(self.grade_variant(record, puzzle, tools, batch)),
            None => attempts.next().map(|attempt| grade(record, attempt, batch)),
        };
        puzzles.filter_map(grade).collect()
    }

    fn grade_variant(
        &self,
        record: RecordRef,
        puzzle: &Variant,
        tools: &mut Tools,
        batch: &mut Batch,
    ) -> Grade {
        let givens = puzzle.givens();
        let blanks = givens.values().len() - givens.clue_count();
        let prediction =
            match parse_board_prediction(record.field(self.prediction), self.extract, givens) {
                Ok(prediction) => prediction,
                Err(fault) => return unreadable(record, blanks, fault, batch),
            };
        let Some(mistake) = puzzle.mistake(&prediction) else {
            return Grade {
                correctness: Correctness::Correct,
                blanks,
                blanks_right: blanks,
                note: None,
            };
        };
        let label = record.variant_solution().and_then(|label| label.as_ref().ok());
        let (label, mut outcome) =
            (label.filter(|it| puzzle.mistake(it).is_none()), [VariantOutcome::undecided()]);
        if label.is_none() {
            tools.variant_solver.solve_into(
                &[puzzle],
                Goal::FirstSolution,
                &batch.stop_signal(),
                &mut outcome,
            );
        }
        let solution = label.or(outcome[0].solution()).map_or(&[][..], Board::values);
        let note = match outcome[0].status() {
            _ if !solution.is_empty() => mistake,
            Status::Undecided => {
                batch.fail(record, TIMED_OUT);
                format!("{mistake}; the puzzle is {TIMED_OUT}")
            }
            _ => format!("{mistake}; the puzzle has no solution"),
        };
        batch.exhibit(record, Correctness::Wrong, &note, Evidence::Text(prediction.to_string()));
        let cells = givens.values().iter().zip(prediction.values()).zip(solution);
        let blanks_right =
            cells.filter(|&((&given, got), wanted)| given == 0 && got == wanted).count();
        Grade { correctness: Correctness::Wrong, blanks, blanks_right, note: Some(note) }
    }

    /// Compares each prediction with its classic puzzle, which is solved only if that is needed.
    fn compare(&self, tools: &mut Tools, batch: &Batch) -> Vec<Result<Compared, Fault>> {
        let by_label = |record: RecordRef| {
            let (puzzle, prediction) =
                (record.puzzle(), parse_prediction(record.field(self.prediction), self.extract)?);
            // A label is believed only once it is checked.
            let solution = match *record.solution() {
                Solution::Given(label) if label != prediction => {
                    Some(label).filter(|label| Score::new(&puzzle, label, None).is_correct())
                }
                _ => None,
            };
            let score = Score::new(&puzzle, &prediction, solution.as_ref());
            Ok(Compared { prediction, score, solution })
        };
        let classic = || batch.puzzles().filter(|record| record.variant().is_none());
        let mut attempts: Vec<_> = classic().map(by_label).collect();

        let (unsettled, unsolved): (Vec<&mut Compared>, Vec<_>) =
            (attempts.iter_mut().zip(classic()))
                .filter_map(|(attempt, record)| Some((attempt.as_mut().ok()?, record.puzzle())))
                .filter(|(attempt, _)| !attempt.score.is_correct() && attempt.solution.is_none())
                .unzip();
        tools.solver.solve_batch(&unsolved, Goal::FirstSolution, &mut tools.outcomes);
        for ((attempt, puzzle), outcome) in
            unsettled.into_iter().zip(&unsolved).zip(&tools.outcomes)
        {
            attempt.solution = outcome.solution().copied();
            attempt.score = Score::new(puzzle, &attempt.prediction, outcome.solution());
        }
        attempts
    }
}

fn grade(record: RecordRef, attempt: Result<Compared, Fault>, batch: &mut Batch) -> Grade {
    let (puzzle, blanks) = (*record.givens, 81 - record.givens.clue_count());
    let (grade, evidence) = match attempt {
        Err(fault) => return unreadable(record, blanks, fault, batch),
        Ok(Compared { prediction, score, solution }) => {
            let unsolvable = if solution.is_none() { "; the puzzle has no solution" } else { "" };
            let note = score.mistake().map(|mistake| format!("{mistake}{unsolvable}"));
            let correctness =
                if note.is_none() { Correctness::Correct } else { Correctness::Wrong };
            let grade = Grade { correctness, blanks, blanks_right: score.blanks_right(), note };
            (grade, Evidence::Attempt { puzzle, attempt: prediction, solution })
        }
    };
    if let Some(note) = &grade.note {
        batch.exhibit(record, grade.correctness, note, evidence);
    }
    grade
}

fn unreadable(record: RecordRef, blanks: usize, fault: Fault, batch: &mut Batch) -> Grade {
    let note = format!("prediction: {fault}");
    batch.warn(record, &note);
    batch.exhibit(record, Correctness::Malformed, &note, Evidence::of(record));
    Grade { blanks, ..Grade::of_fault(note) }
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
