//! Basic fish: if a digit's places in N lines lie in N crossing lines, the first lines use up
//! the digit in the second.

use super::geometry::{crossing, lines, places_by_line};
use super::{Scope, choose};
use crate::grid::HouseKind;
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
            let by_line = places_by_line(places, base);
            if !scope.wants(&by_line, 2 * size) {
                continue;
            }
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
