//! The first half of `print`.

use super::solved::{Solved, TIMED_OUT};
use crate::engine::{Answer, Digits, Sudoku};
use crate::pipeline::{Batch, Operation, Tools};
use crate::print::Card;
use crate::rows::Schema;
use crate::solver::Goal;

/// Solves and rates the puzzles, and collects those that can be printed. The others fail.
pub struct MakeCards;

/// The optional fields of a record, which name its level. The first that is not empty counts.
pub const LEVEL_COLUMNS: [&str; 2] = ["level", "difficulty"];

impl Operation for MakeCards {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<Card>;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<Card> {
        batch.solve(tools, Goal::Uniqueness);
        let mut cards = Vec::new();
        batch.each(|record, batch| {
            let (puzzle, halt) = (record.puzzle(), batch.halt());
            let solved = Solved::of(record, &tools.outcomes);
            let Some(solution) = solved.1.unique_solution() else {
                return batch.fail(record, format_args!("left out: {}", solved.note()));
            };
            let Ok(level) = puzzle.level(&mut tools.rater, halt) else {
                return batch.fail(record, format_args!("left out: {TIMED_OUT}"));
            };
            let (face, marks) = (puzzle.to_variant().into_owned(), record.marks());
            let card = Card::of_solved(face, marks, solution.to_board(), level);
            let [level, difficulty] = record.optional_fields();
            cards.push(card.own_level(level.or(difficulty).unwrap_or_default()));
        });
        cards
    }
}
