//! Reading puzzles from buffers.

use std::ops::Range;

use ninefold::internal::AnyPuzzle;
use ninefold::internal::input::parse_puzzle;
use ninefold::{Candidates, Grid};
use pyo3::prelude::*;

use crate::buffer::Readable;

/// Consecutive rows of a batch.
#[derive(FromPyObject)]
pub enum Piece {
    /// Strings as Arrow keeps them: one more offset than rows, and the bytes that they divide.
    Text(Readable<i64>, Readable<u8>),
    /// 81 numbers a row.
    Digits(Readable<u8>),
}

impl Piece {
    pub fn len(&self) -> usize {
        match self {
            Self::Text(offsets, _) => offsets.get().len().saturating_sub(1),
            Self::Digits(digits) => digits.get().len() / 81,
        }
    }
}

/// A row that is not a puzzle.
pub struct BadRow {
    pub row: usize,
    pub cause: String,
}

/// Some rows of a piece. Reading the next ones reuses the memory.
#[derive(Default)]
pub struct Rows {
    /// The well-formed puzzles. Of pencil marks, these are the cells with one candidate.
    pub puzzles: Vec<Grid>,
    /// The pencil marks that there are, and the index of each one's puzzle.
    pub marks: Vec<Candidates>,
    pub marked: Vec<usize>,
    pub bad: Vec<BadRow>,
}

impl Rows {
    pub fn read(&mut self, piece: &Piece, rows: Range<usize>) {
        self.puzzles.clear();
        self.marks.clear();
        self.marked.clear();
        self.bad.clear();
        match piece {
            Piece::Text(offsets, bytes) => {
                let bytes = bytes.get();
                for ends in offsets.get()[rows.start..=rows.end].windows(2) {
                    self.push_text(bytes.get(ends[0] as usize..ends[1] as usize).unwrap_or(&[]));
                }
            }
            Piece::Digits(digits) => {
                for &values in &digits.get().as_chunks().0[rows] {
                    match Grid::from_values(values) {
                        Ok(grid) => self.puzzles.push(grid),
                        Err(error) => self.push_bad(error.to_string()),
                    }
                }
            }
        }
    }

    /// The pencil marks of the puzzle at `index`, if it has any.
    pub fn marks_of(&self, index: usize) -> Option<&Candidates> {
        self.marked.binary_search(&index).ok().map(|at| &self.marks[at])
    }

    fn push_text(&mut self, bytes: &[u8]) {
        let position = match str::from_utf8(bytes) {
            Ok(text) => parse_puzzle(text),
            Err(_) => parse_puzzle(&String::from_utf8_lossy(bytes)),
        };
        match position {
            Ok(AnyPuzzle::Givens(grid)) => self.puzzles.push(grid),
            Ok(AnyPuzzle::Marks(marks)) => {
                self.marked.push(self.puzzles.len());
                self.marks.push(marks);
                self.puzzles.push(marks.givens());
            }
            Err(fault) => self.push_bad(fault.to_string()),
        }
    }

    #[cold]
    fn push_bad(&mut self, cause: String) {
        self.bad.push(BadRow { row: self.puzzles.len() + self.bad.len(), cause });
    }
}
