//! One puzzle's candidates as the search stores them, and the way from and to a [`Grid`].

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use crate::grid::{Candidates, Cell, DigitSet, Grid};

pub const ALL_DIGITS: u16 = DigitSet::ALL.bits();

/// The number of 128-bit pieces that hold 81 cells.
pub const PIECES: usize = 11;
pub const WORDS: usize = 8 * PIECES;

/// A word of candidates for each cell, in reading order. The words after them start at zero and
/// travel with the board.
pub type PackedBoard = [[u16; 8]; PIECES];

/// The board on which each clue is its cell's only candidate.
#[inline(always)]
pub fn from_grid<S: Simd>(simd: S, grid: &Grid) -> PackedBoard {
    const LOW_BYTE: [u8; 16] = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    const HIGH_BYTE: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

    let mut board = PackedBoard::default();
    for (values, pieces) in grid.values().as_chunks::<16>().0.iter().zip(board.as_chunks_mut().0) {
        let values = u8x16::load_array(simd, *values);
        let (low, high) = (look_up(LOW_BYTE, values), look_up(HIGH_BYTE, values));
        let (first, second) = if cfg!(target_endian = "little") {
            low.interleave(high)
        } else {
            high.interleave(low)
        };
        *pieces = [first.bitcast::<u16x8<S>>().to_array(), second.bitcast::<u16x8<S>>().to_array()];
    }
    let last = grid.values()[80];
    board[PIECES - 1][0] = if last == 0 { ALL_DIGITS } else { 1 << (last - 1) };
    board
}

#[inline(always)]
pub fn from_candidates(marks: &Candidates) -> PackedBoard {
    let mut board = PackedBoard::default();
    for (word, cell) in board.as_flattened_mut().iter_mut().zip(Cell::all()) {
        *word = marks[cell].bits();
    }
    board
}

/// Writes out a board that has one candidate in every cell.
#[inline(always)]
pub fn write_solution<S: Simd>(simd: S, board: &PackedBoard, solution: &mut Grid) {
    // Narrowed to a byte, a 9 saturates to 0xff; the entries for its two halves add up to 9.
    const LOW_HALF: [u8; 16] = [0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 9];
    const HIGH_HALF: [u8; 16] = [0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];

    let values = solution.values_mut();
    for (values, [first, second]) in values.as_chunks_mut().0.iter_mut().zip(board.as_chunks().0) {
        let (first, second) = (u16x8::load_array(simd, *first), u16x8::load_array(simd, *second));
        let bits = first.saturating_narrow(second);
        *values = (look_up(LOW_HALF, bits & 15) + look_up(HIGH_HALF, bits >> 4)).to_array();
    }
    values[80] = board[PIECES - 1][0].trailing_zeros() as u8 + 1;
}

/// Whether two cells of one house have the same only candidate.
#[inline(always)]
pub fn has_conflict(board: &PackedBoard) -> bool {
    let mut givens = *board;
    for word in givens.as_flattened_mut() {
        *word = if *word & word.wrapping_sub(1) == 0 { *word } else { 0 };
    }
    // Distinct bits add up to their union, and a repeated bit adds up to more.
    let (mut sum, mut unions, mut columns) = (0, 0, [0; 9]);
    for band in givens.as_flattened().as_chunks::<27>().0 {
        let mut in_band = [0; 9];
        for row in band.as_chunks::<9>().0 {
            sum += row.iter().sum::<u16>();
            unions += row.iter().fold(0, |union, word| union | word);
            for (union, word) in in_band.iter_mut().zip(row) {
                *union |= word;
            }
        }
        unions += in_band.as_chunks().0.iter().map(|[a, b, c]| a | b | c).sum::<u16>();
        for (union, word) in columns.iter_mut().zip(in_band) {
            *union |= word;
        }
    }
    u32::from(unions + columns.iter().sum::<u16>()) != 3 * u32::from(sum)
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array(indices.simd, table).swizzle_dyn(indices)
}
