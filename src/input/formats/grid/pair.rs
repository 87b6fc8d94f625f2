//! Pairing a grid with the solution that a title below it announces.

use std::mem;

use super::piece::Piece;
use crate::grid::Grid;
use crate::input::Records;
use crate::input::boards::sighting::{Likeness, Sighting};
use crate::input::fault::Flaw;
use crate::input::text::boundary;

#[derive(Default)]
pub struct Pairing {
    /// Whether the next piece is said to be a solution.
    pub is_announced: bool,
    /// Whether there have been titles. Without them no grid waits, since a pipe may have no more.
    pub is_titled: bool,
    pub has_solutions: bool,
    waiting: Option<Piece>,
    /// The last puzzle, if it lacks a solution, and how many in a row do.
    last: Option<Grid>,
    unlabelled: usize,
}

impl Pairing {
    pub fn add(&mut self, mut piece: Piece, records: &mut Records) {
        let seen = Sighting::new(piece.account.puzzle, &[]);
        let is_announced = mem::take(&mut self.is_announced) && seen.board.is_ok();
        let grid = seen.board.map(|board| board.givens()).ok();
        let solves = seen.likeness == Likeness::Full
            && self.last.zip(grid).is_some_and(|(puzzle, grid)| grid.solves(&puzzle));
        // Solutions may also be gathered after all the puzzles.
        if is_announced && seen.likeness != Likeness::Puzzle && (solves || self.unlabelled == 1) {
            (self.last, self.unlabelled, self.has_solutions) = (None, 0, true);
            if let Some(puzzle) = &mut self.waiting {
                puzzle.account.label = Some(seen.board);
                puzzle.text[1].extend(piece.text.concat());
            } else if records.shape.has_solutions && !solves {
                piece.account.puzzle = Err(Flaw::Unfitting);
                self.waiting = Some(piece);
            }
            return self.flush(records);
        }
        self.flush(records);
        if (is_announced || solves) && piece.account.label.is_none() {
            piece.account.warn("a grid that seems to be a solution is read as a puzzle".into());
        }
        let is_open = !seen.board.is_ok_and(|it| it.is_full()) && piece.account.label.is_none();
        self.has_solutions |= piece.account.solution().is_some();
        self.last = grid.filter(|_| is_open);
        self.unlabelled = if is_open { self.unlabelled + 1 } else { 0 };
        self.waiting = Some(piece);
        if !(is_open && (self.is_titled && records.shape.has_solutions || records.shape.has_text)) {
            self.flush(records);
        }
    }

    /// Whether there have only been puzzles, and none waits for its solution.
    pub fn is_at_rest(&self) -> bool {
        self.waiting.is_none() && !self.is_announced && !self.has_solutions
    }

    /// Notes puzzles that were filed by other means.
    pub fn pass(&mut self, puzzles: &[Grid]) {
        self.last = puzzles.last().copied().or(self.last);
        self.unlabelled += puzzles.len();
    }

    pub fn flush(&mut self, records: &mut Records) {
        if let Some(Piece { line, account, excerpt, text: [gap, text] }) = self.waiting.take() {
            account.file(line, &excerpt, records);
            let titles =
                boundary::lines(&gap).filter(|line| line.iter().any(u8::is_ascii_alphabetic));
            records.finish(&titles.chain([&text[..]]).flatten().copied().collect::<Vec<_>>());
        }
    }
}
