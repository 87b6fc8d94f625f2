//! Our solver's answers to a workload: checked, and summed up in a signature.

use std::fmt::{self, Display};

use anyhow::ensure;

use super::puzzle::BenchPuzzle;
use crate::engine::{Answer, Digits};
use crate::variant::SearchEffort;
use crate::{Backend, Goal, Status};

/// The outcomes, checked against the rules and against the puzzles' `status` if that is known.
pub fn checked_answers<P: BenchPuzzle>(
    puzzles: &[P],
    backend: Backend,
    goal: Goal,
    status: Option<Status>,
) -> anyhow::Result<Vec<P::Answer>> {
    let status = status.map(|it| if goal == Goal::Uniqueness { it } else { Status::Solved });
    let mut outcomes = Vec::new();
    P::solve(&mut P::solver(backend)?, puzzles, goal, &mut outcomes);
    for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
        let is_right =
            puzzle.accepts(outcome) && status.is_none_or(|status| status == outcome.status());
        ensure!(is_right, "wrong answer for {puzzle}; this is a bug in ninefold, please report it");
    }
    Ok(outcomes)
}

/// A digest of verdicts, solutions and search statistics: FNV-1a, which is the same everywhere.
#[derive(Clone, Copy)]
pub struct Signature(u64);

impl Signature {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn with(mut self, outcomes: &[impl Answer]) -> Self {
        for outcome in outcomes {
            let SearchEffort { propagated, guesses, depth, dead_ends } = outcome.effort();
            self.mix(outcome.status().name().as_bytes());
            self.mix(outcome.solution().map_or(&[0; 81], Digits::values));
            let counts = [propagated as u64, guesses, depth as u64, dead_ends];
            self.mix(counts.map(u64::to_le_bytes).as_flattened());
        }
        self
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
