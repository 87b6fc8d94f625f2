//! A number for each line of a board of any size that no reordering or relabelling changes.
//!
//! As for [classic grids](crate::canon), each clue hashes the colours of its row, column, band,
//! stack and digit, and adds the hash to all five. On a full board that alone would leave all the
//! lines alike, so each clue starts with a colour of its own.

use crate::random::mix;

/// The colour of a line's band or stack, and then its own.
pub type Colour = (u64, u64);

const ROUNDS: usize = 4;

/// The colours of the rows and of the columns, where boxes have this `height` and `width`.
pub fn of(values: &[u8], height: usize, width: usize) -> [[Colour; 25]; 2] {
    let size = height * width;
    let value = |row: usize, column: usize| usize::from(values[row * size + column]);
    let cells = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let clues = Vec::from_iter(cells.filter(|&(row, column)| value(row, column) != 0));
    // For each row and digit, the columns and the stacks that have it.
    let mut places = [[[0_u32; 2]; 26]; 25];
    for &(row, column) in &clues {
        let [columns, stacks] = &mut places[row][value(row, column)];
        (*columns, *stacks) = (*columns | 1 << column, *stacks | 1 << (column / width));
    }
    // A clue and another in its column: where each one's digit stands in the row of the other.
    let crossing = |row: usize, other: usize, column: usize| {
        let (here, there) = (places[row][value(other, column)], places[other][value(row, column)]);
        let shared = [here[0] & there[0], here[1] & there[1], here[1] & 1 << (column / width)];
        let is_same_band = u64::from(row / height == other / height);
        mix(shared.iter().fold(is_same_band, |all, set| all << 8 | u64::from(set.count_ones())))
    };
    let marks = Vec::from_iter(clues.iter().map(|&(row, column)| {
        let own = (0..size).map(|other| crossing(row, other, column)).fold(0, u64::wrapping_add);
        (own, [row, column, row / height, column / width, value(row, column)])
    }));
    let mut colours = [[0_u64; 26]; 5];
    for _ in 0..ROUNDS {
        let old = colours;
        for &(own, parts) in &marks {
            let hash = old.iter().zip(parts).fold(own, |hash, (old, part)| mix(hash ^ old[part]));
            for (colours, part) in colours.iter_mut().zip(parts) {
                colours[part] = colours[part].wrapping_add(hash);
            }
        }
    }
    let [rows, columns, bands, stacks, _] = colours;
    [(rows, bands, height), (columns, stacks, width)]
        .map(|(lines, chutes, chute)| std::array::from_fn(|it| (chutes[it / chute], lines[it])))
}
