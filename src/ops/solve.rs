//! `solve`

use std::slice;

use super::solved::Solved;
use crate::clock::Instant;
use crate::engine::{Answer, Stop, Sudoku};
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::{Schema, Value};
use crate::solver::{self, Goal};

/// Finds a solution of each puzzle. One without any fails.
pub struct Solve {
    /// Stop at the first solution, rather than look for a second.
    pub first: bool,
}

impl Operation for Solve {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Solution, Status, Clues, Propagated, Guesses, Depth, Note],
        extra: &[Backtracks, Micros, AllRules],
        board: Solution,
    };
    /// The puzzles solved without a guess.
    type Totals = u64;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> u64 {
        let timed = batch.shows(Micros).then(|| batch.puzzles()).into_iter().flatten();
        let micros: Vec<_> =
            timed.map(|it| self.time_alone(&*it.puzzle(), tools, batch.stop())).collect();
        batch.solve(tools, self.goal());
        let (outcomes, micros, mut without_guess) = (&tools.outcomes[..], &micros[..], 0);
        for record in batch.puzzles() {
            let solved = Solved::of(record, outcomes);
            match solved.status() {
                solver::Status::Multiple => batch.warn(record, solved.note()),
                status if status.has_solution() => {
                    without_guess += u64::from(solved.1.effort().guesses == 0)
                }
                _ => solved.reject(record, batch),
            }
        }
        batch.push_all::<Self, _>(
            #[inline(always)]
            move |it| (Solved::of(it, outcomes), Micros.is(micros.get(it.index).copied())),
        );
        without_guess
    }
}

impl Solve {
    pub fn goal(&self) -> Goal {
        if self.first { Goal::FirstSolution } else { Goal::Uniqueness }
    }

    fn time_alone<P: Sudoku>(
        &self,
        puzzle: &P,
        tools: &mut Tools<P>,
        stop: Stop,
    ) -> Value<'static> {
        let (Tools { solver, outcomes, .. }, start) = (tools, Instant::now());
        P::solve(solver, slice::from_ref(puzzle), self.goal(), stop, outcomes);
        Value::Decimal { units: start.elapsed().as_nanos() as u64, places: 3 }
    }
}
