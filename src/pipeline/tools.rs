//! What a thread keeps from batch to batch.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::input::Records;
use crate::logic::Rater;
use crate::solver::{Backend, Goal, Outcome, Solver, Status};
use crate::variant::{VariantOutcome, VariantSolver};

pub struct Tools {
    /// On the run's back end.
    pub solver: Solver,
    /// One for each puzzle, after [`Batch::solve`](super::Batch::solve). That of a variant means nothing.
    pub outcomes: Vec<Outcome>,
    pub variant_solver: VariantSolver,
    /// The same the other way round, if there are variants.
    pub variant_outcomes: Vec<VariantOutcome>,
    /// It is made when it is first used.
    pub rater: LazyCell<Rater>,
}

impl Tools {
    pub(super) fn new(
        backend: Backend,
        timeout: Option<Duration>,
        stop: Option<Arc<AtomicBool>>,
    ) -> Self {
        Self {
            solver: Solver::with_backend(backend).unwrap_or_default().until(stop),
            outcomes: Vec::new(),
            variant_solver: timeout.into_iter().fold(VariantSolver::new(), VariantSolver::timeout),
            variant_outcomes: Vec::new(),
            rater: LazyCell::new(Rater::new),
        }
    }

    /// Leaves an outcome for each puzzle, from the solver for its kind.
    pub(crate) fn solve(
        &mut self,
        records: &Records,
        goal: Goal,
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) {
        let count = records.puzzles().len();
        if !records.has_variants() {
            return self.solver.solve_any(records.written(), goal, &mut self.outcomes);
        }
        let variants = Vec::from_iter((0..count).map(|at| Some(&records.variant(at)?.puzzle)));
        match variants.contains(&None) {
            true => self.solver.solve_any(records.written(), goal, &mut self.outcomes),
            false => self.outcomes.resize(count, Outcome::UNSOLVED),
        }
        if self.variant_outcomes.len() < count {
            self.variant_outcomes.resize(count, VariantOutcome::undecided());
        }
        let mut start = 0;
        for run in variants.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let (puzzles, outcomes) =
                (run.iter().copied().flatten(), &mut self.variant_outcomes[start..]);
            self.variant_solver.solve_into(&Vec::from_iter(puzzles), goal, is_stopped, outcomes);
            start += run.len();
        }
    }

    /// What that found of the puzzle at this index.
    pub(super) fn status(&self, records: &Records, index: usize) -> Status {
        match records.variant(index) {
            Some(_) => self.variant_outcomes[index].status(),
            None => self.outcomes[index].status(),
        }
    }
}
