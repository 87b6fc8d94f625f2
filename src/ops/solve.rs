//! `solve`

use std::time::Instant;

use super::judged::Judged;
use super::solved::Solved;
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::rows::Column::{self, *};
use crate::rows::{Schema, Value};
use crate::solver::{self, Goal};
use crate::variant::VariantOutcome;

/// Finds a solution of each puzzle. One without any fails.
pub struct Solve {
    /// Stop at the first solution, rather than look for a second.
    pub first: bool,
}

impl Operation for Solve {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Solution, Status, Clues, Propagated, Guesses, Depth, Note],
        extra: &[Backtracks, Micros, Rules, Regions, Cages, Column::Box, Column::Symbols],
        board: Solution,
    };
    /// The puzzles solved without a guess.
    type Totals = u64;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> u64 {
        let timed = batch.shows(Micros).then(|| batch.puzzles()).into_iter().flatten();
        let micros: Vec<_> = timed.map(|record| self.time_alone(record, tools, batch)).collect();
        batch.solve(tools, self.goal());
        let mut without_guess = 0;
        let judged = |record| Judged::of(record, &tools.outcomes, &tools.variant_outcomes);
        for record in batch.puzzles() {
            let judged = judged(record);
            match judged.status() {
                solver::Status::Multiple => batch.warn(record, judged),
                status if status.has_solution() => {
                    without_guess += u64::from(judged.guesses() == 0)
                }
                _ => judged.reject(record, batch),
            }
        }
        if batch.records().has_variants() {
            batch.each(|it, batch| {
                batch.push(it, (judged(it), Micros.is(micros.get(it.index).copied())))
            });
            return without_guess;
        }
        let (outcomes, micros) = (&tools.outcomes[..], &micros[..]);
        batch.push_all::<Self, _>(
            #[inline(always)]
            move |record| {
                let micros = Micros.is(micros.get(record.index).copied());
                let clues = usize::from(outcomes[record.index].clues);
                (Solved::of(record, outcomes), Clues.is(clues), micros)
            },
        );
        without_guess
    }
}

impl Solve {
    pub fn goal(&self) -> Goal {
        if self.first { Goal::FirstSolution } else { Goal::Uniqueness }
    }

    fn time_alone(&self, record: RecordRef, tools: &mut Tools, batch: &Batch) -> Value<'static> {
        let (alone, start) = ([record.puzzle()], Instant::now());
        match record.variant() {
            Some(puzzle) => {
                let outcome = &mut [VariantOutcome::undecided()];
                tools.variant_solver.solve_into(
                    &[puzzle],
                    self.goal(),
                    &batch.stop_signal(),
                    outcome,
                );
            }
            None => tools.solver.solve_batch(&alone, self.goal(), &mut tools.outcomes),
        }
        Value::Decimal { units: start.elapsed().as_nanos() as u64, places: 3 }
    }
}
