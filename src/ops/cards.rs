//! The first half of `print`.

use super::solved::{Solved, TIMED_OUT};
use crate::engine::{Answer, Digits, Sudoku};
use crate::pipeline::{Batch, Operation, Tools};
use crate::print::Card;
use crate::rows::Schema;
use crate::solver::Goal;

/// Solves and rates the puzzles, and collects those that can be printed. The others fail.
pub struct MakeCards;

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
            cards.push(Card::of_solved(face, marks, solution.to_board(), level));
        });
        cards
    }
}
