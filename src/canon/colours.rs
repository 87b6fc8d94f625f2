//! Cheap invariants: a number for each line that no disguise changes.
//!
//! Houses and digits start out coloured by how many marks they hold. In each round every mark
//! hashes the colours of its row, column, box and digit, and adds the hash to all four. Soon the
//! lines differ, and sorting them by colour turns every disguise of a puzzle the same way up.

use std::array;

use super::lines::sorted;
use crate::grid::{Cell, Digit};

/// A clue or a candidate, as the places in [`Colours`] of its row, column, box and digit.
#[derive(Clone, Copy, Default)]
pub(super) struct MarkPlaces([u8; 4]);

impl MarkPlaces {
    /// The places of each cell's houses, and of the digit before 1.
    const HOUSES: [u32; 81] = {
        let mut houses = [0; 81];
        let mut index = 0;
        while index < 81 {
            let [row, column, block] = Cell::from_index(index).houses();
            let places = [row.index() as u8, column.index() as u8, block.index() as u8, 26];
            houses[index] = u32::from_le_bytes(places);
            index += 1;
        }
        houses
    };

    /// A blank gives a mark too, so that callers need not branch, but it means nothing.
    #[inline]
    pub(super) fn new(cell: usize, value: u8) -> Self {
        Self((Self::HOUSES[cell] + (u32::from(value) << 24)).to_le_bytes())
    }

    #[inline]
    pub(super) fn digit(self) -> Digit {
        Digit::from_index(usize::from(self.0[3]) - 27)
    }

    #[inline]
    fn places(self) -> [usize; 4] {
        self.0.map(|place| usize::from(place & 63))
    }
}

/// The colours of the 27 houses and then the nine digits, padded so that six bits index them.
/// The low byte of a colour is always the number of marks.
#[derive(Clone, Copy)]
pub(super) struct Colours([u32; 64]);

/// A move of the grid: what each row and each column adds to the index of a cell in it.
pub(super) struct Move([u8; 64]);

impl Colours {
    /// The colours after one round.
    #[inline]
    pub(super) fn of(marks: &[MarkPlaces]) -> Self {
        let mut colours = Self([0; 64]);
        marks.iter().for_each(|&mark| colours.add(mark, 1));
        colours.refine(marks);
        colours
    }

    /// One more round.
    #[inline]
    pub(super) fn refine(&mut self, marks: &[MarkPlaces]) {
        let old = self.0;
        for &mark in marks {
            let [row, column, block, digit] = mark.places();
            // Rows and columns enter alike, since a disguise may swap them.
            let lines = u64::from(old[row]) + u64::from(old[column]);
            let (block, digit) = (u64::from(old[block]), u64::from(old[digit]));
            self.add(mark, scramble(lines + (block << 8) + (digit << 16)));
        }
    }

    /// More rounds, until one tells nothing more apart.
    pub(super) fn settle(&mut self, marks: &[MarkPlaces]) {
        let mut known = 0;
        while self.distinct() > known {
            known = self.distinct();
            self.refine(marks);
        }
    }

    /// The number of different colours.
    fn distinct(&self) -> usize {
        let mut colours = self.0;
        colours[..36].sort_unstable();
        colours[..36].chunk_by(u32::eq).count()
    }

    #[inline]
    fn add(&mut self, mark: MarkPlaces, amount: u32) {
        for place in mark.places() {
            self.0[place] = self.0[place].wrapping_add(amount);
        }
    }

    /// The colour of one of the 18 lines.
    #[inline]
    pub(super) fn line(&self, line: usize) -> u32 {
        self.0[line]
    }

    /// Tells `line` apart from those that looked like it. Each `turn` gives another colour.
    pub(super) fn single_out(&mut self, line: usize, turn: u64) {
        self.0[line] = self.0[line].wrapping_add(scramble(turn << 32 | u64::from(self.0[line])));
    }

    /// The move that sorts the lines by colour, unless it takes a choice. Choosing between two
    /// lines of a chute does not count if they are `twins`.
    #[inline]
    pub(super) fn layout(&self, twins: impl Fn(usize, usize) -> bool) -> Option<Move> {
        let mut tied = false;
        let mut chutes = [0; 6];
        let mut ranks = [0; 18];
        for (chute, colour) in chutes.iter_mut().enumerate() {
            let first = 3 * chute;
            let lines = [self.0[first], self.0[first + 1], self.0[first + 2]];
            for (a, b) in PAIRS {
                tied |= (lines[a] == lines[b]) & !twins(first + a, first + b);
            }
            ranks[first..first + 3].copy_from_slice(&rank(lines));
            *colour = sorted(lines).into_iter().fold(0, |all, line| all << 32 | u128::from(line));
        }
        let [bands, stacks] = [0, 3].map(|first| array::from_fn(|at| chutes[first + at]));
        for (a, b) in PAIRS {
            tied |= (bands[a] == bands[b]) | (stacks[a] == stacks[b]);
        }
        let (across, down) = (sorted(bands), sorted(stacks));
        if tied || across == down {
            return None;
        }
        let strides = if across < down { [9, 1] } else { [1, 9] };
        let chute_ranks = [rank(bands), rank(stacks)];
        let mut offsets = [0; 64];
        for (line, rank) in ranks.into_iter().enumerate() {
            offsets[line] = strides[line / 9] * (3 * chute_ranks.as_flattened()[line / 3] + rank);
        }
        Some(Move(offsets))
    }
}

impl Move {
    /// The colours of the lines, in an order that depends only on where the lines move to.
    pub(super) fn arrange(&self, colours: &Colours) -> [(u8, u32); 18] {
        let mut lines = array::from_fn(|line| (self.0[line], colours.line(line)));
        lines.sort_unstable();
        lines
    }

    /// The index of the cell that a mark moves to.
    #[inline]
    pub(super) fn cell(&self, mark: MarkPlaces) -> u8 {
        let [row, column, ..] = mark.places();
        self.0[row] + self.0[column]
    }
}

const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// The place of each of three things once they are sorted.
#[inline]
fn rank<T: Ord>([a, b, c]: [T; 3]) -> [u8; 3] {
    let (ab, ac, bc) = (u8::from(a > b), u8::from(a > c), u8::from(b > c));
    [ab + ac, 1 - ab + bc, 2 - ac - bc]
}

/// A hash whose low byte is clear. It is far from linear, so that sums of hashes rarely agree.
#[inline]
fn scramble(value: u64) -> u32 {
    let spread = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread.wrapping_mul(spread ^ spread >> 32) >> 32) as u32 & !0xff
}
