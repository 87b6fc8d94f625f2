//! One attempt at a puzzle, and many side by side.

use std::ops::{ControlFlow, Range};

use super::criteria::Criteria;
use super::fill::full_grid;
use super::removal::{ClueRemoval, ClueRemover};
use super::search::NeighbourSearch;
use super::stream::Checkpoint;
use crate::grid::Grid;
use crate::logic::{Difficulty, Rater, Rating};
use crate::random::Random;
use crate::solver::Solver;

/// A puzzle from a [`Generator`](super::Generator).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The number of the attempt that gave it.
    pub attempt: u64,
    /// The puzzle.
    pub puzzle: Grid,
    /// Its only solution.
    pub solution: Grid,
    /// Its rating, if the generator was asked to [rate](super::Generator::rated).
    pub rating: Option<Rating>,
}

/// The last of every so many attempts searches from its miss. A search costs about as much as
/// the others together, so neither way of finding a puzzle can hold up the other by much.
pub const SEARCH_PERIOD: u64 = 512;

/// One thread's tools.
pub struct Worker<'a> {
    criteria: &'a Criteria,
    seed: u64,
    rates: bool,
    remover: ClueRemover,
    rater: Rater,
    removals: Vec<ClueRemoval>,
    solutions: Vec<Grid>,
}

impl<'a> Worker<'a> {
    pub fn new(criteria: &'a Criteria, seed: u64, rates: bool, solver: Solver) -> Self {
        let (remover, rater) = (ClueRemover::new(solver), Rater::new());
        Self { criteria, seed, rates, remover, rater, removals: Vec::new(), solutions: Vec::new() }
    }

    /// The puzzles of `attempts`, in order.
    pub fn run(
        &mut self,
        attempts: Range<u64>,
        checkpoint: Checkpoint,
    ) -> ControlFlow<(), Vec<Generated>> {
        self.removals.clear();
        self.solutions.clear();
        for attempt in attempts.clone() {
            let (solution, target, mut random) = self.start(attempt);
            self.removals.push(ClueRemoval::new(
                &solution,
                &self.criteria.groups,
                target,
                &mut random,
            ));
            self.solutions.push(solution);
        }
        self.remover.finish(&mut self.removals, &self.criteria.groups);

        let mut found = Vec::new();
        for (place, attempt) in attempts.enumerate() {
            let (puzzle, solution) = (*self.removals[place].givens(), self.solutions[place]);
            if let Some(rating) = self.judge(&puzzle, checkpoint)? {
                found.push(Generated { attempt, puzzle, solution, rating });
            } else if attempt % SEARCH_PERIOD == SEARCH_PERIOD - 1 {
                found.extend(self.search(attempt, puzzle, checkpoint)?);
            }
        }
        ControlFlow::Continue(found)
    }

    /// The full grid of an attempt, its target, and the rest of its random numbers.
    fn start(&self, attempt: u64) -> (Grid, Option<usize>, Random) {
        let mut random = Random::new(self.seed, attempt);
        (full_grid(&mut random), self.criteria.draw_target(&mut random), random)
    }

    /// `Some` if the puzzle meets the criteria, with its rating if that is wanted.
    fn judge(
        &mut self,
        puzzle: &Grid,
        checkpoint: Checkpoint,
    ) -> ControlFlow<(), Option<Option<Rating>>> {
        if self.criteria.clue_distance(puzzle) > 0 {
            return ControlFlow::Continue(None);
        }
        if self.rates || self.criteria.judges_logic() {
            checkpoint()?;
        }
        ControlFlow::Continue(match self.rates {
            true => self.criteria.rate(&mut self.rater, puzzle).ok().map(Some),
            false => self.criteria.accepts(&mut self.rater, puzzle).then_some(None),
        })
    }

    fn search(
        &mut self,
        attempt: u64,
        miss: Grid,
        checkpoint: Checkpoint,
    ) -> ControlFlow<(), Option<Generated>> {
        let (_, target, random) = self.start(attempt);
        let search =
            NeighbourSearch::new(self.criteria, target, random, &mut self.remover, &mut self.rater);
        ControlFlow::Continue(search.run(miss, checkpoint)?.and_then(|puzzle| {
            let solution = *self.remover.solver.solve(&puzzle).solution()?;
            let everything = Difficulty::MIN..=Difficulty::MAX;
            let rating = self.rates.then(|| self.rater.rate_unique(&puzzle, everything)).flatten();
            Some(Generated { attempt, puzzle, solution, rating })
        }))
    }
}
