//! Cells whose digits differ.

use fearless_simd::prelude::*;

use super::boards::{Boards, Digits, empty_lanes, if_empty, single};

/// The digits that such cells have.
#[derive(Clone, Copy)]
pub struct House<S: Simd> {
    /// In one cell at least, and in two.
    pub once: Digits<S>,
    twice: Digits<S>,
    /// As the only digit of one cell at least, and of two.
    placed: Digits<S>,
    pub repeated: Digits<S>,
}

impl<S: Simd> House<S> {
    #[inline(always)]
    pub fn of(cells: &[u8], boards: &Boards<S>) -> Self {
        let [mut once, mut twice, mut placed, mut repeated] = [boards.splat(0); 4];
        for &cell in cells {
            let digits = boards.get(cell);
            (twice, once) = (twice | once & digits, once | digits);
            (repeated, placed) = (repeated | placed & single(digits), placed | single(digits));
        }
        Self { once, twice, placed, repeated }
    }

    /// Finds naked singles, and hidden ones where there are no more digits than cells.
    #[inline(always)]
    pub fn narrow(self, cells: &[u8], boards: &mut Boards<S>) -> u32 {
        let (count, wanted) = (self.once.count_ones(), boards.splat(cells.len() as u16));
        let lone = self.once & !self.twice & if_empty(count ^ wanted);
        let mut least = if_empty(self.repeated | wanted.saturating_sub(count));
        for &cell in cells {
            let digits = boards.get(cell);
            let free = digits & !self.placed | single(digits);
            let kept = free & (lone | if_empty(free & lone));
            boards.set(cell, kept);
            least = least.min(kept);
        }
        empty_lanes(least)
    }
}
