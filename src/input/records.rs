//! The records of one chunk, column by column.
#![allow(dead_code)]

use super::Fault;
use crate::grid::{Candidates, Grid};

/// One puzzle as it was written: givens, or pencil marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Digits and blanks.
    Givens(Grid),
    /// The candidates of every cell.
    Marks(Candidates),
}

impl Position {
    /// The givens. Of pencil marks, those are the cells with one candidate.
    pub fn givens(&self) -> Grid {
        match self {
            Self::Givens(grid) => *grid,
            Self::Marks(marks) => marks.givens(),
        }
    }
}

/// What a record's solution column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// Nothing, or there is no such column, or it was not asked for.
    Absent,
    /// 81 cells, which may yet be wrong or blank.
    Given(Grid),
    /// Something that is not a grid.
    Unreadable(Fault),
}

/// A record that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The cause.
    pub fault: Fault,
    /// The start of its text, which may hold any character.
    pub text: String,
    /// How many of the chunk's puzzles come before it.
    pub puzzles_before: usize,
}

/// One record, of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// The puzzle at this index of [`Records::puzzles`].
    Puzzle(usize),
    /// A record that is not a puzzle.
    Malformed(&'a Malformed),
}

/// The records of one chunk. Reusing it for the next chunk reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Records {
    pub(super) puzzles: Vec<Grid>,
    pub(super) candidates: Vec<Candidates>,
    pub(super) lines: Vec<u64>,
    pub(super) solutions: Vec<Solution>,
    pub(super) malformed: Vec<Malformed>,
}

impl Records {
    /// The number of records, malformed ones included.
    pub fn len(&self) -> usize {
        self.lines.len() + self.malformed.len()
    }

    /// Whether there is no record of either kind.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The well-formed puzzles. Of pencil marks, these are the cells with one candidate.
    #[inline]
    pub fn puzzles(&self) -> &[Grid] {
        &self.puzzles
    }

    /// The pencil marks of each puzzle, if the input is of pencil marks; otherwise empty.
    #[inline]
    pub fn candidates(&self) -> &[Candidates] {
        &self.candidates
    }

    /// The line on which each puzzle starts, from 1.
    #[inline]
    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// The solution that came with the puzzle at this index.
    #[inline]
    pub fn solution(&self, puzzle: usize) -> &Solution {
        self.solutions.get(puzzle).unwrap_or(&Solution::Absent)
    }

    /// The records that are not puzzles.
    #[inline]
    pub fn malformed(&self) -> &[Malformed] {
        &self.malformed
    }

    /// The text of `Options::fields[field]` in the record at this place of [`Records::entries`].
    pub fn field(&self, _record: usize, _field: usize) -> &str {
        ""
    }

    /// The place in [`Records::entries`] of the puzzle at this index.
    pub fn place_of(&self, puzzle: usize) -> usize {
        puzzle + self.malformed.partition_point(|bad| bad.puzzles_before <= puzzle)
    }

    /// Every record, in input order.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut malformed = self.malformed.iter().peekable();
        let mut puzzles = 0..self.lines.len();
        std::iter::from_fn(move || {
            match malformed.next_if(|bad| bad.puzzles_before == puzzles.start) {
                Some(bad) => Some(Entry::Malformed(bad)),
                None => puzzles.next().map(Entry::Puzzle),
            }
        })
    }
}
