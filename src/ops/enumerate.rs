//! `enumerate`

use std::ops::ControlFlow;

use super::count::{Limit, SolutionTotals};
use super::solved::{Solved, TIMED_OUT};
use crate::engine::{Digits, Halted, Sudoku};
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::rows::Column::{AllRules, Line, Note, Solution};
use crate::rows::Schema;
use crate::solver::{Goal, Status};

/// Gives a row for each solution of each puzzle.
pub struct Enumerate(pub Limit);

impl Operation for Enumerate {
    const SCHEMA: Schema =
        Schema { default: &[Line, Solution], extra: &[AllRules], board: Solution };
    type Totals = SolutionTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> SolutionTotals {
        // A record without a solution gets a row only if that can say why.
        let shows_causes = batch.shows(Note);
        if !shows_causes {
            batch.omit_malformed();
        }
        batch.solve(tools, Goal::Uniqueness);
        let mut totals = SolutionTotals::default();
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            match solved.status() {
                Status::Multiple => return self.list(record, tools, batch, &mut totals),
                Status::Unique => totals.solutions += 1,
                Status::Undecided => batch.fail(record, solved.note()),
                _ => batch.warn(record, solved.note()),
            }
            if shows_causes || solved.status() == Status::Unique {
                batch.push(record, solved);
            }
        });
        totals
    }
}

impl Enumerate {
    fn list<P: Sudoku>(
        &self,
        record: RecordRef<P>,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
        totals: &mut SolutionTotals,
    ) {
        let (halt, mut room) = (batch.halt(), self.0.get());
        let listed = record.puzzle().list(&mut tools.solver, halt, &mut |some| {
            let taken = room.min(some.len() as u64);
            batch.push_many::<Self, _>(record, taken as usize, move |at| {
                Solution.is(some[at].field())
            });
            (room, totals.solutions) = (room - taken, totals.solutions + taken);
            if taken == some.len() as u64 {
                return ControlFlow::Continue(());
            }
            totals.incomplete += 1;
            batch.warn(record, self.0);
            ControlFlow::Break(())
        });
        listed.unwrap_or_else(|Halted| batch.fail(record, TIMED_OUT));
    }
}
