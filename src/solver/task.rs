//! What a search is given to do, and what it keeps count of.

use std::ops::AddAssign;

use super::board::PackedBoard;
use super::kernel::Isa;
use super::thrashing::PATIENCE;

/// Supplies boards to search, and takes the results.
pub trait SearchWork {
    /// Whether idle lanes may help with a task. It may then be started twice.
    const TAKES_HELP: bool = false;

    /// The number of the next task, unless there is none left.
    fn next_task(&mut self) -> Option<usize>;

    /// The board that a task starts on.
    fn start<S: Isa>(&mut self, simd: S, task: usize) -> PackedBoard;

    /// Whether a task that has started deserves care from its first round on.
    #[inline(always)]
    fn may_be_hard(&self, _task: usize) -> bool {
        true
    }

    /// The task's other branches, which are searched from the last to the first.
    #[inline(always)]
    fn untried(&self, _task: usize) -> &[PackedBoard] {
        &[]
    }

    /// Takes a solution, already counted in `search`. Returns whether to look for another.
    fn accept<S: Isa>(&mut self, simd: S, search: &Search, solution: &PackedBoard) -> bool;

    /// Ends a task. `untried` has the branches that were left, if the work wanted no more.
    fn finish<S: Isa>(&mut self, simd: S, search: &Search, untried: &[PackedBoard]);
}

/// How one lane's task is going.
#[derive(Clone, Copy, Default)]
pub struct Search {
    pub task: usize,
    pub solutions: u64,
    pub cost: SearchCost,
    /// The number of dead ends at which the search counts as thrashing.
    pub patience: u64,
    /// Which of the stacks it has.
    pub stack: u8,
    /// The branches that are open. The lane's own are those of its stack from `floor` to `depth`.
    pub depth: u8,
    pub floor: u8,
    /// The number of filled cells at the first guess.
    pub filled: u8,
    /// Whether it lends no branch.
    pub is_alone: bool,
}

impl Search {
    #[inline(always)]
    pub fn new(task: usize, stack: u8, depth: u8) -> Self {
        Self { task, stack, depth, patience: PATIENCE, ..Self::default() }
    }

    #[inline(always)]
    pub fn count_guess(&mut self) {
        self.depth += 1;
        self.cost.guesses += 1;
        self.cost.deepest = self.cost.deepest.max(self.depth);
    }

    #[inline(always)]
    pub fn count_solution(&mut self) {
        self.solutions += 1;
        self.patience = self.cost.dead_ends + PATIENCE;
    }

    #[inline(always)]
    pub fn has_branch(&self) -> bool {
        self.depth > self.floor
    }

    #[inline(always)]
    pub fn is_thrashing(&self) -> bool {
        self.cost.dead_ends >= self.patience
    }
}

/// What searching a part of a tree took. The parts add up in any order.
#[derive(Clone, Copy, Default)]
pub struct SearchCost {
    pub guesses: u64,
    pub dead_ends: u64,
    pub deepest: u8,
}

impl AddAssign for SearchCost {
    fn add_assign(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.dead_ends += other.dead_ends;
        self.deepest = self.deepest.max(other.deepest);
    }
}
