//! `enumerate`

use std::ops::ControlFlow;

use super::count::{Limit, SolutionTotals};
use super::judged::{Judged, TIMED_OUT};
use crate::pipeline::{Batch, Operation, RecordRef, Tools};
use crate::rows::Column::{self, Cages, Line, Note, Regions, Rules, Solution};
use crate::rows::Schema;
use crate::solver::{Goal, Solver, Status};
use crate::variant::{Halt, Variant, VariantSolver};

/// Gives a row for each solution of each puzzle.
pub struct Enumerate(pub Limit);

impl Operation for Enumerate {
    const SCHEMA: Schema = Schema {
        default: &[Line, Solution],
        extra: &[Rules, Regions, Cages, Column::Box, Column::Symbols],
        board: Solution,
    };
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
            let solved = Judged::of(record, &tools.outcomes, &tools.variant_outcomes);
            match solved.status() {
                Status::Multiple => {
                    let is_stopped = batch.stop_signal();
                    let halt = Halt::new(tools.variant_solver.timeout, &is_stopped);
                    let (listed, end) = match record.variant() {
                        Some(puzzle) => self.list_variant(
                            record,
                            puzzle,
                            &mut tools.variant_solver,
                            batch,
                            halt,
                        ),
                        None => self.list(record, &mut tools.solver, batch, halt),
                    };
                    totals.solutions += listed;
                    totals.incomplete += u64::from(end == End::Limit);
                    return match end {
                        End::All => {}
                        End::Limit => batch.warn(record, self.0),
                        End::Halt => batch.fail(record, TIMED_OUT),
                    };
                }
                Status::Unique => totals.solutions += 1,
                Status::Undecided => batch.fail(record, solved),
                _ => batch.warn(record, solved),
            }
            if shows_causes || solved.status() == Status::Unique {
                batch.push(record, solved);
            }
        });
        totals
    }
}

/// Why a list of solutions ends.
#[derive(PartialEq)]
enum End {
    All,
    Limit,
    Halt,
}

/// Each returns the number of rows that it gave, and why there are no more.
impl Enumerate {
    fn list(
        &self,
        record: RecordRef,
        solver: &mut Solver,
        batch: &mut Batch,
        halt: Halt,
    ) -> (u64, End) {
        const AT_ONCE: u64 = 256;
        let mut solutions = solver.solutions(&record.puzzle());
        let (mut some, mut listed) = (Vec::new(), 0);
        while listed < self.0.get() {
            some.clear();
            some.extend(solutions.by_ref().take((self.0.get() - listed).min(AT_ONCE) as usize));
            if some.is_empty() || halt.is_due() {
                return (listed, if some.is_empty() { End::All } else { End::Halt });
            }
            let some = &some[..];
            batch.push_many::<Self, _>(record, 0..some.len(), move |at| Solution.is(&some[at]));
            listed += some.len() as u64;
        }
        (listed, if solutions.next().is_some() { End::Limit } else { End::All })
    }

    fn list_variant(
        &self,
        record: RecordRef,
        puzzle: &Variant,
        solver: &mut VariantSolver,
        batch: &mut Batch,
        halt: Halt,
    ) -> (u64, End) {
        let (mut listed, mut end) = (0, End::All);
        let is_in_time = solver.list_until(puzzle, halt, &mut |solution| {
            if listed == self.0.get() {
                end = End::Limit;
                return ControlFlow::Break(());
            }
            batch.push(record, Solution.is(solution));
            listed += 1;
            ControlFlow::Continue(())
        });
        (listed, if is_in_time { end } else { End::Halt })
    }
}
