//! What a thread keeps from batch to batch.

use std::cell::LazyCell;
use std::time::Duration;

use crate::engine::{Classic, Stop, Sudoku};
use crate::logic::Rater;
use crate::solver::Backend;
use crate::variant::{Halt, Variant};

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
    fn new(backend: Backend, timeout: Option<Duration>) -> Self {
        let (solver, rater) = (P::solver(backend, timeout), LazyCell::new(Rater::new as _));
        Self { solver, outcomes: Vec::new(), rater, backend, timeout }
    }

    /// What ends the work on a puzzle that starts now.
    pub fn halt<'a>(&self, stop: Stop<'a>) -> Halt<'a> {
        Halt::new(self.timeout, stop)
    }
}

/// Those for each kind.
pub struct Toolbox(pub(super) Tools<Classic>, pub(super) Tools<Variant>);

impl Toolbox {
    pub(super) fn new(backend: Backend, timeout: Option<Duration>) -> Self {
        Self(Tools::new(backend, timeout), Tools::new(backend, timeout))
    }
}
