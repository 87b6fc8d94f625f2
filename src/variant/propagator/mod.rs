//! What each [`RulePart`] of a constraint rules out alone, on many boards at once.
//!
//! The search and the levels share these. Each finds at least as much where there are fewer
//! candidates, and misses no fault once all its cells are filled.

mod boards;
mod distinct;
mod graph;
mod one_board;
mod sum;

use std::sync::Arc;

use fearless_simd::prelude::*;

pub use self::boards::{
    LANES, LaneBoards, LaneDigits, StoredDigits, empty_lanes, if_empty, single,
};
pub use self::distinct::DigitCounts;
pub use self::graph::PathGraph;
pub use self::one_board::{OneBoard, can_complete};
use self::sum::BoundedSum;
use super::constraint::{PairTable, RulePart};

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
    Bounds(BoundedSum),
    Paths(Arc<PathGraph>),
}

/// Tells something of two cells.
pub type CellRelation<'a> = &'a dyn Fn(usize, usize) -> bool;

impl Propagator {
    /// The propagator of a part, given which cells `differ`. A long sum uses that only among cells
    /// that are `together`. A part that binds one cell has none.
    pub fn new(
        part: &RulePart,
        size: usize,
        differ: CellRelation,
        together: CellRelation,
    ) -> Option<Self> {
        let mut cells = part.cells();
        let method = match *part {
            RulePart::Digits(..) => return None,
            RulePart::Distinct(_) => Method::Distinct,
            RulePart::Pair([one, other], table) => Method::Pair(rows(table, differ(one, other))),
            RulePart::Line(_, machine) => Method::Paths(PathGraph::of(machine, cells.len(), size)),
            RulePart::Sum(ref terms, total) => match sum::graph(terms, total, size, differ) {
                Some(graph) => Method::Paths(graph),
                None => Method::Bounds(BoundedSum::new(terms, total, size, together, &mut cells)),
            },
        };
        Some(Self { cells: cells.into_iter().map(|cell| cell as u8).collect(), method })
    }

    /// If it only compares bounds, how much it gains from the cells that are together.
    pub fn strength(&self) -> Option<usize> {
        let Method::Bounds(sum) = &self.method else { return None };
        Some(sum.strength())
    }

    /// The weight of each cell, which is 1 except in a long sum.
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
            Method::Paths(graph) => 8 * graph.edge_count(),
        }
    }

    /// Removes the digits that cannot be. It returns a bit for each board where that leaves no way.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, boards: &mut LaneBoards<S>) -> u32 {
        let cells = &self.cells[..];
        match &self.method {
            Method::Distinct => DigitCounts::of(cells, boards).narrow(cells, boards),
            Method::Pair(rows) => narrow_pair([cells[0], cells[1]], rows, boards),
            Method::Bounds(sum) => sum.narrow(cells, boards),
            Method::Paths(graph) => graph.narrow(cells, boards),
        }
    }
}

/// The rows of a table, with those that are equal joined.
fn rows(table: PairTable, cells_differ: bool) -> Vec<[u16; 2]> {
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
fn narrow_pair<S: Simd>(cells: [u8; 2], rows: &[[u16; 2]], boards: &mut LaneBoards<S>) -> u32 {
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
