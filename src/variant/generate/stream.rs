//! Making attempts on all threads.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use foldhash::quality::FixedState;

use super::generator::VariantGenerator;
use crate::generate::{Attempts, Checkpoint};
use crate::logic::Level;
use crate::variant::board::Board;
use crate::variant::puzzle::Variant;
use crate::variant::solver::{Halt, VariantSolver};

/// A run in which no puzzle repeats, though solutions may.
pub struct VariantRun<'a> {
    pub generator: &'a VariantGenerator,
    /// Whether each puzzle comes with its level, even if none was asked for.
    pub rates: bool,
}

impl Attempts for VariantRun<'_> {
    /// An attempt's number, its puzzle, the solution and the level.
    type Made = (u64, Variant, Board, Option<Level>);

    /// One attempt may take microseconds or minutes, so shares grow only in a long run.
    fn share(_: u64, taken: u64) -> u64 {
        (taken / 64).min(64)
    }

    fn fingerprint((_, puzzle, ..): &Self::Made) -> u64 {
        FixedState::default().hash_one(puzzle.key())
    }

    fn worker(&self) -> impl FnMut(Range<u64>, Checkpoint) -> ControlFlow<(), Vec<Self::Made>> {
        let (Self { generator, rates }, mut solver) = (self, VariantSolver::new());
        move |attempts, checkpoint| {
            let is_stopped = || checkpoint().is_break();
            let halt = Halt::new(None, &is_stopped);
            let attempt = |number| {
                let (puzzle, solution) = generator.attempt_with(number, &mut solver, halt)?;
                let level =
                    generator.chosen_level().or_else(|| rates.then(|| puzzle.level_until(halt))?);
                Some((number, puzzle, solution, level))
            };
            let made = attempts.take_while(|_| !is_stopped()).filter_map(attempt);
            ControlFlow::Continue(made.collect())
        }
    }
}
