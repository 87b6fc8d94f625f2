//! 2-String Kite: a row and a column have two places each for a digit, and one of each lies in
//! the same box. Those cannot both take the digit, so one of the other two does.

use super::{alternating, conjugate};
use crate::grid::{Digit, HouseKind};
use crate::logic::{Candidate, Flow, Position, Query};

pub fn find(position: &Position, query: &mut Query) -> Flow {
    for digit in Digit::all() {
        let strings =
            |kinds| conjugate::pairs(position, digit, kinds).flat_map(conjugate::both_ways);
        for [row_end, row_knot] in strings(&[HouseKind::Row]) {
            for [column_knot, column_end] in strings(&[HouseKind::Column]) {
                let cells = [row_end, row_knot, column_knot, column_end];
                let in_box = cells.map(|cell| cell.box_index() == row_knot.box_index());
                if in_box == [false, true, true, false] && row_knot != column_knot {
                    let chain = cells.map(|cell| Candidate { cell, digit });
                    alternating::report(position, &chain, query)?;
                }
            }
        }
    }
    Flow::Continue(())
}
