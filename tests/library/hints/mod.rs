//! Hints and explanations.

mod classic;
mod player;
mod reglib;
mod soundness;
mod wording;

use ninefold::internal::Random;
use ninefold::{Candidate, Cell, Digit, Grid, Solver, Status, Transform};

const EASY: &str =
    ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";

fn easy() -> Grid {
    EASY.parse().unwrap()
}

fn solution(puzzle: &Grid) -> Grid {
    *Solver::new().solve(puzzle).solution().unwrap()
}

/// A candidate by row, column and digit, all from 1.
fn candidate(row: usize, column: usize, digit: u8) -> Candidate {
    Candidate::new(Cell::at(row - 1, column - 1).unwrap(), Digit::new(digit).unwrap())
}

fn shared_data(name: &str) -> String {
    let path = format!("{}/../shared/data/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn shuffled_cells(random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<_> = Cell::all().collect();
    random.shuffle(&mut cells);
    cells
}

/// A random minimal puzzle.
fn random_puzzle(seed: u64) -> Grid {
    let mut random = Random::new(seed, 0);
    let mut solver = Solver::new();
    let mut sparse = Transform::draw(&mut random).apply(&solution(&easy()));
    shuffled_cells(&mut random)[20..].iter().for_each(|&cell| sparse.set(cell, None));
    let mut puzzle = solution(&sparse);
    for cell in shuffled_cells(&mut random) {
        let mut fewer = puzzle;
        fewer.set(cell, None);
        if solver.solve(&fewer).status() == Status::Unique {
            puzzle = fewer;
        }
    }
    puzzle
}
