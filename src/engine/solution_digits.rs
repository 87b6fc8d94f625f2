//! Which digits the solutions of a puzzle have in each cell.

use std::ops::ControlFlow;

use super::{Digits, Halted, Sudoku};
use crate::random::Random;
use crate::variant::Halt;

/// Listing so many solutions takes about as long as looking for one with each candidate.
const MOST_LISTED: u32 = 1000;

/// The digits of a puzzle's first solutions.
pub struct SolutionDigits {
    pub solutions: u32,
    /// For each cell and each of its digits, how many of those have it.
    pub counts: Vec<u32>,
    size: usize,
}

impl SolutionDigits {
    pub fn of<P: Sudoku>(puzzle: &P, solver: &mut P::Solver, halt: Halt) -> Result<Self, Halted> {
        let size = puzzle.givens().size();
        let mut found = Self { solutions: 0, counts: vec![0; size.pow(3)], size };
        puzzle.list(solver, halt, &mut |some| {
            some.iter().for_each(|solution| found.add(solution.values()));
            if found.is_complete() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }

    fn is_complete(&self) -> bool {
        self.solutions < MOST_LISTED
    }

    fn add(&mut self, solution: &[u8]) {
        self.solutions += 1;
        for (counts, &value) in self.counts.chunks_mut(self.size).zip(solution) {
            counts[usize::from(value) - 1] += 1;
        }
    }

    /// The cell and the value at a place of the counts.
    pub fn candidate(&self, place: usize) -> (usize, u8) {
        (place / self.size, (place % self.size + 1) as u8)
    }
}

/// For each cell and each of its digits, whether some solution has it.
///
/// That takes one search a candidate at most, however many solutions there are, and each solution
/// that it finds spares the search for all its other candidates.
pub fn true_candidates<P: Sudoku>(
    puzzle: &P,
    solver: &mut P::Solver,
    halt: Halt,
) -> Result<Vec<bool>, Halted> {
    let (mut found, mut random) = (SolutionDigits::of(puzzle, solver, halt)?, Random::new(0, 0));
    for place in 0..if found.is_complete() { 0 } else { found.counts.len() } {
        let (cell, value) = found.candidate(place);
        let is_open = puzzle.givens().values()[cell] == 0 && puzzle.allows(cell, value);
        if halt.is_due() {
            return Err(Halted);
        } else if is_open && found.counts[place] == 0 {
            let mut trial = puzzle.clone();
            trial.set(cell, value);
            trial.any_solution(solver, &mut random, halt)?.inspect(|it| found.add(it));
        }
    }
    Ok(found.counts.iter().map(|&count| count > 0).collect())
}
