//! Skyscraper: two parallel lines have two places each for a digit, and one of each lies in the
//! same crossing line. Those cannot both take the digit, so one of the other two does.

use super::geometry::{crossing, house_of};
use super::{alternating, conjugate};
use crate::grid::{Digit, HouseKind};
use crate::logic::{Candidate, Flow, Position, Query};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    for digit in Digit::all() {
        for kind in [HouseKind::Row, HouseKind::Column] {
            let aligned = |a, b| house_of(a, crossing(kind)) == house_of(b, crossing(kind));
            let kinds = [kind];
            let mut pairs = conjugate::pairs(position, digit, &kinds);
            while let Some(first) = pairs.next() {
                for [floor, roof] in pairs.clone().flat_map(conjugate::both_ways) {
                    for [top, base] in conjugate::both_ways(first) {
                        if aligned(base, floor) && !aligned(top, roof) {
                            let chain =
                                [top, base, floor, roof].map(|cell| Candidate { cell, digit });
                            alternating::report(position, &chain, query)?;
                        }
                    }
                }
            }
        }
    }
    Flow::Continue(())
}
