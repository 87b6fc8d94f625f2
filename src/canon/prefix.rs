//! The top rows of one arrangement of a grid.
//!
//! Once the rows, the stacks and the labels are settled, the best order of a stack's columns is
//! simply the sorted one. So columns are never searched. Each is a number that spells its labels
//! from the top down, and adding a row appends a label to each and sorts each three:
//!
//! ```text
//!     bits 8 and up              7 to 4              3 to 0
//!     labels of the rows so far  label in a new row  the column's place in the source
//! ```

use super::lines::{LineValues, sorted};

/// Stands for any digit that has not been met. Like the label it will get, it beats all others.
const UNLABELLED: u8 = 15;

/// Nine labels, four bits each with the first on top, so that rows compare as numbers.
pub(super) type PackedRow = u64;

/// Some rows of the source in a chosen order, under a chosen order of the stacks.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    stacks: [[u64; 3]; 3],
    /// The label of each value of the source. A blank is 0.
    labels: [u8; 16],
    labels_given: u8,
    /// The lines still to be placed, a bit each.
    unused: u32,
    /// Those of them that may come next.
    open: u32,
}

impl Prefix {
    /// No rows yet, and `first` (one of the 18 lines) to come.
    pub(super) fn new(first: usize, stack_order: [u8; 3]) -> Self {
        let mut labels = [UNLABELLED; 16];
        labels[0] = 0;
        Self {
            stacks: stack_order.map(|stack| [0, 1, 2].map(|column| u64::from(3 * stack + column))),
            labels,
            labels_given: 0,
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
        let mut prefix = Self::new(first, [0, 1, 2]);
        for (slot, column) in prefix.stacks.as_flattened_mut().iter_mut().zip(columns) {
            prefix.labels_given += 1;
            prefix.labels[usize::from(line[usize::from(column)])] = prefix.labels_given;
            *slot = u64::from(prefix.labels_given) << 8 | u64::from(column);
        }
        prefix.unused &= !(1 << first);
        prefix.open = 1 << second;
        prefix
    }

    /// The lines that may come next, a bit each.
    pub(super) fn open(&self) -> u32 {
        self.open
    }

    /// The best that `line` can read as the next row, with its new digits left unlabelled.
    ///
    /// Unless it repeats a digit, they will be labelled in rising order whatever they are, so
    /// sketches compare as the rows will.
    #[inline]
    pub(super) fn sketch(&self, line: &LineValues) -> PackedRow {
        newest_row(&self.sorted_with(line))
    }

    /// Adds `line`, which is number `index`, in every way that could be the best.
    #[inline]
    pub(super) fn extend(
        mut self,
        index: usize,
        line: &LineValues,
        found: &mut impl FnMut(PackedRow, &Self),
    ) {
        self.unused &= !(1 << index);
        let rest_of_band = self.unused & 7 << (index / 3 * 3);
        self.open = if rest_of_band == 0 { self.unused } else { rest_of_band };
        self.label(line, found);
    }

    /// Gives the next label to the first new digit. That is the only branch in the search: any
    /// column of the stack that reads the same so far could stand first.
    fn label(mut self, line: &LineValues, found: &mut impl FnMut(PackedRow, &Self)) {
        loop {
            let stacks = self.sorted_with(line);
            let row = newest_row(&stacks);
            let Some(place) = first_unlabelled(row) else {
                self.stacks =
                    stacks.map(|stack| stack.map(|column| column >> 4 << 8 | column & 15));
                return found(row, &self);
            };
            let columns = &stacks[place / 3][place % 3..];
            let digit = value_in(line, columns[0]);
            let mut tried = 1u16 << digit;
            self.labels_given += 1;
            for &rival in columns[1..].iter().take_while(|&rival| rival >> 4 == columns[0] >> 4) {
                let digit = value_in(line, rival);
                if tried >> digit & 1 == 0 {
                    tried |= 1 << digit;
                    let mut branch = self;
                    branch.labels[digit] = self.labels_given;
                    branch.label(line, found);
                }
            }
            self.labels[digit] = self.labels_given;
        }
    }

    #[inline(always)]
    fn sorted_with(&self, line: &LineValues) -> [[u64; 3]; 3] {
        let grown = |column: u64| column | u64::from(self.labels[value_in(line, column)]) << 4;
        let stack = |[a, b, c]: [u64; 3]| sorted([grown(a), grown(b), grown(c)]);
        [stack(self.stacks[0]), stack(self.stacks[1]), stack(self.stacks[2])]
    }
}

#[inline(always)]
fn value_in(line: &LineValues, column: u64) -> usize {
    usize::from(line[column as usize & 15] & 15)
}

#[inline(always)]
fn newest_row(stacks: &[[u64; 3]; 3]) -> PackedRow {
    stacks.as_flattened().iter().fold(0, |row, column| row << 4 | column & 0xf0) >> 4
}

#[inline(always)]
fn first_unlabelled(row: PackedRow) -> Option<usize> {
    // No label from 0 to 9 has both of its top bits set.
    let unlabelled = row & row << 1 & 0x8_8888_8888;
    unlabelled.checked_ilog2().map(|bit| 8 - bit as usize / 4)
}

/// Collects whatever gives the smallest row.
pub(super) struct Smallest<'a, T> {
    row: PackedRow,
    ties: &'a mut Vec<T>,
}

impl<'a, T> Smallest<'a, T> {
    pub(super) fn new(ties: &'a mut Vec<T>) -> Self {
        ties.clear();
        Self { row: PackedRow::MAX, ties }
    }

    pub(super) fn row(&self) -> PackedRow {
        self.row
    }

    #[inline]
    pub(super) fn offer(&mut self, row: PackedRow, item: impl FnOnce() -> T) {
        if row <= self.row {
            self.ties.truncate(if row < self.row { 0 } else { self.ties.len() });
            self.ties.push(item());
            self.row = row;
        }
    }
}
