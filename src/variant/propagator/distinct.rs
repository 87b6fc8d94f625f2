//! Cells whose digits differ.

use super::{Options, is_single};

#[inline(always)]
pub fn narrow(cells: &[usize], options: &mut impl Options) -> Option<()> {
    let (mut once, mut twice, mut placed, mut repeated) = (0_u16, 0, 0, 0);
    for digits in cells.iter().map(|&cell| options.get(cell)) {
        let digit = if is_single(digits) { digits } else { 0 };
        (repeated, placed) = (repeated | placed & digit, placed | digit);
        (twice, once) = (twice | once & digits, once | digits);
    }
    let spare = (once.count_ones() as usize).checked_sub(cells.len()).filter(|_| repeated == 0)?;
    let required = if spare == 0 { once & !placed } else { 0 };
    for &cell in cells {
        match options.get(cell) {
            single if is_single(single) => {}
            several if several & required & !twice == 0 => options.keep(cell, !placed)?,
            _ => options.keep(cell, required & !twice)?,
        }
    }
    options.claim(cells, required & twice)
}
