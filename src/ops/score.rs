//! `score`

use std::collections::BTreeMap;

use super::graded::Graded;
use super::solved::TIMED_OUT;
use crate::audit::{Accuracy, Correctness, Grade};
use crate::engine::{Answer, Sudoku};
use crate::input::Entry;
use crate::logic::Level;
use crate::pipeline::{Batch, Evidence, Operation, RecordRef, Tools, Totals, totals};
use crate::reply::Extract;
use crate::rows::{Column, Filter, Row, Schema};
use crate::solver::{Goal, Status};

/// A test of one of these only hides rows. A test of any other column chooses what is scored.
const RESULTS: [Column; 5] =
    [Column::Verdict, Column::BlanksRight, Column::Note, Column::Prediction, Column::Broken];

/// Grades a prediction for each puzzle. Only a malformed record fails.
#[derive(Default)]
pub struct GradePredictions {
    pub predictions: Predictions,
    /// The column for each value of which there are totals.
    pub group_by: Option<Column>,
    pub extract: Extract,
}

pub enum Predictions {
    /// Their place among the input columns that are read.
    Field(usize),
    /// One for each record. The caller compares the counts.
    Listed(Vec<String>),
}

impl Default for Predictions {
    fn default() -> Self {
        Self::Field(0)
    }
}

totals! {
    pub struct Accuracies {
        pub all: Accuracy,
        pub groups: BTreeMap<Box<str>, Accuracy>,
        /// The predictions for sound puzzles that could not be read.
        pub unreadable: u64,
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
            extra: &[Prediction, Broken, Clues, Level, AllRules],
            board: Puzzle,
        }
    };
    type Totals = Accuracies;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Accuracies {
        let needs_levels = batch.shows(Column::Level) || self.group_by == Some(Column::Level);
        if needs_levels || batch.observations().is_some() {
            batch.solve_uncounted(tools, Goal::Uniqueness);
            batch.observe(tools);
        }
        let levels = if needs_levels { levels(tools, batch) } else { Vec::new() };
        let graded = self.grade(tools, batch);
        let row = |record: RecordRef<P>| {
            (&graded[record.index], Column::Level.is(levels.get(record.index).copied().flatten()))
        };

        let tests = batch.filters().iter().filter(|it| !RESULTS.contains(&it.column));
        let (tests, mut totals) = (Vec::from_iter(tests), Accuracies::default());
        for bad in batch.records().malformed() {
            let accuracy = Accuracy::from(&Grade::of_fault(bad.fault));
            batch.with_row(Entry::Malformed(bad), |row| {
                self.add(&mut totals, accuracy, row, &tests)
            });
        }
        for (record, graded) in batch.puzzles().zip(&graded) {
            let accuracy = Accuracy::from(&graded.grade);
            if self.add(&mut totals, accuracy, &record.behind(row(record)), &tests) {
                totals.unreadable += accuracy.count(Correctness::Malformed);
                report(graded, record, batch);
            }
        }
        batch.push_all::<Self, _>(row);
        totals
    }
}

impl GradePredictions {
    /// Each puzzle with its prediction. It is solved only if that is wrong, and no label tells how.
    pub(crate) fn grade<P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
    ) -> Vec<Graded<P>> {
        let number = matches!(self.predictions, Predictions::Listed(_)).then(|| batch.numbers());
        let (mut all, mut unsettled) = (Vec::with_capacity(batch.records().len()), Vec::new());
        for record in batch.puzzles() {
            let reply = match &self.predictions {
                Predictions::Field(field) => record.field(*field),
                Predictions::Listed(all) => {
                    let place = number.as_ref().map(|it| it(record.place()) as usize);
                    place.and_then(|it| all.get(it)).map_or("", String::as_str)
                }
            };
            let mut graded = Graded::new(record.puzzle().into_owned(), reply, self.extract);
            let is_right = |label: &&P::Board| graded.puzzle.mistake(label).is_none();
            if graded.is_wrong() {
                match record.label().and_then(Result::ok).filter(is_right) {
                    Some(label) => graded.compare(Some(label), Status::Solved),
                    None => unsettled.push(record),
                }
            }
            all.push(graded);
        }
        let puzzles = Vec::from_iter(unsettled.iter().map(|it| it.puzzle().into_owned()));
        let Tools { solver, outcomes, .. } = tools;
        P::solve(solver, &puzzles, Goal::FirstSolution, batch.stop(), outcomes);
        for (record, outcome) in unsettled.into_iter().zip(outcomes) {
            all[record.index].compare(outcome.solution(), outcome.status());
            if outcome.status() == Status::Undecided {
                batch.fail(record, TIMED_OUT);
            }
        }
        all
    }

    /// Counts a `row` if it passes the `tests`, and tells whether it does.
    #[inline]
    fn add(
        &self,
        to: &mut Accuracies,
        accuracy: Accuracy,
        row: &dyn Row,
        tests: &[&Filter],
    ) -> bool {
        if !tests.iter().all(|it| it.passes(row)) {
            return false;
        }
        to.all += accuracy;
        if let Some(group) = self.group_by.map(|column| row.value(column).text()) {
            match to.groups.get_mut(&*group) {
                Some(so_far) => *so_far += accuracy,
                None => drop(to.groups.insert(group.into(), accuracy)),
            }
        }
        true
    }
}

/// That of each puzzle which the batch's outcomes show to be unique.
fn levels<P: Sudoku>(tools: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<Option<Level>> {
    let (stop, records) = (batch.stop(), batch.puzzles());
    let level = |record: RecordRef<P>| {
        let halt = batch.halt();
        let level = match tools.outcomes[record.index].status() {
            Status::Unique if !stop() => record.puzzle().level(&mut tools.rater, halt).ok(),
            Status::Undecided => None,
            _ => return None,
        };
        level.is_none().then(|| batch.fail(record, TIMED_OUT));
        level
    };
    records.map(level).collect()
}

#[inline]
fn report<P: Sudoku>(graded: &Graded<P>, record: RecordRef<P>, batch: &mut Batch<P>) {
    let (verdict, givens) = (graded.grade.correctness, record.givens);
    if verdict == Correctness::Malformed {
        batch.warn(record, graded);
    }
    if verdict != Correctness::Correct && batch.observations().is_some() {
        let attempt = |board| Evidence::of_attempt(givens, board, graded.solution.as_ref());
        let evidence = graded.prediction.as_ref().map_or_else(|_| Evidence::of(givens), attempt);
        batch.show_in_report(record, verdict, graded, evidence);
    }
}
