//! Whole search trees, shared out over lanes and threads.
//!
//! The work goes in steps. In a step each task finds up to a quota of solutions, and keeps the
//! branches that it has not tried. Between steps, idle tasks take over the oldest branches of the
//! busy ones, which are the largest. No part of this depends on the number of lanes or threads,
//! so neither does the order of the solutions; and memory is bounded by the number of tasks.

use rayon::prelude::*;

use super::backend::with_isa;
use super::board::{self, PackedBoard};
use super::kernel::{Expect, Isa, MOST_LANES, Wide};
use super::task::{Search, SearchWork};
use super::{Backend, Solver, search};
use crate::grid::Grid;

const MOST_TASKS: usize = 1024;

/// Below this many solutions and dead ends in a step, waking other threads costs more than it
/// saves.
const WORTH_SHARING: u64 = 4096;

/// A part of one puzzle's search tree.
#[derive(Clone, Default)]
pub struct SearchTask {
    /// The number of the puzzle.
    pub puzzle: usize,
    /// The number of solutions that the last step found.
    pub found: u64,
    dead_ends: u64,
    /// The solutions found, if they are wanted.
    pub solutions: Vec<Grid>,
    /// The branches still to search, the next one last. With none the task is idle.
    pub untried: Vec<PackedBoard>,
}

/// Whether a step keeps the solutions that it finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Count,
    Solutions,
}

#[derive(Clone, Default)]
pub struct SharedSearch {
    pub tasks: Vec<SearchTask>,
    steps: u32,
    /// Solvers for the other threads.
    helpers: Vec<Solver>,
}

impl SharedSearch {
    /// Gives work to the idle tasks: new puzzles while there are any, and then branches of the
    /// busy ones. Returns whether there is any work.
    pub fn share_out(&mut self, puzzles: &mut impl Iterator<Item = (usize, PackedBoard)>) -> bool {
        self.tasks.resize_with(self.doubling(MOST_LANES, MOST_TASKS), SearchTask::default);
        let (mut idle, mut busy): (Vec<_>, Vec<_>) =
            self.tasks.iter_mut().rev().partition(|task| task.untried.is_empty());
        for (puzzle, board) in puzzles.take(idle.len()) {
            let Some(task) = idle.pop() else { break };
            task.puzzle = puzzle;
            task.untried.push(board);
            busy.push(task);
        }
        let any_work = !busy.is_empty();
        while !idle.is_empty() && !busy.is_empty() {
            busy.retain(|task| task.untried.len() > 1);
            busy.sort_by_key(|task| usize::MAX - task.untried.len());
            for giver in &mut busy {
                let Some(task) = idle.pop() else { break };
                task.puzzle = giver.puzzle;
                task.untried.push(giver.untried.remove(0));
            }
        }
        any_work
    }

    /// Lets each task find up to `most` solutions; fewer in the first steps, so that the work
    /// spreads early and a small search stays small.
    pub fn step(&mut self, solver: &mut Solver, most: usize, keep: Keep) {
        let quota = self.doubling(4, most) as u64;
        let found: u64 = self.tasks.iter().map(|task| task.found).sum();
        let dead_ends: u64 = self.tasks.iter().map(|task| task.dead_ends).sum();
        let mostly_solutions = found > self.tasks.len() as u64 && found > 2 * dead_ends;
        let expect = if mostly_solutions { Expect::Solutions } else { Expect::DeadEnds };
        let threads =
            if found + dead_ends >= WORTH_SHARING { rayon::current_num_threads() } else { 1 };
        let run = |(solver, tasks): (&mut Solver, &mut [SearchTask])| {
            let mut step = SharedStep { tasks, started: 0, quota, keep };
            with_isa!(solver.backend, |simd| {
                search::run::<_, Wide<_>>(simd, &mut solver.stacks, expect, &mut step);
            });
        };
        if threads == 1 {
            run((solver, &mut self.tasks));
        } else {
            let share = self.tasks.len().div_ceil(threads).next_multiple_of(MOST_LANES);
            self.helpers.resize_with(self.tasks.len().div_ceil(share), || solver.clone());
            self.helpers.par_iter_mut().zip(self.tasks.par_chunks_mut(share)).for_each(run);
        }
        self.steps = self.steps.saturating_add(1);
    }

    /// `first` in the first step, twice as much in each later one, and never above `most`.
    fn doubling(&self, first: usize, most: usize) -> usize {
        (first << self.steps.min(16)).min(most)
    }
}

struct SharedStep<'a> {
    tasks: &'a mut [SearchTask],
    started: usize,
    quota: u64,
    keep: Keep,
}

impl SearchWork for SharedStep<'_> {
    #[inline(always)]
    fn next_task(&mut self) -> Option<usize> {
        loop {
            let task = self.tasks.get_mut(self.started)?;
            self.started += 1;
            (task.found, task.dead_ends) = (0, 0);
            task.solutions.clear();
            if !task.untried.is_empty() {
                return Some(self.started - 1);
            }
        }
    }

    #[inline(always)]
    fn start<S: Isa>(&mut self, _: S, task: usize) -> PackedBoard {
        self.tasks[task].untried.pop().expect("a task that starts has a branch")
    }

    #[inline(always)]
    fn untried(&self, task: usize) -> &[PackedBoard] {
        &self.tasks[task].untried
    }

    #[inline(always)]
    fn accept<S: Isa>(&mut self, simd: S, search: &Search, solution: &PackedBoard) -> bool {
        if self.keep == Keep::Solutions {
            let mut grid = Grid::EMPTY;
            board::write_solution(simd, solution, &mut grid);
            self.tasks[search.task].solutions.push(grid);
        }
        search.solutions < self.quota
    }

    #[inline(always)]
    fn finish<S: Isa>(&mut self, _: S, search: &Search, untried: &[PackedBoard]) {
        let task = &mut self.tasks[search.task];
        (task.found, task.dead_ends) = (search.solutions, search.cost.dead_ends);
        untried.clone_into(&mut task.untried);
    }
}
