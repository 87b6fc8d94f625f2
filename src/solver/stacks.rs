//! All the memory that a search needs beyond its own stack frame.

use std::array;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::board::PackedBoard;
use super::kernel::MOST_LANES;
use super::task::Search;
use super::thrashing::FailureCounts;

/// As many tasks may be parked as are in lanes.
const MOST_TASKS: usize = 2 * MOST_LANES;

/// Every board on a stack has one more filled cell than the one below it.
const MOST_DEPTH: usize = 81;

/// The branches that each task has yet to try.
pub struct Stacks {
    boards: Box<[PackedBoard]>,
    failures: Box<[FailureCounts; MOST_TASKS]>,
    /// A bit for each stack that no task has.
    free: u64,
    /// Once this is set, a search that is thrashing ends at once, and leaves its tasks unfinished.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Stacks {
    pub fn new() -> Self {
        Self {
            boards: vec![PackedBoard::default(); MOST_TASKS * MOST_DEPTH].into(),
            failures: Box::new(array::from_fn(|_| FailureCounts::new())),
            free: u64::MAX,
            stop: None,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|it| it.load(Ordering::Relaxed))
    }

    /// The number of a stack, which is no longer free.
    #[inline(always)]
    pub fn take(&mut self) -> u8 {
        let stack = self.free.trailing_zeros();
        self.free &= self.free - 1;
        stack as u8
    }

    #[inline(always)]
    pub fn release(&mut self, search: &Search) {
        self.free |= 1 << search.stack;
    }

    pub fn release_all(&mut self) {
        self.free = u64::MAX;
    }

    #[inline(always)]
    pub fn of(&mut self, search: &Search) -> &mut [PackedBoard] {
        &mut self.boards.as_chunks_mut::<MOST_DEPTH>().0[usize::from(search.stack)]
    }

    /// The place just above the open branches.
    #[inline(always)]
    pub fn top(&mut self, search: &Search) -> &mut PackedBoard {
        &mut self.boards[usize::from(search.stack) * MOST_DEPTH + usize::from(search.depth)]
    }

    /// For a thrashing search, the cell and the digit's bit to try on its top board.
    #[cold]
    pub fn choose_by_failures(&mut self, search: &Search) -> (usize, u16) {
        let failures = self.failures[usize::from(search.stack)].clone();
        failures.choose(self.top(search), search.cost.guesses)
    }

    /// Learns of a thrashing search's latest dead end.
    #[cold]
    pub fn note_dead_end(&mut self, search: &Search, board: &PackedBoard) {
        let failures = &mut self.failures[usize::from(search.stack)];
        if search.cost.dead_ends == search.patience {
            *failures = FailureCounts::new();
        } else {
            failures.note_dead_end(board, search.cost.dead_ends);
        }
    }
}
