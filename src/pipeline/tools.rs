//! What a thread keeps from batch to batch.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::engine::{Classic, Stop, Sudoku};
use crate::logic::Rater;
use crate::solver::{Backend, Solver};
use crate::variant::{Halt, Variant, VariantSolver};

/// For one kind of puzzle.
pub struct Tools<P: Sudoku> {
    pub solver: P::Solver,
    /// One for each puzzle, after [`Batch::solve`](super::Batch::solve).
    pub outcomes: Vec<P::Outcome>,
    /// It is made when it is first used.
    pub rater: LazyCell<Rater>,
    pub backend: Backend,
    /// How long one puzzle may take.
    pub timeout: Option<Duration>,
}

impl<P: Sudoku> Tools<P> {
    fn new(solver: P::Solver, backend: Backend, timeout: Option<Duration>) -> Self {
        Self { solver, outcomes: Vec::new(), rater: LazyCell::new(Rater::new), backend, timeout }
    }

    /// What ends the work on a puzzle that starts now.
    pub fn halt<'a>(&self, stop: Stop<'a>) -> Halt<'a> {
        Halt::new(self.timeout, stop)
    }
}

/// Those for each kind.
pub struct Toolbox(pub(super) Tools<Classic>, pub(super) Tools<Variant>);

impl Toolbox {
    pub(super) fn new(
        backend: Backend,
        timeout: Option<Duration>,
        stop: Option<Arc<AtomicBool>>,
    ) -> Self {
        // A classic puzzle is decided at once, so its solver needs no clock.
        let classic = Solver::with_backend(backend).unwrap_or_default().until(stop);
        let variant = timeout.into_iter().fold(VariantSolver::new(), VariantSolver::timeout);
        Self(Tools::new(classic, backend, timeout), Tools::new(variant, backend, timeout))
    }
}
