//! Tests of the input's own ratings, which `rate` leaves empty where nested chains are needed.

use super::operation::Batch;
use super::run::Pipeline;
use super::tools::Tools;
use crate::engine::Sudoku;
use crate::rows::{Filter, Row};

impl<P: Sudoku> Batch<'_, P> {
    /// Fails each puzzle that a filter cannot test for that reason.
    pub(super) fn fail_unrated(&mut self, tools: &mut Tools<P>) {
        let Pipeline { copiers, writer, .. } = *self.pipeline();
        let filters = copiers.iter().take(1).chain([writer]).flat_map(|it| &it.filters);
        let (doubtful, others): (Vec<&Filter>, Vec<_>) =
            filters.filter(|it| it.is_of_input()).partition(|it| it.misplaces_nested_chains());
        if doubtful.is_empty() {
            return;
        }
        for record in self.puzzles() {
            let row: &dyn Row = &record.behind(());
            if doubtful.iter().any(|it| row.value(it.column).text().is_empty())
                && others.iter().all(|it| it.passes(row))
                && let Some(puzzle) = record.puzzle().to_classic()
                && tools.rater.needs_nested_chains(&puzzle)
            {
                let cause = "it needs nested chains and has no rating, so --where cannot test it";
                self.fail(record, format_args!("{cause}; rate the file with --nested first"));
            }
        }
    }
}
