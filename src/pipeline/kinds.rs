//! Giving an operation the puzzles of a chunk, one kind at a time.

use std::marker::PhantomData;

use super::operation::{Batch, Operation};
use super::tools::{Toolbox, Tools};
use super::totals::Totals;
use crate::engine::Sudoku;
use crate::input::Records;

impl Batch<'_> {
    /// Has `operation` run over the records, or recall them.
    pub fn give_to<O: Operation>(&mut self, operation: &O, tools: &mut Toolbox) -> O::Totals {
        let (whole, mut totals, mut start) = (self.records, O::Totals::default(), 0);
        for run in whole.runs() {
            totals.absorb(match run.has_variants() {
                false => self.part(&run, start).give_part(operation, &mut tools.0),
                true => self.part(&run, start).give_part(operation, &mut tools.1),
            });
            start += run.len();
        }
        totals
    }

    /// The batch of some `records` of one kind, which `start` at this place.
    fn part<'b, P>(&'b mut self, records: &'b Records, start: usize) -> Batch<'b, P> {
        Batch {
            records,
            shared: self.shared,
            results: self.results,
            lists_malformed: true,
            start,
            is_last: !self.shared.is_done && start + records.len() == self.records.len(),
            kind: PhantomData,
        }
    }
}

impl<P: Sudoku> Batch<'_, P> {
    fn give_part<O: Operation>(mut self, operation: &O, tools: &mut Tools<P>) -> O::Totals {
        if self.shared.is_done {
            operation.recall(tools, &mut self);
            return O::Totals::default();
        }
        self.fail_unrated(tools);
        operation.run(tools, &mut self)
    }
}

impl Records {
    fn runs(&self) -> Vec<std::borrow::Cow<'_, Self>> {
        use crate::input::Entry;
        if !self.has_variants() {
            return vec![std::borrow::Cow::Borrowed(self)];
        }
        let kinds = Vec::from_iter(
            self.entries().map(|it| matches!(it, Entry::Puzzle(at) if self.variant(at).is_some())),
        );
        let mut start = 0;
        Vec::from_iter(kinds.chunk_by(|a, b| a == b).map(|run| {
            let range = start..start + run.len();
            start = range.end;
            std::borrow::Cow::Owned(self.filtered(|place| range.contains(&place)))
        }))
    }
}
