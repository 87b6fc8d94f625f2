//! Seeded random puzzles, with no solution, one or many.

use ninefold::internal::Random;
use ninefold::{Candidates, Cell, Digit, DigitSet, Grid};

use crate::reference;

pub fn any_digit(random: &mut Random) -> Digit {
    Digit::new(1 + random.below(9) as u8).unwrap()
}

pub fn shuffled_cells(random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<_> = Cell::all().collect();
    random.shuffle(&mut cells);
    cells
}

/// A random full grid, grown from three boxes that cannot clash.
fn full_grid(random: &mut Random) -> Grid {
    let mut seed = Grid::EMPTY;
    for number in [0, 4, 8] {
        let mut digits: Vec<_> = Digit::all().collect();
        random.shuffle(&mut digits);
        for (cell, digit) in Cell::all().filter(|cell| cell.box_index() == number).zip(digits) {
            seed.set(cell, Some(digit));
        }
    }
    reference::solutions(&(&seed).into(), 1)[0]
}

/// `clues` cells of a random full grid.
pub fn partial_grid(random: &mut Random, clues: usize) -> Grid {
    let mut grid = full_grid(random);
    for &cell in &shuffled_cells(random)[clues..] {
        grid.set(cell, None);
    }
    grid
}

/// Grids of 26 to 45 clues, of which a third have had one cell overwritten.
pub fn grids(seed: u64, count: u64) -> Vec<Grid> {
    let grid = |index| {
        let random = &mut Random::new(seed, index);
        let clues = 26 + random.below(20);
        let mut grid = partial_grid(random, clues);
        if index % 3 == 0 {
            grid.set(shuffled_cells(random)[0], Some(any_digit(random)));
        }
        grid
    };
    (0..count).map(grid).collect()
}

/// Pencil marks around a full grid, of which a third have lost one of its digits.
pub fn pencil_marks(seed: u64, count: u64) -> Vec<Candidates> {
    let marks = |index| {
        let random = &mut Random::new(seed, index);
        let solution = full_grid(random);
        let (mut marks, extra) = (Candidates::from(&solution), 4 + random.below(12));
        for cell in Cell::all() {
            marks[cell] |=
                (0..random.below(extra + 1)).map(|_| any_digit(random)).collect::<DigitSet>();
        }
        if index % 3 == 0 {
            let cell = shuffled_cells(random)[0];
            marks[cell] = marks[cell].without(solution.get(cell).unwrap());
        }
        marks
    };
    (0..count).map(marks).collect()
}

/// The lines of a file of the shared data that are not comments.
pub fn shared_lines(name: &str) -> Vec<String> {
    let path = format!("{}/../shared/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}
