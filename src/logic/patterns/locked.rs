//! Locked candidates: where a box meets a line, a digit that one of them confines to the
//! overlap leaves the rest of the other. From the box it is pointing; from the line, claiming.

use super::geometry::{house_of, houses};
use crate::grid::{Digit, House, HouseKind};
use crate::logic::{
    Candidate, CandidateSet, Deduction, Position, Reason, Search, Technique, Visit,
};

const POINTING: [(HouseKind, HouseKind); 2] =
    [(HouseKind::Box, HouseKind::Column), (HouseKind::Box, HouseKind::Row)];
const CLAIMING: [(HouseKind, HouseKind); 2] =
    [(HouseKind::Column, HouseKind::Box), (HouseKind::Row, HouseKind::Box)];

pub fn pointing(position: &Position, visit: Visit) -> Search {
    each_lock(position, POINTING, |lock| lock.eliminate(position, Technique::Pointing, visit))
}

pub fn claiming(position: &Position, visit: Visit) -> Search {
    each_lock(position, CLAIMING, |lock| lock.eliminate(position, Technique::Claiming, visit))
}

pub fn direct_pointing(position: &Position, visit: Visit) -> Search {
    each_lock(position, POINTING, |lock| lock.place(position, Technique::DirectPointing, visit))
}

pub fn direct_claiming(position: &Position, visit: Visit) -> Search {
    each_lock(position, CLAIMING, |lock| lock.place(position, Technique::DirectClaiming, visit))
}

/// `digit` has several places in `base`, all in `cover`, where it has others too.
#[derive(Clone, Copy)]
struct Lock {
    digit: Digit,
    base: House,
    cover: House,
}

fn each_lock(
    position: &Position,
    kinds: [(HouseKind, HouseKind); 2],
    mut found: impl FnMut(Lock) -> Search,
) -> Search {
    for (base_kind, cover_kind) in kinds {
        for base in houses(&[base_kind]) {
            let thirds = thirds(base, cover_kind);
            let digits =
                thirds.map(|third| third.map(|place| position.candidates(base.cell(place))));
            let anywhere = digits.map(|[a, b, c]| a | b | c);
            for (third, [a, b, c]) in digits.into_iter().enumerate() {
                let elsewhere = anywhere[(third + 1) % 3] | anywhere[(third + 2) % 3];
                for digit in (a & b | a & c | b & c) - elsewhere {
                    let cover = house_of(base.cell(thirds[third][0]), cover_kind);
                    if !position.places_in(cover, digit).is_subset(base.cells()) {
                        found(Lock { digit, base, cover })?;
                    }
                }
            }
        }
    }
    Search::Continue(())
}

/// The places in `base` of its overlaps with the three houses of the kind `cover`.
fn thirds(base: House, cover: HouseKind) -> [[usize; 3]; 3] {
    match (base.kind(), cover) {
        (HouseKind::Box, HouseKind::Column) => [[0, 3, 6], [1, 4, 7], [2, 5, 8]],
        _ => [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
    }
}

impl Lock {
    fn reason(self) -> Reason {
        Reason::Locked { digit: self.digit, base: self.base, cover: self.cover }
    }

    fn eliminate(self, position: &Position, technique: Technique, visit: Visit) -> Search {
        let cells = position.places_in(self.cover, self.digit) - self.base.cells();
        visit(Deduction::eliminating(technique, self.reason(), CandidateSet::of(self.digit, cells)))
    }

    /// Reports the hidden singles that the lock leaves in the other houses along `cover`.
    fn place(self, position: &Position, technique: Technique, visit: Visit) -> Search {
        for house in houses(&[self.base.kind()]).filter(|&house| house != self.base) {
            let places = position.places_in(house, self.digit);
            if !(places & self.cover.cells()).is_empty()
                && let Some(cell) = (places - self.cover.cells()).single()
            {
                let placement = Candidate::new(cell, self.digit);
                visit(Deduction::placing(technique, self.reason(), placement))?;
            }
        }
        Search::Continue(())
    }
}
