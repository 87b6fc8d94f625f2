//! `minimize`

use super::judged::{Judged, TIMED_OUT};
use crate::generate::Minimizer;
use crate::grid::Symmetry;
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::random::Random;
use crate::rows::Column::{self, *};
use crate::rows::{Schema, Shown, Value};
use crate::solver::{self, Goal};
use crate::variant::{Digger, Halt, Variant, VariantOutcome, VariantSolver};

/// Enough puzzles to fill the lanes, and few enough for a run to stop soon.
pub(super) const AT_ONCE: usize = 1024;

/// Removes the clues that each puzzle can do without. One without a unique solution fails.
pub struct Minimize {
    /// Another seed removes the clues in another order.
    pub seed: u64,
    /// Groups of clues that go together.
    pub symmetry: Symmetry,
}

impl Operation for Minimize {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Clues, Note],
        extra: &[Removed, Solution, Rules, Regions, Cages, Column::Box, Column::Symbols],
        board: Puzzle,
    };
    /// The clues removed.
    type Totals = u64;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> u64 {
        batch.solve(tools, Goal::Uniqueness);
        let puzzles: Vec<_> = batch.puzzles().map(RecordRef::puzzle).collect();
        let minimizer = Minimizer::new(self.seed).symmetry(self.symmetry);
        let mut minimizer = minimizer.solver(tools.solver.clone());
        let groups = puzzles.chunks(AT_ONCE).take_while(|_| !batch.is_stopped());
        let results: Vec<_> = groups.flat_map(|group| minimizer.minimize_any(group)).collect();
        let mut total = 0;
        batch.each(|record, batch| {
            let judged = Judged::of(record, &tools.outcomes, &tools.variant_outcomes);
            match (judged, results[record.index]) {
                (Judged::Classic(_), Some(minimal)) => {
                    let removed = record.givens.clue_count() - minimal.givens().clue_count();
                    total += removed as u64;
                    batch.push(record, (Shown::from(minimal), Removed.is(removed), judged));
                }
                (Judged::Variant(puzzle, outcome), _)
                    if outcome.status() == solver::Status::Unique =>
                {
                    let Some(minimal) = self.dig(puzzle, outcome, &mut tools.variant_solver, batch)
                    else {
                        batch.fail(record, TIMED_OUT);
                        return batch.push(record, (Note.is(TIMED_OUT), Clues.is(Value::Empty)));
                    };
                    let removed = puzzle.givens().clue_count() - minimal.givens().clue_count();
                    total += removed as u64;
                    batch.push(record, (minimal, Removed.is(removed), judged));
                }
                _ => {
                    judged.reject(record, batch);
                    batch.push(record, (Note.is(Value::Display(&judged)), Clues.is(Value::Empty)));
                }
            }
        });
        total
    }
}

impl Minimize {
    /// `None` if time runs out.
    fn dig(
        &self,
        puzzle: &Variant,
        outcome: &VariantOutcome,
        solver: &mut VariantSolver,
        batch: &Batch,
    ) -> Option<Variant> {
        let (is_stopped, symmetry) = (batch.stop_signal(), self.symmetry);
        let (solution, halt) = (outcome.solution()?, Halt::new(solver.timeout, &is_stopped));
        let mut digger = Digger { solver, solution, symmetry, patience: None, halt };
        digger.dig(puzzle.clone(), 0, &mut Random::new(self.seed, 0))
    }
}
