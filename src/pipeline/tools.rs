//! What a thread keeps from batch to batch.

use std::cell::LazyCell;

use super::run::Pipeline;
use crate::engine::{Classic, Sudoku};
use crate::logic::Rater;
use crate::solver::Solver;
use crate::variant::{Variant, VariantSolver};

/// For one kind of puzzle.
pub struct Tools<P: Sudoku> {
    pub solver: P::Solver,
    /// One for each puzzle, after [`Batch::solve`](super::Batch::solve).
    pub outcomes: Vec<P::Outcome>,
    /// It is made when it is first used.
    pub rater: LazyCell<Rater>,
}

impl<P: Sudoku> Tools<P> {
    fn new(solver: P::Solver) -> Self {
        Self { solver, outcomes: Vec::new(), rater: LazyCell::new(Rater::new) }
    }
}

/// Those for each kind.
pub struct Toolbox {
    pub(super) classic: Tools<Classic>,
    pub(super) variant: Tools<Variant>,
}

impl Toolbox {
    pub(super) fn new(run: &Pipeline) -> Self {
        // A classic puzzle is decided at once, so its solver needs no clock.
        let classic =
            Solver::with_backend(run.backend).unwrap_or_default().until(run.stop.cloned());
        let variant = run.timeout.into_iter().fold(VariantSolver::new(), VariantSolver::timeout);
        Self { classic: Tools::new(classic), variant: Tools::new(variant) }
    }
}
