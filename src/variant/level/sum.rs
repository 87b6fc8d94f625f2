//! Every candidate that one sum rules out.
//!
//! The solver's sums find fewer where that saves time, and which ones depends on the order of its
//! work. A level must not depend on any order, so it has a complete version.

use foldhash::HashMap;

use crate::bits::bits;

/// With more open cells and more digits than these, the ways for them to differ are too many to
/// list, and only the total counts.
const MOST_CELLS_WITH_ANY_DIGITS: usize = 5;
const MOST_DIGITS: u32 = 12;

/// The digits of some cells, less those of others, make a total.
pub struct ExactSum {
    pub added: Vec<usize>,
    pub taken: Vec<usize>,
    /// A cage may have none.
    pub total: Option<i32>,
    pub is_distinct: bool,
}

/// A cell of a sum that has no digit yet.
pub struct Term {
    pub cell: usize,
    /// The candidates that some way to fill the cells has.
    pub possible: u32,
    candidates: u32,
    sign: i32,
}

/// The ways to fill the open cells of a sum.
pub struct SumFillings {
    pub terms: Vec<Term>,
    /// The digits that every way has.
    pub required: u32,
    is_distinct: bool,
    /// What [`SumFillings::complete`] has found, by its arguments.
    known: HashMap<(usize, u32, Option<i32>), Option<u32>>,
}

impl ExactSum {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.added.iter().chain(&self.taken).copied()
    }

    /// `None` if there is no way, given the `candidates` of every cell.
    pub fn fill(&self, candidates: &[u32]) -> Option<SumFillings> {
        let (mut terms, mut used, mut rest) = (Vec::new(), 0, self.total);
        for (at, cell) in self.cells().enumerate() {
            let (candidates, sign) = (candidates[cell], if at < self.added.len() { 1 } else { -1 });
            if candidates.is_power_of_two() {
                used |= candidates;
                rest = rest.map(|rest| rest - sign * (candidates.ilog2() as i32 + 1));
            } else {
                terms.push(Term { cell, possible: 0, candidates, sign });
            }
        }
        let digits = terms.iter().fold(0, |all, term| all | term.candidates).count_ones();
        let is_listed = terms.len() <= MOST_CELLS_WITH_ANY_DIGITS || digits <= MOST_DIGITS;
        let is_distinct = self.is_distinct && is_listed;
        let mut fillings =
            SumFillings { terms, required: 0, is_distinct, known: HashMap::default() };
        fillings.required = fillings.complete(0, if is_distinct { used } else { 0 }, rest)?;
        Some(fillings)
    }
}

impl SumFillings {
    /// Fills the terms from `first` on, without the `used` digits and so that they make the `rest`.
    /// It returns the digits that all those ways have, if there are any ways.
    fn complete(&mut self, first: usize, used: u32, rest: Option<i32>) -> Option<u32> {
        let Some(&Term { mut candidates, sign, .. }) = self.terms.get(first) else {
            return rest.is_none_or(|rest| rest == 0).then_some(0);
        };
        let is_remembered = first >= 2 && self.terms.len() - first >= 2;
        if is_remembered && let Some(&known) = self.known.get(&(first, used, rest)) {
            return known;
        }
        if let Some(rest) = rest.filter(|_| first + 1 == self.terms.len()) {
            candidates &= 1_u32.unbounded_shl((sign * rest - 1) as u32);
        }
        let mut required = None;
        for digit in bits(candidates & !used) {
            let used = used | u32::from(self.is_distinct) << digit;
            let rest = rest.map(|rest| rest - sign * (digit as i32 + 1));
            if let Some(later) = self.complete(first + 1, used, rest) {
                self.terms[first].possible |= 1 << digit;
                required = Some(required.unwrap_or(u32::MAX) & (later | 1 << digit));
            }
        }
        if is_remembered {
            self.known.insert((first, used, rest), required);
        }
        required
    }
}
