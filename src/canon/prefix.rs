//! The top rows of one arrangement of a grid.
//!
//! Once the rows, the stacks and the labels are settled, the best order of a stack's columns is
//! simply the sorted one. So columns are never searched. Each is a byte of one vector, and adding a
//! row puts a label into each and sorts each three:
//!
//! ```text
//!     bits 7 and 6                    5 to 2                1 and 0
//!     its rank by the rows so far     its label in the row  its place in the source's stack
//! ```
//!
//! The last column comes first, so that rows compare as little-endian numbers.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::lines::{LineValues, vector};
use crate::bits::bits;

const LABEL: u8 = 0b0011_1100;
const ONE: u8 = 0b0000_0100;
const PLACE: u8 = 0b0000_0011;
const RANK: u8 = 0b0100_0000;

/// Stands for any digit that has not been met. Like the label it will get, it beats all others.
const UNLABELLED: u8 = LABEL;

const IN_ORDER: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// For each byte, the two others of its stack.
const PARTNERS: [[u8; 16]; 2] = [
    [1, 2, 0, 4, 5, 3, 7, 8, 6, 15, 15, 15, 15, 15, 15, 15],
    [2, 0, 1, 5, 3, 4, 8, 6, 7, 15, 15, 15, 15, 15, 15, 15],
];

/// The columns of a prefix with a new row, in order.
#[derive(Clone, Copy)]
pub(super) struct SortedColumns([u8; 16]);

/// The labels of a row, which compare as it reads. Their ranks are the same in all the best
/// prefixes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedRow(u128);

impl PackedRow {
    pub(super) const LAST: Self = Self(u128::MAX);

    #[inline(always)]
    pub(super) fn spelled(self) -> [u8; 9] {
        let labels = (self.0 & u128::from_le_bytes([LABEL; 16])) / u128::from(ONE);
        *labels.to_be_bytes().last_chunk().expect("there are sixteen bytes")
    }
}

impl SortedColumns {
    #[inline(always)]
    pub(super) fn row(self) -> PackedRow {
        PackedRow(u128::from_le_bytes(self.0) & !u128::from_le_bytes([PLACE; 16]))
    }
}

/// Some rows of the source in a chosen order, under a chosen order of the stacks.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// Without labels.
    columns: [u8; 16],
    /// For each column, the first of its stack in the source.
    stacks: [u8; 16],
    /// The label of each value of the source. A blank is 0.
    labels: [u8; 16],
    /// The lines still to be placed, a bit each.
    unused: u32,
    /// Those of them that may come next.
    open: u32,
}

impl Prefix {
    /// No rows yet, and `first` (one of the 18 lines) to come.
    #[inline(always)]
    pub(super) fn new(first: usize, stack_order: [u8; 3]) -> Self {
        let [a, b, c] = stack_order.map(|stack| u128::from(stack) * 0x03_0303);
        Self {
            columns: [2, 1, 0, 2, 1, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0],
            // The spare bytes look at a line's padding.
            stacks: (0x0c_0c0c_0c0c_0c0c << 72 | a << 48 | b << 24 | c).to_le_bytes(),
            labels: (u128::from_le_bytes([UNLABELLED; 16]) << 8).to_le_bytes(),
            unused: 0x1ff << (first / 9 * 9),
            open: 1 << first,
        }
    }

    /// A full first row of nine different digits, with its columns in this order, and `second`
    /// to come.
    pub(super) fn after_full_row(
        (first, line): (usize, &LineValues),
        columns: [u8; 9],
        second: usize,
    ) -> Self {
        let mut prefix = Self::new(first, [0, 3, 6].map(|place| columns[place] / 3));
        for (place, column) in (0..9).zip(columns) {
            prefix.labels[usize::from(line[usize::from(column)])] = (place + 1) * ONE;
            prefix.columns[usize::from(8 - place)] = place % 3 * RANK + column % 3;
        }
        prefix.unused &= !(1 << first);
        prefix.open = 1 << second;
        prefix
    }

    /// The lines that may come next, a bit each.
    #[inline(always)]
    pub(super) fn open(&self) -> u32 {
        self.open
    }

    /// The best that `line` can read as the next row, with its new digits left unlabelled.
    ///
    /// Unless it repeats a digit, they will be labelled in rising order whatever they are, so
    /// sketches compare as the rows will.
    #[inline(always)]
    pub(super) fn sketch(&self, simd: impl Simd, line: &LineValues) -> SortedColumns {
        const FIRSTS: [u8; 16] = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0];
        const LASTS: [u8; 16] = [255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let columns = vector(simd, self.columns);
        let values = self.values(columns, line);
        let own = columns | vector(simd, self.labels).swizzle_dyn_within_blocks(values);
        let [one, other] = partners(own);
        let (low, high) = (one.min(other), one.max(other));
        // The middle of three is this one, kept between the two others. The ends have one bound
        // each.
        let (firsts, lasts) = (vector(simd, FIRSTS), vector(simd, LASTS));
        let (floor, ceiling) =
            ((low & !firsts).max(high & lasts), (high | lasts).min(low | !firsts));
        SortedColumns(own.max(floor).min(ceiling).to_array())
    }

    /// With line number `index` as the next row, whose digits are yet to be labelled.
    #[inline(always)]
    pub(super) fn with_line(self, index: usize) -> Self {
        let unused = self.unused & !(1 << index);
        let rest_of_band = unused & 7 << (index / 3 * 3);
        Self { unused, open: if rest_of_band == 0 { unused } else { rest_of_band }, ..self }
    }

    /// Labels the new digits of `line`, of which `sketch` is the sketch, and returns the row too.
    ///
    /// Here is the only branch in the search: of columns that read the same so far, any could have
    /// the lowest label. `rivals` gets the prefixes in which another has it.
    #[inline(always)]
    pub(super) fn labelled<S: Simd>(
        mut self,
        simd: S,
        (line, mut sketch): (&LineValues, SortedColumns),
        may_repeat: bool,
        rivals: &mut Vec<Self>,
    ) -> (Self, PackedRow) {
        loop {
            let (columns, labels) = (vector(simd, sketch.0), vector(simd, self.labels));
            let (values, read) = (self.values(columns, line), columns & !PLACE);
            let is_new = (columns & LABEL).simd_eq(UNLABELLED);
            let next_label = labels.simd_ne(UNLABELLED).to_bitmask().count_ones() as u8 * ONE;
            let [one, other] = partners(read);
            let is_tied = is_new & (read.simd_eq(one) | read.simd_eq(other));
            if !(is_tied.any_true() || may_repeat && is_new.any_true()) {
                return self.labelled_in_order(columns, values, next_label);
            }
            let first = is_new.to_bitmask().ilog2() as u8;
            let alike = read.simd_eq(broadcast(read, first)).to_bitmask() & 7 << (first / 3 * 3);
            let (values, mut tried) = (values.to_array(), 0_u16);
            for at in bits(alike as u32) {
                let is_digit = vector(simd, IN_ORDER).simd_eq(values[at]);
                self.labels = is_digit.select(u8x16::splat(simd, next_label), labels).to_array();
                if tried >> values[at] & 1 == 0 && values[at] != values[usize::from(first)] {
                    rivals.push(self);
                }
                tried |= 1 << values[at];
            }
            sketch = self.sketch(simd, line);
        }
    }

    /// Labels new digits that all differ, and stand in columns that do.
    #[inline(always)]
    fn labelled_in_order<S: Simd>(
        self,
        columns: u8x16<S>,
        values: u8x16<S>,
        next_label: u8,
    ) -> (Self, PackedRow) {
        let (simd, is_new) = (columns.simd, (columns & LABEL).simd_eq(UNLABELLED));
        let zero = u8x16::splat(simd, 0);
        let mut before = is_new.select(zero + ONE, zero).slide::<1>(zero);
        before += before.slide::<1>(zero);
        before += before.slide::<2>(zero);
        before += before.slide::<4>(zero);
        let row = is_new.select(before + next_label, columns & LABEL);

        // Each column is compared with every digit. Only for its own is the result below 16.
        let (labelled, digits) = (values << 4 | row >> 2, vector(simd, IN_ORDER) << 4);
        let mut least = zero + (UNLABELLED >> 2);
        for at in 0..9 {
            least = least.min(broadcast(labelled, at) ^ digits);
        }
        let labels = vector(simd, self.labels).min(least << 2).to_array();

        let read = columns & !PLACE;
        let [one, other] = partners(read);
        let step = zero + RANK;
        let rank = read.simd_gt(one).select(step, zero) + read.simd_gt(other).select(step, zero);
        let longer = Self { columns: (rank | (columns & PLACE)).to_array(), labels, ..self };
        (longer, SortedColumns(((columns & !LABEL) | row).to_array()).row())
    }

    /// What `line` holds in each of `columns`.
    #[inline(always)]
    fn values<S: Simd>(&self, columns: u8x16<S>, line: &LineValues) -> u8x16<S> {
        let sources = vector(columns.simd, self.stacks) + (columns & PLACE);
        vector(columns.simd, *line).swizzle_dyn_within_blocks(sources)
    }
}

#[inline(always)]
fn broadcast<S: Simd>(bytes: u8x16<S>, at: u8) -> u8x16<S> {
    bytes.swizzle_dyn_within_blocks(u8x16::splat(bytes.simd, at))
}

#[inline(always)]
fn partners<S: Simd>(bytes: u8x16<S>) -> [u8x16<S>; 2] {
    let [one, other] = PARTNERS;
    let simd = bytes.simd;
    [
        bytes.swizzle_dyn_within_blocks(vector(simd, one)),
        bytes.swizzle_dyn_within_blocks(vector(simd, other)),
    ]
}

/// Collects whatever gives the smallest key.
pub(super) struct Smallest<'a, K, T> {
    pub(super) key: K,
    ties: &'a mut Vec<T>,
}

impl<'a, K: Ord + Copy, T> Smallest<'a, K, T> {
    #[inline(always)]
    pub(super) fn below(key: K, ties: &'a mut Vec<T>) -> Self {
        ties.clear();
        Self { key, ties }
    }

    #[inline(always)]
    pub(super) fn consider(&mut self, key: K, item: impl FnOnce() -> T) {
        if key <= self.key {
            self.ties.truncate(if key < self.key { 0 } else { self.ties.len() });
            self.ties.push(item());
            self.key = key;
        }
    }
}
