//! `dedupe`

use std::sync::OnceLock;

use super::matching::{Matcher, Matches};
use super::validate::solution_mistake;
use crate::engine::{Digits, Sudoku};
use crate::pipeline::{Batch, Operation, Tools, totals};
use crate::rows::Column::*;
use crate::rows::Schema;

/// Gives a row for each puzzle that its matcher has not met.
///
/// A row is written before its copies are read. So if its solution is wrong, the first copy that
/// would have been the better choice fails.
pub struct Dedupe {
    pub matcher: Matcher,
    /// The line of one such copy.
    pub better_copy: OnceLock<u64>,
}

impl Dedupe {
    pub fn new(matcher: Matcher) -> Self {
        Self { matcher, better_copy: OnceLock::new() }
    }

    /// Whether each puzzle is free of a wrong solution, and the records that it matches.
    fn check<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> (Vec<bool>, Matches) {
        let good = Vec::from_iter(batch.puzzles().map(|it| solution_mistake(it, None).is_none()));
        let keys = self.matcher.solve_for_keys(tools, batch);
        let matches = self.matcher.find(&keys, &good, batch);
        (good, matches)
    }
}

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
    const SCHEMA: Schema =
        Schema { default: &[Line, Puzzle], extra: &[Solution, Clues, AllRules], board: Puzzle };
    type Totals = DedupeTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> DedupeTotals {
        let (good, matches) = self.check(tools, batch);
        let mut totals = DedupeTotals::default();
        batch.each(|record, batch| {
            match (matches.leak(record.index), matches.duplicate(record.index)) {
                (Some(_), _) => totals.leaked += 1,
                (None, Some(kept)) => {
                    totals.duplicates += 1;
                    if good[record.index] && !kept.is_good() {
                        self.better_copy.get_or_init(|| record.line);
                        let same = self.matcher.describe(kept, record.file);
                        let mend = "validate --duplicates --good FILE keeps this copy instead";
                        batch.fail(record, format_args!("{same}, whose solution is wrong; {mend}"));
                    }
                }
                (None, None) => {
                    totals.kept += 1;
                    let solution = batch.carried_solution(record).map(Digits::field);
                    batch.push(record, Solution.is(solution));
                }
            }
        });
        totals
    }

    fn recall<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>, _: &DedupeTotals) {
        self.check(tools, batch);
    }
}
