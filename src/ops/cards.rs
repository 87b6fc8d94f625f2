//! The first half of `print`.

use super::solved::{Solved, TIMED_OUT};
use crate::engine::{Answer, Digits, Sudoku};
use crate::pipeline::{Batch, Operation, Tools};
use crate::print::Card;
use crate::rows::{Column, Row, Schema, Value};
use crate::solver::Goal;

/// Solves and rates the puzzles, and collects those that can be printed. The others fail.
pub struct MakeCards {
    /// The places of the input's columns that name a level. The first that is not empty counts.
    pub level_fields: Vec<usize>,
}

impl Operation for MakeCards {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<Card>;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<Card> {
        batch.solve(tools, Goal::Uniqueness);
        let (mut cards, stop) = (Vec::new(), batch.stop_signal());
        batch.each(|record, batch| {
            let (puzzle, halt) = (record.puzzle(), tools.halt(&stop));
            let solved = Solved::of(record, &tools.outcomes);
            let Some(solution) = solved.1.unique_solution() else {
                return batch.fail(record, format_args!("left out: {}", solved.note()));
            };
            let Ok(level) = puzzle.level(&mut tools.rater, halt) else {
                return batch.fail(record, format_args!("left out: {TIMED_OUT}"));
            };
            let (face, marks) = (puzzle.to_variant().into_owned(), record.marks());
            let card = Card::of_solved(face, marks, solution.to_board(), level);
            let names = self.level_fields.iter().map(|&it| text_of(record.value(Column::Kept(it))));
            let Some(names) = Option::<Vec<_>>::from_iter(names) else {
                return batch.fail(record, "left out: its level is not UTF-8; see --encoding");
            };
            cards.push(names.iter().rev().fold(card, |card, name| card.own_level(name)));
        });
        cards
    }
}

/// What a field says, unless it is bytes.
fn text_of(field: Value) -> Option<String> {
    match field {
        Value::Stored(_) => None,
        Value::Json("null") => Some(String::new()),
        Value::Json(json) => Some(serde_json::from_str(json).unwrap_or_else(|_| json.into())),
        _ => Some(field.text().into()),
    }
}
