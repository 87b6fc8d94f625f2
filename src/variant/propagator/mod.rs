//! What each [`Part`] of a constraint rules out alone, on many boards at once.
//!
//! The search and the levels share these. Each finds at least as much where there are fewer
//! candidates, and misses no fault once all its cells are filled.

mod alone;
mod boards;
mod diagram;
mod distinct;
mod sum;

use std::sync::Arc;

use fearless_simd::prelude::*;

pub use self::alone::{OneBoard, can_complete};
pub use self::boards::{Boards, Digits, LANES, Lanes, empty_lanes, if_empty, single};
pub use self::diagram::Diagram;
pub use self::distinct::House;
use self::sum::Bounded;
use super::constraint::{Part, Table};

#[derive(Clone)]
pub struct Propagator {
    pub cells: Vec<u8>,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Distinct,
    /// Sets of digits of the first cell, each with the digits of the second that go with them.
    Pair(Vec<[u16; 2]>),
    Bounds(Bounded),
    Paths(Arc<Diagram>),
}

/// Tells something of two cells.
pub type Relation<'a> = &'a dyn Fn(usize, usize) -> bool;

impl Propagator {
    /// That of a part, given which cells `differ`. A long sum makes use of that only among cells that
    /// are `together`. A part that binds one cell has none.
    pub fn new(part: &Part, size: usize, differ: Relation, together: Relation) -> Option<Self> {
        let mut cells = part.cells();
        let method = match *part {
            Part::Digits(..) => return None,
            Part::Distinct(_) => Method::Distinct,
            Part::Pair([one, other], table) => Method::Pair(rows(table, differ(one, other))),
            Part::Line(_, machine) => Method::Paths(Diagram::of(machine, cells.len(), size)),
            Part::Sum(ref terms, total) => match sum::diagram(terms, total, size, differ) {
                Some(diagram) => Method::Paths(diagram),
                None => Method::Bounds(Bounded::new(terms, total, size, together, &mut cells)),
            },
        };
        Some(Self { cells: cells.into_iter().map(|cell| cell as u8).collect(), method })
    }

    /// If it only compares bounds, how much it gains from the cells that are together.
    pub fn strength(&self) -> Option<usize> {
        let Method::Bounds(sum) = &self.method else { return None };
        Some(sum.strength())
    }

    /// That of each cell in a long sum, or else 1.
    pub fn weights(&self) -> Vec<u16> {
        let Method::Bounds(sum) = &self.method else { return vec![1; self.cells.len()] };
        sum.weights().collect()
    }

    /// About how many vector operations it takes.
    pub fn cost(&self) -> usize {
        match &self.method {
            Method::Distinct => 20 * self.cells.len(),
            Method::Pair(rows) => 8 * rows.len(),
            Method::Bounds(_) => 60 * self.cells.len(),
            Method::Paths(diagram) => 8 * diagram.edge_count(),
        }
    }

    /// Removes the digits that cannot be. It returns a bit for each board where that leaves no way.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, boards: &mut Boards<S>) -> u32 {
        let cells = &self.cells[..];
        match &self.method {
            Method::Distinct => House::of(cells, boards).narrow(cells, boards),
            Method::Pair(rows) => narrow_pair([cells[0], cells[1]], rows, boards),
            Method::Bounds(sum) => sum.narrow(cells, boards),
            Method::Paths(diagram) => diagram.narrow(cells, boards),
        }
    }
}

/// The rows of a table, with those that are equal joined.
fn rows(table: Table, cells_differ: bool) -> Vec<[u16; 2]> {
    let mut rows = Vec::<[u16; 2]>::with_capacity(table.0.len());
    for (digit, partners) in (0..).map(|digit: u32| 1 << digit).zip(table.0).take(table.0.len()) {
        let partners = if cells_differ { partners & !digit } else { partners };
        match rows.iter_mut().find(|row| row[1] == partners) {
            Some(row) => row[0] |= digit,
            None if partners != 0 => rows.push([digit, partners]),
            None => {}
        }
    }
    rows
}

#[inline(always)]
fn narrow_pair<S: Simd>(cells: [u8; 2], rows: &[[u16; 2]], boards: &mut Boards<S>) -> u32 {
    let (first, second) = (boards.get(cells[0]), boards.get(cells[1]));
    let [mut kept_first, mut kept_second] = [boards.splat(0); 2];
    for &[digits, partners] in rows {
        let (own, theirs) = (first & digits, second & partners);
        kept_first |= own & !if_empty(theirs);
        kept_second |= theirs & !if_empty(own);
    }
    boards.set(cells[0], kept_first);
    boards.set(cells[1], kept_second);
    empty_lanes(kept_first)
}
