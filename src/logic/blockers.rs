//! The digits that make a hidden single: each keeps its like out of some cells of the house.

use super::patterns::geometry::{seen_by, subsets};
use super::{Candidate, Position};
use crate::grid::{CellSet, House};

#[derive(Clone, Copy)]
pub(super) struct Blockers {
    /// Few filled cells that together see every cell of `blocked`.
    pub holders: CellSet,
    /// The house's other open cells that see the digit.
    pub blocked: CellSet,
    /// The rest of them, which have lost the candidate to an earlier step.
    pub struck: CellSet,
}

impl Blockers {
    pub fn of(position: &Position, house: House, single: Candidate) -> Self {
        let others = (house.cells() & position.open()).without(single.cell);
        let seen = |holders: CellSet| seen_by(holders) & others;
        let all = position.holders(single.digit);
        let blocked = seen(all);
        let fewest = subsets(all).filter(|&some| seen(some) == blocked).min_by_key(|it| it.len());
        let holders = fewest.filter(|_| !blocked.is_empty()).unwrap_or_default();
        Self { holders, blocked, struck: others - blocked }
    }
}
