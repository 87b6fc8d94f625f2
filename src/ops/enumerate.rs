//! `enumerate`

use super::count::{Limit, SolutionTotals};
use super::solved::Solved;
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::rows::Column::{Line, Note, Solution};
use crate::rows::Schema;
use crate::solver::{Goal, Solver, Status};

/// Gives a row for each solution of each puzzle.
pub struct Enumerate(pub Limit);

impl Operation for Enumerate {
    const SCHEMA: Schema = Schema { default: &[Line, Solution], extra: &[], board: Solution };
    type Totals = SolutionTotals;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> SolutionTotals {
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
                Status::Multiple => {
                    return self.list(record, &mut tools.solver, batch, &mut totals);
                }
                Status::Unique => totals.solutions += 1,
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
    fn list(
        &self,
        record: RecordRef,
        solver: &mut Solver,
        batch: &mut Batch,
        totals: &mut SolutionTotals,
    ) {
        const AT_ONCE: u64 = 256;
        let mut solutions = solver.solutions(&record.puzzle());
        let (mut some, mut allowed) = (Vec::new(), self.0.get());
        while allowed > 0 {
            some.clear();
            some.extend(solutions.by_ref().take(allowed.min(AT_ONCE) as usize));
            if some.is_empty() || batch.is_stopped() {
                return;
            }
            let some = &some[..];
            batch.push_many::<Self, _>(record, 0..some.len(), move |at| Solution.is(&some[at]));
            totals.solutions += some.len() as u64;
            allowed -= some.len() as u64;
        }
        if solutions.next().is_some() {
            totals.incomplete += 1;
            batch.warn(record, self.0);
        }
    }
}
