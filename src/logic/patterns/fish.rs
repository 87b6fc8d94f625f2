//! Basic fish: if a digit's places in N lines lie in N crossing lines, the first lines use up
//! the digit in the second.

use super::choose;
use super::geometry::{crossing, houses, pack};
use crate::grid::{CellSet, Digit, House, HouseKind};
use crate::logic::{CandidateSet, Deduction, Position, Reason, Search, Technique, Visit};

pub fn x_wings(position: &Position, visit: Visit) -> Search {
    find(position, Technique::XWing, 2, visit)
}

pub fn swordfish(position: &Position, visit: Visit) -> Search {
    find(position, Technique::Swordfish, 3, visit)
}

pub fn jellyfish(position: &Position, visit: Visit) -> Search {
    find(position, Technique::Jellyfish, 4, visit)
}

fn find(position: &Position, technique: Technique, size: usize, visit: Visit) -> Search {
    for base in [HouseKind::Column, HouseKind::Row] {
        for digit in Digit::all() {
            let places = position.places(digit);
            let by_line = std::array::from_fn(|line| pack(House::of(base, line), places));
            choose::tight(&by_line, size, |bases, covers| {
                let cells = places & lines(base, bases);
                let others = (places & lines(crossing(base), covers)) - cells;
                let reason = Reason::Fish { digit, base, cells };
                Deduction::eliminating(technique, reason, CandidateSet::of(digit, others))
                    .report(visit)
            })?;
        }
    }
    Search::Continue(())
}

/// The cells of the lines whose numbers are the bits of `chosen`.
fn lines(kind: HouseKind, chosen: u16) -> CellSet {
    houses(&[kind])
        .filter(|line| chosen >> line.number() & 1 != 0)
        .fold(CellSet::EMPTY, |cells, line| cells | line.cells())
}
