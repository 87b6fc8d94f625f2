//! `explain` as a table: a short row for each step.

use super::play::{PlayTotals, Player};
use crate::engine::Sudoku;
use crate::logic::Step;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::{Schema, Value};

/// Solves each puzzle as [`Explain`](super::explain::Explain) does. One without a step gets a row
/// all the same.
pub struct ListMoves(pub Player);

impl Operation for ListMoves {
    const SCHEMA: Schema = Schema {
        default: &[Line, StepNumber, Cell, Digit, Technique, Eliminated, Result],
        extra: &[Board, Candidates, Grid, StepValue, Text, Status],
        board: Puzzle,
    };
    type Totals = PlayTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> PlayTotals {
        self.0.each(tools, batch, |record, play, batch| {
            let Some(steps) = play.explain(batch.stop()) else { return Vec::new() };
            for (number, step) in (1_u64..).zip(&steps) {
                let placed = step.placements().next();
                let (cell, digit) = placed.map(|it| (it.cell, u64::from(it.digit.get()))).unzip();
                let (cell, eliminated) =
                    (cell.as_ref().map(|it| Value::Display(it)), eliminated(step));
                let text = batch.shows(Text).then(|| step.text(self.0.language));
                let what = (
                    StepNumber.is(number),
                    Cell.is(cell),
                    Digit.is(digit),
                    Eliminated.is(eliminated.as_ref()),
                );
                let why = (
                    Technique.is(Value::Name(step.technique().name())),
                    StepValue.is(step.value()),
                    Text.is(text.as_ref()),
                );
                let (grid, marks) =
                    (step.before().grid(), batch.shows(Candidates).then(|| step.before().marks()));
                let before = (Board.is(grid), Grid.is(grid), Candidates.is(marks.as_ref()));
                batch.push(record, (what, why, before, &*play));
            }
            if steps.is_empty() {
                let marks = play.game.candidates();
                batch.push(record, (Board.is(play.game.grid()), Candidates.is(&marks), &*play));
            }
            steps
        })
    }
}

/// `r3c2=9 r3c4=9`, if the step removes any candidates.
fn eliminated(step: &Step) -> Option<String> {
    step.eliminations().map(|it| it.to_string()).reduce(|list, next| list + " " + &next)
}
