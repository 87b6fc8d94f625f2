//! The first half of `print`.

use super::judged::Judged;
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
            let judged = Judged::of(record, &tools.outcomes, &tools.variant_outcomes);
            let card = match judged {
                Judged::Classic(solved) => {
                    Card::with_outcome(&record.puzzle(), solved.1, &mut tools.rater)
                }
                Judged::Variant(puzzle, outcome) => Card::with_variant_outcome(puzzle, outcome),
            };
            if record.variant().is_some_and(|it| it.rules().is_scattered()) {
                batch.warn(record, "a region or a cage is in pieces, which the page does not link");
            }
            match card {
                Ok(card) => cards.push(card),
                Err(_) => batch.fail(record, format_args!("left out: {judged}")),
            }
        });
        cards
    }
}
