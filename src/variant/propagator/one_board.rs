//! Running one propagator at a time, outside a search.

use fearless_simd::{Level, dispatch};

use super::{LaneBoards, Propagator, StoredDigits};
use crate::variant::constraint::Constraint;
use crate::variant::rules::Rules;

/// A board with a copy in each lane.
pub struct OneBoard {
    cells: Box<[StoredDigits; 256]>,
    scratch: Vec<[StoredDigits; 2]>,
}

impl Default for OneBoard {
    fn default() -> Self {
        Self { cells: Box::new([StoredDigits::default(); _]), scratch: Vec::new() }
    }
}

impl OneBoard {
    pub fn get(&self, cell: usize) -> u16 {
        self.cells[cell].0[0]
    }

    pub fn set(&mut self, cell: usize, digits: u16) {
        self.cells[cell] = StoredDigits([digits; _]);
    }

    /// Gives each lane all the `digits` but the one with its own number.
    pub fn set_each_without_one(&mut self, cell: usize, digits: u16) {
        self.cells[cell] = StoredDigits(std::array::from_fn(|lane| digits & !(1 << lane)));
    }

    /// As [`Propagator::narrow`].
    pub fn narrow(&mut self, propagator: &Propagator) -> u32 {
        let Self { cells, scratch } = self;
        dispatch!(Level::new(), simd => propagator.narrow(&mut LaneBoards { simd, cells, scratch }))
    }
}

/// Whether the propagators of one constraint leave a way to fill the blanks among some `values`.
pub fn can_complete(constraint: &Constraint, rules: &Rules, values: &[u8]) -> bool {
    let (size, mut parts) = (rules.size(), Vec::new());
    constraint.lower(rules, &mut parts);
    let mut board = OneBoard::default();
    for &cell in &constraint.cells {
        let value = values[cell];
        board.set(cell, if value == 0 { u16::MAX >> (16 - size) } else { 1 << (value - 1) });
    }
    let all =
        parts.iter().filter_map(|part| Propagator::new(part, size, &|_, _| false, &|_, _| false));
    // Two passes carry a digit along a thermometer in either direction.
    let all = Vec::from_iter(all);
    all.iter().chain(all.iter().rev()).all(|propagator| board.narrow(propagator) == 0)
}
