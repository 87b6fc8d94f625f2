//! Singles and backtracking, one puzzle at a time.

use super::{Goal, Outcome, Status};
use crate::grid::{Candidates, Cell, DigitSet, House};

pub(super) fn solve(puzzle: &Candidates, goal: Goal) -> Outcome {
    let mut outcome = Outcome::UNSOLVED;
    let givens = puzzle.givens();
    if givens.conflict().is_some() {
        outcome.status = Status::Conflict;
        return outcome;
    }
    let mut board = *puzzle;
    if propagate(&mut board) {
        outcome.propagated = (board.givens().clue_count() - givens.clue_count()) as u8;
        search(board, 0, goal, &mut outcome);
    }
    outcome
}

/// Returns whether the goal is met.
fn search(mut board: Candidates, depth: u16, goal: Goal, outcome: &mut Outcome) -> bool {
    outcome.depth = outcome.depth.max(depth);
    if !propagate(&mut board) {
        outcome.backtracks += 1;
        return false;
    }
    let open = Cell::all().filter(|&cell| board[cell].len() > 1);
    let Some(cell) = open.min_by_key(|&cell| board[cell].len()) else {
        let grid = board.givens();
        if outcome.status == Status::Unique {
            outcome.status = Status::Multiple;
            outcome.ambiguous_cell = Cell::all().find(|&c| grid.get(c) != outcome.solution.get(c));
        } else {
            outcome.solution = grid;
            outcome.status = if goal == Goal::Uniqueness { Status::Unique } else { Status::Solved };
        }
        return outcome.status != Status::Unique;
    };
    outcome.guesses += 1;
    let mut guess = board;
    guess[cell] = board[cell].iter().take(1).collect();
    board[cell] -= guess[cell];
    search(guess, depth + 1, goal, outcome) || search(board, depth, goal, outcome)
}

/// Returns whether the board may still have a solution.
fn propagate(board: &mut Candidates) -> bool {
    loop {
        let before = *board;
        for house in House::all() {
            let [mut placed, mut once, mut twice] = [DigitSet::EMPTY; 3];
            for digits in (0..9).map(|place| board[house.cell(place)]) {
                if digits.len() <= 1 {
                    if digits.is_subset(placed) {
                        return false;
                    }
                    placed |= digits;
                }
                twice |= once & digits;
                once |= digits;
            }
            if once != DigitSet::ALL {
                return false;
            }
            for cell in (0..9).map(|place| house.cell(place)) {
                if board[cell].len() > 1 {
                    let hidden = board[cell] - twice;
                    board[cell] = if hidden.is_empty() { board[cell] - placed } else { hidden };
                }
            }
        }
        if *board == before {
            return true;
        }
    }
}
