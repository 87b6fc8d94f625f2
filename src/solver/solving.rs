//! The work of solving a batch: one task a puzzle, to its first or its second solution.

use std::ops::Range;

use super::board::{self, PackedBoard};
use super::kernel::Isa;
use super::task::{Search, SearchWork};
use super::{Goal, Outcome, Status};
use crate::grid::{Cell, Grid, Puzzles};

/// With so many clues, few puzzles need more than singles and a lucky guess.
const EASY_CLUES: u8 = 30;

pub struct Solving<'a> {
    puzzles: Puzzles<'a>,
    goal: Goal,
    outcomes: &'a mut [Outcome],
    tasks: Range<usize>,
}

impl<'a> Solving<'a> {
    /// `outcomes` has a place for each puzzle. What it holds does not matter.
    pub fn new(puzzles: Puzzles<'a>, goal: Goal, outcomes: &'a mut [Outcome]) -> Self {
        Self { puzzles, goal, outcomes, tasks: 0..puzzles.len() }
    }
}

impl SearchWork for Solving<'_> {
    const TAKES_HELP: bool = true;

    #[inline(always)]
    fn next_task(&mut self) -> Option<usize> {
        self.tasks.next()
    }

    #[inline(always)]
    fn start<S: Isa>(&mut self, simd: S, task: usize) -> PackedBoard {
        self.outcomes[task].clues = self.puzzles.clue_count(task);
        self.puzzles.board(simd, task)
    }

    #[inline(always)]
    fn may_be_hard(&self, task: usize) -> bool {
        self.outcomes[task].clues < EASY_CLUES
    }

    #[inline(always)]
    fn accept<S: Isa>(&mut self, simd: S, search: &Search, solution: &PackedBoard) -> bool {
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
    fn finish<S: Isa>(&mut self, simd: S, search: &Search, _untried: &[PackedBoard]) {
        let (outcome, guessed) = (&mut self.outcomes[search.task], search.cost.guesses > 0);
        if search.solutions == 0 {
            *outcome = Outcome { clues: outcome.clues, ..Outcome::UNSOLVED };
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
        outcome.propagated = filled - outcome.clues;
        outcome.guesses = search.cost.guesses;
        outcome.backtracks = search.cost.dead_ends;
        outcome.depth = search.cost.deepest;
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
