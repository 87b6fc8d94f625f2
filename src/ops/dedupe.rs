//! `dedupe`

use super::matching::Matcher;
use crate::pipeline::{Batch, Operation, Tools, totals};
use crate::rows::Column::*;
use crate::rows::{Schema, Value};

/// Gives a row for each puzzle that its matcher has not met.
pub struct Dedupe(pub Matcher);

totals! {
    /// What became of the puzzles. One that is both a duplicate and leaked counts as leaked.
    pub struct DedupeTotals {
        /// Those with a row.
        pub kept: u64,
        /// Those that repeat an earlier one.
        pub duplicates: u64,
        /// Those that the other files hold.
        pub leaked: u64,
    }
}

impl Operation for Dedupe {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle],
        extra: &[Solution, Clues, Rules, Regions, Cages],
        board: Puzzle,
    };
    type Totals = DedupeTotals;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> DedupeTotals {
        let matches = self.0.find(&self.0.solve_for_keys(tools, batch), batch);
        let mut totals = DedupeTotals::default();
        batch.each(|record, batch| match (matches.leak(record), matches.duplicate(record)) {
            (Some(_), _) => totals.leaked += 1,
            (None, Some(_)) => totals.duplicates += 1,
            (None, None) => {
                totals.kept += 1;
                let classic = batch.carried_solution(record).map(Value::from);
                let solution = classic.or(batch.carried_board(record).map(Value::from));
                batch.push(record, Solution.is(solution));
            }
        });
        totals
    }

    fn recall(&self, tools: &mut Tools, batch: &mut Batch) {
        self.0.recall_input(tools, batch);
    }
}
