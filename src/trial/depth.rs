//! The depth of trial and error, after Denis Berthier.

use super::board::{CellDigit, TrialBoard};
use super::lanes::Lanes;
use super::refute::refute;
use crate::grid::{Candidates, DigitSet, Grid};

/// The least depth of trials that solves a puzzle whose only solution is `solution`. There is none
/// if `stop` has said to give up.
pub fn depth(
    lanes: &mut Lanes,
    puzzle: Candidates,
    solution: &Grid,
    stop: &dyn Fn() -> bool,
) -> Option<u8> {
    let (mut board, mut depth) = (TrialBoard::new(puzzle)?, 0);
    let mut search = DepthSearch { lanes, solution: solution.into(), stop };
    while !board.is_solved() {
        depth += 1;
        board = search.reduce(board, depth).filter(|_| !stop())?;
    }
    Some(depth)
}

struct DepthSearch<'a> {
    lanes: &'a mut Lanes,
    solution: Candidates,
    stop: &'a dyn Fn() -> bool,
}

impl DepthSearch<'_> {
    /// What trials of this depth leave of `board`, unless they end in a contradiction.
    fn reduce(&mut self, board: TrialBoard, depth: u8) -> Option<TrialBoard> {
        let mut board = refute(self.lanes, board)?;
        if depth == 1 {
            return Some(board);
        }
        let mut survivors = Survivors::new(TrialBoard::new(self.solution), &board);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for choice in fewest_candidates_first(&board) {
                if !board.is_open_to(choice) || survivors.place(choice) {
                    continue;
                }
                if (self.stop)() {
                    return None;
                }
                match board.with(choice).and_then(|trial| self.reduce(trial, depth - 1)) {
                    Some(survivor) => survivors.add(survivor),
                    None => {
                        board = refute(self.lanes, board.without([choice])?)?;
                        survivors = Survivors::new(survivors.boards, &board);
                        has_changed = true;
                    }
                }
            }
        }
        Some(board)
    }
}

/// The candidates of `board`. The fewer a cell has, the more it gains by losing one.
fn fewest_candidates_first(board: &TrialBoard) -> Vec<CellDigit> {
    let mut choices: Vec<_> = board.choices().collect();
    choices.sort_by_key(|&(cell, _)| board.marks()[cell].len());
    choices
}

/// Boards at which trials have ended without a contradiction. While the main board has all the
/// marks of one, a trial of any digit that is placed in it can get no further.
struct Survivors {
    boards: Vec<TrialBoard>,
    placed: [DigitSet; 81],
}

impl Survivors {
    /// Those of `boards` that are within `main`.
    fn new(boards: impl IntoIterator<Item = TrialBoard>, main: &TrialBoard) -> Self {
        let mut survivors = Self { boards: Vec::new(), placed: [DigitSet::EMPTY; 81] };
        boards.into_iter().filter(|it| it.is_within(main)).for_each(|it| survivors.add(it));
        survivors
    }

    fn add(&mut self, board: TrialBoard) {
        for cell in !board.open() {
            self.placed[cell.index()] |= board.marks()[cell];
        }
        self.boards.push(board);
    }

    fn place(&self, (cell, digit): CellDigit) -> bool {
        self.placed[cell.index()].contains(digit)
    }
}
