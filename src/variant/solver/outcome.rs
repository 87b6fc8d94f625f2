//! What the solver says of a variant.

use super::search::SearchEffort;
use crate::solver::Status;
use crate::variant::board::Board;

/// The result of solving a [`Variant`](crate::Variant). As for an [`Outcome`](crate::Outcome), a
/// release may change the statistics, and the solution that stands for several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantOutcome {
    pub(super) status: Status,
    pub(super) solution: Board,
    /// A cell in which two solutions differ.
    pub(crate) ambiguous_cell: Option<usize>,
    /// Which rule the givens break.
    pub(crate) conflict: Option<String>,
    /// The work of the search, without that of the SAT solver.
    pub(crate) effort: SearchEffort,
}

impl VariantOutcome {
    /// A placeholder, to be overwritten.
    pub(super) fn undecided() -> Self {
        let (solution, effort) = (Board::empty(0), SearchEffort::default());
        Self { status: Status::Undecided, solution, ambiguous_cell: None, conflict: None, effort }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, or one of them.
    pub fn solution(&self) -> Option<&Board> {
        self.status.has_solution().then_some(&self.solution)
    }
}
