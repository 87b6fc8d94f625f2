//! Lending branches to idle lanes, without changing any result.
//!
//! A lane lends its oldest branch, which it would have searched last. So the lanes that work on a
//! task form a line, in the order in which one lane would have done their work. Only the first of
//! the line may take a solution; the others wait with theirs. When the first runs out of branches,
//! the next takes its place, and with it the cost so far.

use std::mem;

use super::kernel::{LaneSet, MOST_LANES};
use super::task::{Search, SearchCost};

#[derive(Default)]
pub struct Loans {
    /// The lanes whose task has lent a branch.
    pub in_line: LaneSet,
    /// Those that are not the first of their line.
    pub borrowers: LaneSet,
    places: [Place; MOST_LANES],
}

#[derive(Clone, Copy, Default)]
struct Place {
    next: Option<u8>,
    /// That of the branches between this lane's and the next one's, which held no solution.
    settled: SearchCost,
}

impl Loans {
    /// Puts `borrower` in line after `lender`. It is to start on the board at its own depth in the
    /// lender's stack.
    pub fn lend(&mut self, searches: &mut [Search], lender: usize, borrower: usize, stack: u8) {
        let Search { task, floor, .. } = searches[lender];
        searches[borrower] =
            Search { floor, patience: u64::MAX, ..Search::new(task, stack, floor) };
        searches[lender].floor += 1;
        let place = Place { next: Some(borrower as u8), settled: SearchCost::default() };
        self.places[borrower] = mem::replace(&mut self.places[lender], place);
        self.in_line |= 1 << lender | 1 << borrower;
        self.borrowers |= 1 << borrower;
    }

    /// Takes a lane that has run out of branches out of its line. Returns the lane that now has
    /// the task's whole cost so far, if that has grown: the next in line, or else this one.
    pub fn leave(&mut self, searches: &mut [Search], lane: usize) -> Option<usize> {
        let Place { next, settled } = mem::take(&mut self.places[lane]);
        let is_first = self.borrowers & 1 << lane == 0;
        searches[lane].cost += settled;
        self.in_line &= !(1 << lane);
        if !is_first {
            self.borrowers &= !(1 << lane);
            let before = self.places.iter_mut().find(|place| place.next == Some(lane as u8))?;
            before.next = next;
            before.settled += searches[lane].cost;
            return None;
        }
        let Some(successor) = next.map(usize::from) else { return Some(lane) };
        let Search { stack, depth, floor, cost, .. } = searches[successor];
        searches[successor] = Search { stack, depth, floor, ..searches[lane] };
        searches[successor].cost += cost;
        self.borrowers &= !(1 << successor);
        Some(successor)
    }

    /// Ends the line of which `first` is the first, and returns its other lanes.
    pub fn cancel(&mut self, first: usize) -> LaneSet {
        let (mut others, mut lane) = (0, first);
        while let Some(next) = mem::take(&mut self.places[lane]).next {
            lane = next.into();
            others |= 1 << lane;
        }
        self.in_line &= !(others | 1 << first);
        self.borrowers &= !others;
        others
    }
}
