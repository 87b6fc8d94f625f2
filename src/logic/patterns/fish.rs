//! Basic fish: if a digit's places in N lines lie in N crossing lines, the first lines use up
//! the digit in the second.

use super::geometry::{crossing, houses, transpose};
use super::{Scope, choose};
use crate::grid::{CellSet, HouseKind};
use crate::logic::{CandidateSet, Deduction, Flow, Position, Reason, Technique, Visit};

/// Finds X-Wings, Swordfish or Jellyfish.
pub fn find(position: &Position, technique: Technique, scope: Scope, visit: Visit) -> Flow {
    let size = match technique {
        Technique::XWing => 2,
        Technique::Swordfish => 3,
        _ => 4,
    };
    for base in [HouseKind::Column, HouseKind::Row] {
        for digit in scope.digits() {
            let places = position.places(digit);
            let by_row = std::array::from_fn(|row| (places.bits() >> (9 * row)) as u16 & 0o777);
            if !scope.wants(&by_row, 2 * size) {
                continue;
            }
            let by_line = if base == HouseKind::Row { by_row } else { transpose(by_row) };
            choose::tight(&by_line, size, |bases, covers| {
                let cells = places & lines(base, bases);
                let others = (places & lines(crossing(base), covers)) - cells;
                let reason = Reason::Fish { digit, base, cells };
                Deduction::eliminating(technique, reason, CandidateSet::of(digit, others))
                    .report(visit)
            })?;
        }
    }
    Flow::Continue(())
}

/// The cells of the lines whose numbers are the bits of `chosen`.
fn lines(kind: HouseKind, chosen: u16) -> CellSet {
    houses(&[kind])
        .filter(|line| chosen >> line.index_in_kind() & 1 != 0)
        .fold(CellSet::EMPTY, |cells, line| cells | line.cells())
}
