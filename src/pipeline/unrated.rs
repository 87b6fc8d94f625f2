//! Tests of the input's own ratings, which `rate` leaves empty where nested chains are needed.

use super::operation::Batch;
use super::tools::Tools;
use crate::logic::Difficulty;
use crate::rows::{Filter, Row};
use crate::solver::Status;

impl Batch<'_> {
    /// Fails each puzzle that a filter cannot place for that reason.
    pub(super) fn fail_unrated(&mut self, tools: &mut Tools) {
        let filters = self.copiers.iter().take(1).chain([self.writer]).flat_map(|it| &it.filters);
        let (doubtful, others): (Vec<&Filter>, Vec<_>) =
            filters.filter(|it| it.is_of_input()).partition(|it| it.misplaces_nested_chains());
        if doubtful.is_empty() {
            return;
        }
        for record in self.puzzles().filter(|it| it.variant().is_none()) {
            let (is_empty, puzzle) =
                (|it: &&Filter| record.value(it.column).text().is_empty(), record.puzzle());
            if doubtful.iter().any(is_empty)
                && others.iter().all(|it| it.passes(&record))
                && tools.solver.solve(&puzzle).status() == Status::Unique
                && tools
                    .rater
                    .rate_up_to(&puzzle, Difficulty::MAX)
                    .is_some_and(|it| it.value().is_none())
            {
                let cause = "it needs nested chains and has no rating, so --where cannot place it";
                self.fail(record, format_args!("{cause}; rate the file with --nested first"));
            }
        }
    }
}
