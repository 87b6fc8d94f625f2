//! Depth-first search in every lane: guessing, backtracking and taking the next puzzle.

use std::array;

use super::Backend;
use super::backend::with_isa;
use super::board::Board;
use super::kernel::{Expect, Isa, Kernel, LaneSet, MOST_LANES, Tiles};
use super::rescue::{self, Rescue};

/// Every board on a stack has one more filled cell than the one below it.
const MOST_DEPTH: usize = 81;

/// Supplies boards to search, and takes the results.
pub trait SearchWork {
    /// Puts the next task's board in `lane` and returns its number, unless there is none left.
    fn start<S: Isa>(&mut self, simd: S, lane: Lane<'_, S>) -> Option<usize>;

    /// Takes a solution, already counted in `search`. Returns whether to look for another.
    fn accept<S: Isa>(&mut self, simd: S, search: &Search, solution: &Board) -> bool;

    /// Ends a task. `untried` has the branches that were left, if the work wanted no more.
    fn finish<S: Isa>(&mut self, simd: S, search: &Search, untried: &[Board]);
}

/// How one lane's task is going.
#[derive(Clone, Copy, Default)]
pub struct Search {
    pub task: usize,
    pub solutions: u64,
    pub guesses: u64,
    pub dead_ends: u64,
    /// The number of dead ends at which the search counts as thrashing.
    patience: u64,
    depth: u8,
    pub deepest: u8,
    /// The number of filled cells at the first guess.
    pub filled: u8,
}

/// A free lane, for a [`SearchWork`] to fill.
pub struct Lane<'a, S: Isa> {
    number: usize,
    tiles: &'a mut Tiles<S>,
    stack: &'a mut [Board],
    depth: &'a mut u8,
}

impl<S: Isa> Lane<'_, S> {
    #[inline(always)]
    pub fn load(self, board: &Board) {
        self.tiles.set(self.number, board);
    }

    /// Carries on from the branches that [`SearchWork::finish`] was given: `next`, then the others from
    /// the last to the first.
    #[inline(always)]
    pub fn resume(self, next: &Board, others: &[Board]) {
        self.stack[..others.len()].copy_from_slice(others);
        *self.depth = others.len() as u8;
        self.load(next);
    }
}

/// All the memory that a search needs beyond its own stack frame.
pub struct Memory {
    stacks: Box<[Board]>,
    rescues: Box<[Rescue; MOST_LANES]>,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            stacks: vec![Board::default(); MOST_LANES * MOST_DEPTH].into(),
            rescues: Box::new(array::from_fn(|_| Rescue::new())),
        }
    }
}

/// Runs `work` to its end. The CPU must have `backend`.
pub fn run(backend: Backend, memory: &mut Memory, expect: Expect, work: &mut impl SearchWork) {
    with_isa!(backend, |simd| {
        let mut searches = Searches {
            kernel: Kernel::new(simd, expect),
            searches: [Search::default(); MOST_LANES],
            stacks: memory.stacks.as_chunks_mut().0,
            rescues: &mut memory.rescues,
            live: 0,
            guessed: 0,
            simd,
        };
        searches.run(work);
    });
}

struct Searches<'a, S: Isa> {
    kernel: Kernel<S>,
    searches: [Search; MOST_LANES],
    stacks: &'a mut [[Board; MOST_DEPTH]],
    rescues: &'a mut [Rescue; MOST_LANES],
    /// The lanes that have a task.
    live: LaneSet,
    /// The lanes whose task has needed a guess.
    guessed: LaneSet,
    simd: S,
}

impl<S: Isa> Searches<'_, S> {
    /// Each kind of lane gets a loop of its own, since a branch on the kind is unpredictable.
    #[inline(always)]
    fn run(&mut self, work: &mut impl SearchWork) {
        self.refill(LaneSet::MAX >> (MOST_LANES - S::LANES), work);
        while self.live != 0 {
            let round = self.kernel.propagate(self.live, self.guessed);
            for lane in each(round.stuck) {
                self.guess(lane);
            }
            self.guessed |= round.stuck;

            let mut ended = 0;
            for lane in each(round.solved) {
                ended |= LaneSet::from(!self.count_solution(lane, work)) << lane;
            }
            for lane in each(round.dead) {
                ended |= LaneSet::from(!self.count_dead_end(lane)) << lane;
            }
            for lane in each((round.solved | round.dead) & !ended) {
                self.backtrack(lane);
            }
            for lane in each(ended) {
                let search = &self.searches[lane];
                work.finish(self.simd, search, &self.stacks[lane][..search.depth.into()]);
            }
            self.refill(ended, work);
        }
    }

    #[inline(always)]
    fn refill(&mut self, free: LaneSet, work: &mut impl SearchWork) {
        self.live &= !free;
        self.guessed &= !free;
        for number in each(free) {
            let mut depth = 0;
            let (tiles, stack) = (&mut self.kernel.tiles, &mut self.stacks[number]);
            let lane = Lane { number, tiles, stack, depth: &mut depth };
            let Some(task) = work.start(self.simd, lane) else { break };
            self.searches[number] =
                Search { task, depth, patience: rescue::PATIENCE, ..Search::default() };
            self.live |= 1 << number;
        }
    }

    /// Tries a digit in a cell, and stacks the board without that candidate.
    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let search = &mut self.searches[lane];
        let mut cell = self.kernel.chosen_cell(lane);
        let candidates = *self.kernel.tiles.word(lane, cell);
        let mut digit = candidates & candidates.wrapping_neg();
        if search.dead_ends >= search.patience {
            let mut board = self.kernel.tiles.get(lane);
            (cell, digit) = self.rescues[lane].choose(&mut board, search.guesses);
            self.kernel.tiles.set(lane, &board);
        }

        let other = &mut self.stacks[lane][usize::from(search.depth)];
        self.kernel.tiles.copy_to(lane, other);
        other.as_flattened_mut()[cell] ^= digit;
        *self.kernel.tiles.word(lane, cell) = digit;

        search.filled = if search.guesses == 0 { self.kernel.filled(lane) } else { search.filled };
        search.guesses += 1;
        search.depth += 1;
        search.deepest = search.deepest.max(search.depth);
    }

    /// Returns whether the search goes on.
    #[inline(always)]
    fn count_solution(&mut self, lane: usize, work: &mut impl SearchWork) -> bool {
        let search = &mut self.searches[lane];
        search.solutions += 1;
        search.patience = search.dead_ends + rescue::PATIENCE;
        work.accept(self.simd, search, &self.kernel.tiles.get(lane)) & (search.depth > 0)
    }

    /// Returns whether the search goes on.
    #[inline(always)]
    fn count_dead_end(&mut self, lane: usize) -> bool {
        let search = &mut self.searches[lane];
        search.dead_ends += 1;
        if search.dead_ends == search.patience {
            self.rescues[lane] = Rescue::new();
        } else if search.dead_ends > search.patience {
            self.rescues[lane].blame(&self.kernel.tiles.get(lane), search.dead_ends);
        }
        search.depth > 0
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let search = &mut self.searches[lane];
        search.depth -= 1;
        self.kernel.tiles.set(lane, &self.stacks[lane][usize::from(search.depth)]);
    }
}

/// The members of a set of lanes.
#[inline(always)]
fn each(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
