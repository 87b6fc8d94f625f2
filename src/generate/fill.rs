//! A random full grid.

use crate::grid::{Cell, Digit, DigitSet, Grid};
use crate::random::Random;

/// Fills the cells in reading order, each with a random digit that fits, and backtracks.
pub fn full_grid(random: &mut Random) -> Grid {
    let mut used = [DigitSet::EMPTY; 27];
    let mut untried = [DigitSet::ALL; 81];
    let mut digits = [Digit::from_index(0); 81];
    let mut index = 0;
    loop {
        while untried[index].is_empty() {
            index -= 1;
            toggle(&mut used, index, digits[index]);
        }
        digits[index] = pick(untried[index], random);
        untried[index] = untried[index].without(digits[index]);
        toggle(&mut used, index, digits[index]);
        index += 1;
        let Some(&[row, column, block]) = HOUSES.get(index) else { break };
        untried[index] = !(used[row] | used[column] | used[block]);
    }
    let mut grid = Grid::EMPTY;
    *grid.values_mut() = digits.map(Digit::get);
    grid
}

#[inline]
fn toggle(used: &mut [DigitSet; 27], index: usize, digit: Digit) {
    for house in HOUSES[index] {
        used[house] ^= digit.into();
    }
}

/// A random member of `digits`, which must have one.
#[inline]
pub fn pick(digits: DigitSet, random: &mut Random) -> Digit {
    let (count, members) = &MEMBERS[usize::from(digits.bits())];
    members[random.below((*count).into())]
}

/// The indices of each cell's row, column and box.
pub static HOUSES: [[usize; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, block] = Cell::from_index(index).houses();
        houses[index] = [row.index(), column.index(), block.index()];
        index += 1;
    }
    houses
};

/// The size of each set of digits, and its members in rising order.
static MEMBERS: [(u8, [Digit; 9]); 512] = {
    let mut table = [(0, [Digit::from_index(0); 9]); 512];
    let mut bits = 0;
    while bits < 512 {
        let ((count, members), mut left) = (&mut table[bits], DigitSet::from_bits(bits as u16));
        while let Some(digit) = left.first() {
            members[*count as usize] = digit;
            (*count, left) = (*count + 1, left.without(digit));
        }
        bits += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_obey_the_rules_and_favour_no_digit_in_any_cell() {
        let mut counts = [[0; 9]; 81];
        for stream in 0..9000 {
            let grid = full_grid(&mut Random::new(1, stream));
            assert!(grid.solves(&Grid::EMPTY), "{grid}");
            grid.clues().for_each(|(cell, digit)| counts[cell.index()][digit.index()] += 1);
        }
        // Five standard deviations.
        assert!(counts.as_flattened().iter().all(|count| (850..1150).contains(count)));
    }
}
