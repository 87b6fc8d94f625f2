//! What each [`Part`](super::constraint::Part) of a constraint rules out alone.
//!
//! The search and the levels share these. Each finds at least as much where there are fewer
//! candidates, and misses no fault once all its cells are filled.

mod diagram;
mod distinct;
mod sum;

use std::sync::Arc;

pub use self::diagram::{Diagram, Scratch};
pub use self::sum::WeightedSum;
use super::constraint::Table;

/// The digits that each cell may still have, with a bit for each.
pub trait Options {
    fn get(&self, cell: usize) -> u16;

    /// Leaves a cell only the `allowed` digits. `None` if it then has none.
    fn keep(&mut self, cell: usize, allowed: u16) -> Option<()>;

    /// Says that each of these `digits` is in one of the `cells`.
    fn claim(&mut self, cells: &[usize], digits: u16) -> Option<()>;
}

#[derive(Clone)]
pub struct Propagator {
    pub cells: Vec<usize>,
    pub rule: Demand,
}

#[derive(Clone)]
pub enum Demand {
    Distinct,
    /// The tables from the first cell to the second, and back.
    Pair([Table; 2]),
    Sum(WeightedSum),
    Line(Arc<Diagram>),
}

impl Propagator {
    /// Removes the digits that cannot be. `None` if the cells cannot be filled at all.
    #[inline(always)]
    pub fn narrow(&self, options: &mut impl Options, scratch: &mut Scratch) -> Option<()> {
        let cells = &self.cells[..];
        match &self.rule {
            Demand::Distinct => distinct::narrow(cells, options),
            Demand::Pair([forward, backward]) => {
                options.keep(cells[1], forward.partners(options.get(cells[0])))?;
                options.keep(cells[0], backward.partners(options.get(cells[1])))?;
                options
                    .claim(cells, forward.unavoidable(options.get(cells[0]), options.get(cells[1])))
            }
            Demand::Sum(sum) => sum.narrow(cells, options),
            Demand::Line(diagram) => diagram.narrow(cells, options, scratch),
        }
    }
}

#[inline(always)]
pub fn is_single(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) == 0
}
