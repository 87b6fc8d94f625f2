//! Grids of every kind, for tests.

use std::array;

pub(crate) use crate::generate::full_grid as solved;
use crate::grid::{Cell, Grid};
use crate::random::Random;

/// The patterns, then `count` random grids.
pub(crate) fn grids(count: usize) -> impl Iterator<Item = Grid> {
    patterns().chain(random_grids(count))
}

/// Grids with as many symmetries as can be, lawful or not.
pub(crate) fn patterns() -> impl Iterator<Item = Grid> {
    let patterns: [fn(u8, u8) -> u8; 12] = [
        |_, _| 0,
        |_, _| 5,
        |row, column| u8::from((row, column) == (4, 4)),
        |row, column| u8::from(row == column),
        |row, column| if row == column { row + 1 } else { 0 },
        |row, _| row + 1,
        |row, column| if row == 0 { column + 1 } else { 0 },
        |row, column| row / 3 * 3 + column / 3 + 1,
        |row, column| row % 3 * 3 + column % 3 + 1,
        |row, column| (row + column) % 9 + 1,
        |row, column| (row * 3 + row / 3 + column) % 9 + 1,
        |row, column| (row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1,
    ];
    patterns.into_iter().map(|value| {
        Grid::from_values(array::from_fn(|at| value(at as u8 / 9, at as u8 % 9))).unwrap()
    })
}

/// Puzzles, solved grids, noise and damaged patterns, from nearly empty to full.
pub(crate) fn random_grids(count: usize) -> impl Iterator<Item = Grid> {
    let mut random = Random::new(0, 0);
    let patterns: Vec<Grid> = patterns().collect();
    (0..count).map(move |index| {
        let full = match index % 4 {
            0 | 1 => solved(&mut random),
            2 => noise(&mut random),
            _ => patterns[random.below(patterns.len())],
        };
        let clues = if index % 5 == 0 { 81 - random.below(3) } else { random.below(82) };
        thinned(&full, clues, &mut random)
    })
}

fn noise(random: &mut Random) -> Grid {
    let digits = 1 + random.below(9);
    Grid::from_values(array::from_fn(|_| 1 + random.below(digits) as u8)).unwrap()
}

/// `grid` with all but `kept` of its cells blanked.
pub(crate) fn thinned(grid: &Grid, kept: usize, random: &mut Random) -> Grid {
    let mut cells: Vec<_> = Cell::all().collect();
    random.shuffle(&mut cells);
    let mut thinned = *grid;
    cells[kept..].iter().for_each(|&cell| thinned.set(cell, None));
    thinned
}
