//! The work of solving a batch: one task a puzzle, to its first or its second solution.

use super::board::{self, Board};
use super::kernel::Isa;
use super::search::{Lane, Search, SearchWork};
use super::{Goal, Outcome, Status};
use crate::grid::{Cell, Grid, Puzzles};

pub struct Solving<'a> {
    puzzles: Puzzles<'a>,
    goal: Goal,
    outcomes: &'a mut [Outcome],
    started: usize,
}

impl<'a> Solving<'a> {
    /// `outcomes` has a place for each puzzle. What it holds does not matter.
    pub fn new(puzzles: Puzzles<'a>, goal: Goal, outcomes: &'a mut [Outcome]) -> Self {
        Self { puzzles, goal, outcomes, started: 0 }
    }
}

impl SearchWork for Solving<'_> {
    #[inline(always)]
    fn start<S: Isa>(&mut self, simd: S, lane: Lane<'_, S>) -> Option<usize> {
        let task = self.started;
        if task == self.puzzles.len() {
            return None;
        }
        lane.load(&self.puzzles.board(simd, task));
        self.started += 1;
        Some(task)
    }

    #[inline(always)]
    fn accept<S: Isa>(&mut self, simd: S, search: &Search, solution: &Board) -> bool {
        let outcome = &mut self.outcomes[search.task];
        if search.solutions == 1 {
            board::write_solution(simd, solution, &mut outcome.solution);
            outcome.ambiguous_cell = None;
            return self.goal == Goal::Uniqueness;
        }
        let mut second = Grid::EMPTY;
        board::write_solution(simd, solution, &mut second);
        outcome.ambiguous_cell = first_difference(&outcome.solution, &second);
        false
    }

    #[inline(always)]
    fn finish<S: Isa>(&mut self, simd: S, search: &Search, _untried: &[Board]) {
        let (outcome, guessed) = (&mut self.outcomes[search.task], search.guesses > 0);
        if search.solutions == 0 {
            *outcome = Outcome::UNSOLVED;
            // A conflict dies in the first round.
            if !guessed {
                if board::has_conflict(&self.puzzles.board(simd, search.task)) {
                    outcome.status = Status::Conflict;
                }
                return;
            }
        }
        outcome.status = match (search.solutions, self.goal) {
            (0, _) => Status::Unsolvable,
            (_, Goal::FirstSolution) => Status::Solved,
            (1, Goal::Uniqueness) => Status::Unique,
            (_, Goal::Uniqueness) => Status::Multiple,
        };
        let filled = if guessed { search.filled } else { 81 };
        outcome.propagated = filled - self.puzzles.clue_count(search.task);
        outcome.guesses = search.guesses;
        outcome.backtracks = search.dead_ends;
        outcome.depth = search.deepest;
    }
}

/// Written as a minimum, which vectorises, where a search would mispredict.
#[inline(always)]
fn first_difference(a: &Grid, b: &Grid) -> Option<Cell> {
    let mut first = u8::MAX;
    for index in 0..81 {
        let same = a.values()[usize::from(index)] == b.values()[usize::from(index)];
        first = first.min(if same { u8::MAX } else { index });
    }
    Cell::new(first.into())
}
