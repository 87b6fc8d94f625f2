//! A digit in a cell, and sets of them.

use std::fmt;
use std::ops::{BitOr, Index, IndexMut};

use crate::grid::{Cell, CellSet, Digit, DigitSet};

/// One digit in one cell. It displays as `r4c2=5`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl Candidate {
    /// `digit` in `cell`.
    #[inline]
    pub const fn new(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit }
    }

    /// Its place among all 729, in reading order.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        9 * self.cell.index() + self.digit.index()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

/// A set of candidates: a bitboard for each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    pub const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    /// `digit` in each of `cells`.
    #[inline]
    pub fn of(digit: Digit, cells: CellSet) -> Self {
        let mut set = Self::EMPTY;
        set[digit] = cells;
        set
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    #[inline]
    pub fn insert(&mut self, candidate: Candidate) {
        self[candidate.digit] |= candidate.cell.into();
    }

    /// Whether the sets have a member in common.
    pub fn meets(&self, other: &Self) -> bool {
        Digit::all().any(|digit| !(self[digit] & other[digit]).is_empty())
    }

    /// The cells that have a member.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    /// The digits that have a member.
    pub fn digits(&self) -> DigitSet {
        Digit::all().filter(|&digit| !self[digit].is_empty()).collect()
    }

    /// The digits of the members in `cell`.
    pub fn digits_in(&self, cell: Cell) -> DigitSet {
        Digit::all().filter(|&digit| self[digit].contains(cell)).collect()
    }

    /// The members in reading order, and by digit within a cell.
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        self.cells().iter().flat_map(move |cell| {
            self.digits_in(cell).iter().map(move |digit| Candidate { cell, digit })
        })
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;

    #[inline]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for CandidateSet {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}

impl fmt::Debug for CandidateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
