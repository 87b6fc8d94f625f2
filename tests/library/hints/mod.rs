//! Hints and explanations.

mod classic;
mod game_loop;
mod player;
mod reglib;
mod soundness;
mod wording;

use ninefold::internal::Random;
use ninefold::{Candidate, Cell, Digit, Grid, Solver, Status};

use crate::samples::{partial_grid, shuffled_cells};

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

/// A random minimal puzzle.
fn random_puzzle(seed: u64) -> Grid {
    let mut random = Random::new(seed, 0);
    let mut solver = Solver::new();
    let mut puzzle = partial_grid(&mut random, 81);
    for cell in shuffled_cells(&mut random) {
        let mut fewer = puzzle;
        fewer.set(cell, None);
        if solver.solve(&fewer).status() == Status::Unique {
            puzzle = fewer;
        }
    }
    puzzle
}
