//! Giving an operation the puzzles of a chunk, one kind at a time.

use super::operation::{Batch, Operation};
use super::tools::{Toolbox, Tools};
use super::totals::Totals;
use crate::engine::Sudoku;
use crate::input::{Entry, Records};

impl Batch<'_> {
    /// Has `operation` run over the records.
    pub fn give_to<O: Operation>(&mut self, operation: &O, tools: &mut Toolbox) -> O::Totals {
        self.resume(operation, tools, &O::Totals::default())
    }

    /// The same after a run with `earlier` totals. Records that it has processed are only recalled.
    pub fn resume<O: Operation>(
        &mut self,
        operation: &O,
        tools: &mut Toolbox,
        earlier: &O::Totals,
    ) -> O::Totals {
        let (mut totals, mut start) = (O::Totals::default(), 0);
        for_each_run(self.records, &mut |run| {
            totals.absorb(match run.variants.is_empty() {
                true => self.part(run, start).give_part(operation, &mut tools.classic, earlier),
                false => self.part(run, start).give_part(operation, &mut tools.variant, earlier),
            });
            start += run.len();
        });
        totals
    }
}

impl<P: Sudoku> Batch<'_, P> {
    fn give_part<O: Operation>(
        mut self,
        operation: &O,
        tools: &mut Tools<P>,
        earlier: &O::Totals,
    ) -> O::Totals {
        if self.context.is_done {
            operation.recall(tools, &mut self, earlier);
            return O::Totals::default();
        }
        #[cfg(feature = "io")]
        self.fail_unrated(tools);
        operation.run(tools, &mut self)
    }
}

/// Shows `visit` each run of records whose puzzles are of one kind. Nearly always that is all of
/// them.
fn for_each_run(all: &Records, visit: &mut dyn FnMut(&Records)) {
    if all.variants.is_empty() || all.puzzles().is_empty() {
        return visit(all);
    }
    let none = all.filtered(|_| false);
    let mut run = none.clone();
    for (place, entry) in all.entries().enumerate() {
        let ends_run = |at| match all.puzzle(at) {
            Err(_) => !run.puzzles().is_empty(),
            Ok(_) => !run.variants.is_empty(),
        };
        if matches!(entry, Entry::Puzzle(at) if ends_run(at)) {
            visit(&std::mem::replace(&mut run, none.clone()));
        }
        run.push_from(all, place, entry);
    }
    visit(&run);
}
