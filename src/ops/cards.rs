//! The first half of `print`.

use super::solved::Solved;
use crate::pipeline::{Batch, Operation, Tools};
use crate::print::Card;
use crate::rows::Schema;
use crate::solver::Goal;

/// Solves and rates the puzzles, and collects those that can be printed. The others fail.
pub struct MakeCards;

impl Operation for MakeCards {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<Card>;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> Vec<Card> {
        batch.solve(tools, Goal::Uniqueness);
        let mut cards = Vec::new();
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            match Card::with_outcome(&record.puzzle(), solved.1, &mut tools.rater) {
                Ok(card) => cards.push(card),
                Err(_) => batch.fail(record, format_args!("left out: {}", solved.note())),
            }
        });
        cards
    }
}
