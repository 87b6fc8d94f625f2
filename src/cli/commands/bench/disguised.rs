//! A workload's puzzles in disguise, and their checked answers.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use anyhow::ensure;

use crate::random::Random;
use crate::{Candidates, Goal, Grid, Outcome, Puzzle, Solver, Status, Transform};

/// A puzzle that can be disguised, and written as one line.
pub trait Disguise: Puzzle + Display {
    fn disguised(&self, transform: &Transform) -> Self;
}

impl Disguise for Grid {
    fn disguised(&self, transform: &Transform) -> Self {
        transform.apply(self)
    }
}

impl Disguise for Candidates {
    fn disguised(&self, transform: &Transform) -> Self {
        transform.apply_to_candidates(self)
    }
}

/// The puzzles to time. No solver gains from the way they were first written, or from their order.
pub struct Disguised<P>(pub Vec<P>);

impl<P: Disguise> Disguised<P> {
    pub fn new(originals: &[P], count: usize, seed: u64) -> Self {
        let random = &mut Random::new(seed, 0);
        let mut originals: Vec<_> = originals.iter().collect();
        random.shuffle(&mut originals);
        let in_turn = originals.iter().cycle().take(count);
        Self(in_turn.map(|puzzle| puzzle.disguised(&Transform::draw(random))).collect())
    }

    /// The outcomes, checked against the rules and against the puzzles' `status` if that is known.
    pub fn answers(
        &self,
        solver: &mut Solver,
        goal: Goal,
        status: Option<Status>,
    ) -> anyhow::Result<Vec<Outcome>> {
        let status = status.map(|it| if goal == Goal::Uniqueness { it } else { Status::Solved });
        let mut outcomes = Vec::new();
        solver.solve_batch(&self.0, goal, &mut outcomes);
        for (puzzle, outcome) in self.0.iter().zip(&outcomes) {
            let is_right = outcome.solution().is_none_or(|solution| solves(solution, puzzle))
                && status.is_none_or(|status| status == outcome.status());
            ensure!(
                is_right,
                "wrong answer for {puzzle}; this is a bug in ninefold, please report it"
            );
        }
        Ok(outcomes)
    }

    /// How long each of the first puzzles takes when it is solved alone, shortest first.
    pub fn latencies(&self, solver: &mut Solver, goal: Goal) -> Vec<Duration> {
        let mut outcome = Vec::with_capacity(1);
        let time = |alone| {
            let start = Instant::now();
            solver.solve_batch(alone, goal, &mut outcome);
            start.elapsed()
        };
        let mut times: Vec<_> = self.0.chunks(1).take(2000).map(time).collect();
        times.sort();
        times
    }
}

fn solves(solution: &Grid, puzzle: &impl Puzzle) -> bool {
    let fits =
        |marks: &Candidates| solution.clues().all(|(cell, digit)| marks[cell].contains(digit));
    solution.solves(&puzzle.to_givens()) && puzzle.as_marks().is_none_or(fits)
}

/// A digest of verdicts, solutions and search statistics: FNV-1a, which is the same everywhere.
#[derive(Clone, Copy)]
pub struct Signature(u64);

impl Signature {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn add(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            self.mix(outcome.status().name().as_bytes());
            self.mix(outcome.solution().unwrap_or(&Grid::EMPTY).values());
            let (filled, depth) = (outcome.propagated() as u64, outcome.depth() as u64);
            for number in [filled, outcome.guesses(), depth, outcome.backtracks()] {
                self.mix(&number.to_le_bytes());
            }
        }
    }

    fn mix(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
