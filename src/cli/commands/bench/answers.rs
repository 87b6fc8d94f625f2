//! Our solver's answers to a workload: checked, and summed up in a signature.

use std::fmt::{self, Display};

use anyhow::ensure;

use crate::{Candidates, Goal, Grid, Outcome, Puzzle, Solver, Status};

/// The outcomes, checked against the rules and against the puzzles' `status` if that is known.
pub fn checked_answers(
    puzzles: &[impl Puzzle + Display],
    solver: &mut Solver,
    goal: Goal,
    status: Option<Status>,
) -> anyhow::Result<Vec<Outcome>> {
    let status = status.map(|it| if goal == Goal::Uniqueness { it } else { Status::Solved });
    let mut outcomes = Vec::new();
    solver.solve_batch(puzzles, goal, &mut outcomes);
    for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
        let is_right = outcome.solution().is_none_or(|solution| solves(solution, puzzle))
            && status.is_none_or(|status| status == outcome.status());
        ensure!(is_right, "wrong answer for {puzzle}; this is a bug in ninefold, please report it");
    }
    Ok(outcomes)
}

pub fn solves(solution: &Grid, puzzle: &impl Puzzle) -> bool {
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
