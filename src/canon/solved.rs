//! The first two rows of the canonical form of a solved grid.
//!
//! Any of 18 lines reads `123456789` under any of 1,296 orders of the columns, so the first row
//! decides nothing. But two digits of the second row's first box always lie under one stack of the
//! first row, so the best second row starts `45`, and then `6` or `7`. That leaves some 400
//! openings to try, not 46,656.

use super::lines::{GridLines, ORDERS};
use super::prefix::{Prefix, Smallest};

/// Fills `prefixes` with the ways to the first row that allow the smallest second.
pub(super) fn open(GridLines(lines): &GridLines, prefixes: &mut Vec<Prefix>) {
    let mut best = Smallest::below(u64::MAX, prefixes);
    for (first, top) in lines.iter().enumerate() {
        let mut column_of = [0; 16];
        for column in 0..9 {
            column_of[usize::from(top[usize::from(column)] & 15)] = column;
        }
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            let above = lines[second].map(|value| column_of[usize::from(value & 15)]);
            for_each_hopeful_order(&above, |columns| {
                let prefix = || Prefix::after_full_row((first, top), columns, second);
                best.consider(second_row(&above, columns), prefix);
            });
        }
    }
}

/// `above` gives, for each column, where the first row has the digit that the second has there.
#[inline]
fn for_each_hopeful_order(above: &[u8; 16], mut visit: impl FnMut([u8; 9])) {
    let above = |column: u8| above[usize::from(column & 15)];
    for left in 0..3 {
        for order in ORDERS {
            let [a, b, c] = order.map(|column| 3 * left + column);
            let (d, e, middle) = (above(a), above(b), above(a) / 3);
            if e / 3 != middle {
                continue;
            }
            let (f, right) = (9 * middle + 3 - d - e, 3 - left - middle);
            // Three digits under one stack leave the last stack free. Otherwise one column leads.
            let lead = 2 * usize::from(above(c) % 3);
            let orders = if above(c) == f { &ORDERS[..] } else { &ORDERS[lead..lead + 2] };
            for order in orders {
                let [g, h, i] = order.map(|column| 3 * right + column);
                visit([a, b, c, d, e, f, g, h, i]);
            }
        }
    }
}

#[inline]
fn second_row(above: &[u8; 16], columns: [u8; 9]) -> u64 {
    let mut labels = [0u8; 16];
    for (label, column) in (1..).zip(columns) {
        labels[usize::from(column & 15)] = label;
    }
    let label = |column: u8| labels[usize::from(above[usize::from(column & 15)] & 15)];
    columns.into_iter().fold(0, |row, column| row << 4 | u64::from(label(column)))
}
