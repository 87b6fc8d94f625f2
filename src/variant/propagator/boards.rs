//! Boards side by side, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

pub const LANES: usize = 16;

/// The digits that one cell may have on each board, with a bit for each.
pub type LaneDigits<S> = u16x16<S>;

/// [`LaneDigits`] in memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct StoredDigits(pub [u16; LANES]);

pub struct LaneBoards<'a, S: Simd> {
    pub simd: S,
    /// A cell's number is a byte, so no index needs a check.
    pub cells: &'a mut [StoredDigits; 256],
    /// Memory that one propagator leaves to the next.
    pub scratch: &'a mut Vec<[StoredDigits; 2]>,
}

impl<S: Simd> LaneBoards<'_, S> {
    #[inline(always)]
    pub fn splat(&self, value: u16) -> LaneDigits<S> {
        LaneDigits::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn get(&self, cell: u8) -> LaneDigits<S> {
        self.cells[usize::from(cell)].load(self.simd)
    }

    #[inline(always)]
    pub fn set(&mut self, cell: u8, digits: LaneDigits<S>) {
        self.cells[usize::from(cell)] = StoredDigits(digits.into());
    }
}

impl StoredDigits {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> LaneDigits<S> {
        LaneDigits::simd_from(simd, self.0)
    }
}

/// All ones in the lanes that are zero, and zero in the others.
#[inline(always)]
pub fn if_empty<S: Simd>(digits: LaneDigits<S>) -> LaneDigits<S> {
    digits.simd_eq(0).to_vector().bitcast()
}

/// A bit for each lane that is zero.
#[inline(always)]
pub fn empty_lanes<S: Simd>(digits: LaneDigits<S>) -> u32 {
    digits.simd_eq(0).to_bitmask() as u32
}

/// The set itself where it has just one digit, and zero elsewhere.
#[inline(always)]
pub fn single<S: Simd>(digits: LaneDigits<S>) -> LaneDigits<S> {
    digits & if_empty(digits & (digits - 1))
}
