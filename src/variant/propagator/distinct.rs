//! Cells whose digits differ.

use fearless_simd::prelude::*;

use super::boards::{LaneBoards, LaneDigits, empty_lanes, if_empty, single};

/// How often each digit occurs among such cells.
#[derive(Clone, Copy)]
pub struct DigitCounts<S: Simd> {
    /// In one cell at least, and in two.
    pub once: LaneDigits<S>,
    twice: LaneDigits<S>,
    /// As the only digit of one cell at least, and of two.
    placed: LaneDigits<S>,
    pub repeated: LaneDigits<S>,
}

impl<S: Simd> DigitCounts<S> {
    #[inline(always)]
    pub fn of(cells: &[u8], boards: &LaneBoards<S>) -> Self {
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
    pub fn narrow(self, cells: &[u8], boards: &mut LaneBoards<S>) -> u32 {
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
