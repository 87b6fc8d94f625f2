//! The ways in which one digit can be placed.

use std::array::from_fn;

use crate::bits::bits;
use crate::grid::Grid;

/// A 1 for each row.
const ROWS: u64 = 0x1_1111_1111;

/// A digit's column in each row, in four bits each.
#[derive(Clone, Copy)]
pub struct DigitPattern(u64);

impl DigitPattern {
    /// The cells that patterns can have, with sixteen to a row.
    pub const CELLS: usize = 9 * 16;

    /// Those of a digit that agree with the givens, which have no conflict.
    pub fn all(givens: &Grid, digit: u8) -> Vec<Self> {
        let rows = givens.values().as_chunks::<9>().0;
        let having = |value: u8| -> [u32; 9] {
            from_fn(|row| (0..9).map(|it| u32::from(rows[row][it] == value) << it).sum())
        };
        let (given, blank) = (having(digit), having(0));
        let in_columns = given.iter().sum::<u32>();
        let columns: [u32; 9] = from_fn(|row| match given[row] {
            0 => {
                let in_band = given[row / 3 * 3..][..3].iter().sum();
                blank[row] & !in_columns & !bits(in_band).map(box_of).sum::<u32>()
            }
            column => column,
        });
        // Each with the columns that it has used, and those of the boxes that it has in this band.
        let mut starts = vec![(0, 0, 0)];
        for (row, allowed) in columns.into_iter().enumerate() {
            let mut longer = Vec::new();
            for (pattern, used, boxes) in starts {
                let boxes = if row % 3 == 0 { 0 } else { boxes };
                for column in bits(allowed & !used & !boxes) {
                    let pattern = pattern | (column as u64) << (4 * row);
                    longer.push((pattern, used | 1 << column, boxes | box_of(column)));
                }
            }
            starts = longer;
        }
        starts.into_iter().map(|(pattern, ..)| Self(pattern)).collect()
    }

    /// One of seven that lie beside the board, and so overlap no other.
    pub fn beside(number: usize) -> Self {
        Self((9 + number as u64) * ROWS)
    }

    #[inline(always)]
    pub fn cells(self) -> [usize; 9] {
        from_fn(|row| 16 * row + (self.0 >> (4 * row)) as usize % 16)
    }

    /// Those of a list that do not overlap it.
    pub fn disjoint_among(self, list: &[Self]) -> Vec<Self> {
        let (mut left, mut count) = (list.to_vec(), 0);
        for &other in list {
            // Subtracting 1 borrows only in a row where the two agree.
            let difference = self.0 ^ other.0;
            left[count] = other;
            count += usize::from(difference.wrapping_sub(ROWS) & !difference & (8 * ROWS) == 0);
        }
        left.truncate(count);
        left
    }
}

/// The columns of a column's box.
fn box_of(column: usize) -> u32 {
    7 << (column / 3 * 3)
}
