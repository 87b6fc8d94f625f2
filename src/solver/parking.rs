//! Tasks that wait for their next guess.
//!
//! Choosing well takes a quarter of a round, whether one lane is stuck or all are. So a stuck task
//! leaves its lane to another, until there are enough to choose for a whole vector.

use super::kernel::{Expect, Isa, Kernel, LaneLayout, LaneSet, MOST_LANES, Wide};
use super::stacks::Stacks;
use super::task::Search;

pub struct Parking<S: Isa> {
    chooser: Kernel<S, Wide<S>>,
    /// A queue, in a ring. Each task's board is on top of its stack.
    tasks: [Search; 2 * MOST_LANES],
    added: usize,
    taken: usize,
    /// The tasks before this one have a cell, and the last choice was for those from `first` on.
    chosen: usize,
    first: usize,
}

impl<S: Isa> Parking<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let (chooser, tasks) = (Kernel::new(simd, Expect::DeadEnds), [Search::default(); _]);
        Self { chooser, tasks, added: 0, taken: 0, chosen: 0, first: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, search: Search) {
        self.tasks[self.added % self.tasks.len()] = search;
        self.added += 1;
    }

    /// The next task and its best cell, if a whole vector waits or it `is_urgent`.
    #[inline(always)]
    pub fn take(&mut self, stacks: &mut Stacks, is_urgent: bool) -> Option<(Search, usize)> {
        if self.taken == self.chosen {
            let count = S::LANES.min(self.added - self.taken);
            if count < if is_urgent { 1 } else { S::LANES } {
                return None;
            }
            (self.first, self.chosen) = (self.taken, self.taken + count);
            for lane in 0..count {
                let search = &self.tasks[(self.first + lane) % self.tasks.len()];
                self.chooser.boards().set(lane, stacks.top(search));
            }
            self.chooser.open();
            self.chooser.choose(LaneSet::MAX >> (MOST_LANES - count), LaneSet::MAX);
        }
        let cell = self.chooser.chosen_cell(self.taken - self.first);
        self.taken += 1;
        Some((self.tasks[(self.taken - 1) % self.tasks.len()], cell))
    }
}
