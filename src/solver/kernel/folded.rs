//! A board in every four lanes, which is the soonest answer for a few puzzles.
//!
//! The three boxes of a diagonal share no line, so they can be narrowed side by side, a lane each,
//! with the same result as in turn. A sweep then takes three steps instead of nine.
//!
//! ```text
//!    lane 0     lane 1     lane 2     lane 3
//!   ┌─┬─┬─┐    ┌─┬─┬─┐    ┌─┬─┬─┐
//!   │0│1│2│    │4│5│3│    │8│6│7│     idle      each band's boxes, from the diagonal on
//!   └─┴─┴─┘    └─┴─┴─┘    └─┴─┴─┘
//! ```

use fearless_simd::prelude::*;

use super::isa::{Isa, Vector};
use super::layout::{LaneLayout, LaneSet, MOST_LANES};
use crate::solver::board::{PackedBoard, WORDS};

const WIDTH: usize = 4;

/// The cells of one band, and then the words that follow a board's cells.
pub struct Folded<S: Isa>([Vector<S>; 27 + WORDS - 81]);

impl<S: Isa> LaneLayout<S> for Folded<S> {
    const LANES: LaneSet = 0x1111_1111 >> (MOST_LANES - S::LANES);
    const IS_FOLDED: bool = true;

    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([simd.all(0); _])
    }

    #[inline(never)]
    fn copy_to(&self, lane: usize, board: &mut PackedBoard) {
        let (words, first) = (board.as_flattened_mut(), first_lane::<S>(lane));
        for (row, vectors) in self.0[..27].as_chunks::<9>().0.iter().enumerate() {
            three!(|band| nine!(|k| {
                words[27 * band + 9 * row + (k + 3 * band) % 9] = vectors[k][first + band];
            }));
        }
        for (word, vector) in words[81..].iter_mut().zip(&self.0[27..]) {
            *word = vector[first];
        }
    }

    #[inline(never)]
    fn set(&mut self, lane: usize, board: &PackedBoard) {
        let (words, first) = (board.as_flattened(), first_lane::<S>(lane));
        for (row, vectors) in self.0[..27].as_chunks_mut::<9>().0.iter_mut().enumerate() {
            three!(|band| nine!(|k| {
                vectors[k][first + band] = words[27 * band + 9 * row + (k + 3 * band) % 9];
            }));
        }
        for (word, vector) in words[81..].iter().zip(&mut self.0[27..]) {
            vector[first] = *word;
        }
    }

    #[inline(always)]
    fn word(&mut self, lane: usize, index: usize) -> &mut u16 {
        let (band, row, column) = (index / 27 % 3, index % 27 / 9, index % 9);
        &mut self.0[9 * row + (column + 9 - 3 * band) % 9][first_lane::<S>(lane) + band]
    }

    #[inline(always)]
    fn cells(&mut self) -> &mut [Vector<S>] {
        &mut self.0
    }

    #[inline(always)]
    fn turn(&mut self, _: S) {}
}

/// `lane` itself, in a way that shows the compiler its bounds.
#[inline(always)]
fn first_lane<S: Isa>(lane: usize) -> usize {
    lane % S::LANES / WIDTH * WIDTH
}

/// Gives each band the value of the one that is `STEPS` further down, going round.
#[inline(always)]
pub fn from_below<S: Isa, const STEPS: usize>(simd: S, values: Vector<S>) -> Vector<S> {
    let sources = const {
        let (mut bytes, mut index) = ([0; 2 * MOST_LANES], 0);
        while index < bytes.len() {
            let (board, band) = (index % 16 / 8, index / 2 % WIDTH);
            bytes[index] = (2 * (WIDTH * board + (band + STEPS) % 3) + index % 2) as u8;
            index += 1;
        }
        bytes
    };
    values.swizzle_dyn_within_blocks(S::u8s::from_slice(simd, &sources[..2 * S::LANES]))
}

/// The index of the first cell of each band's box on a diagonal.
#[inline(always)]
pub fn corners<S: Isa>(simd: S, diagonal: usize) -> Vector<S> {
    const CORNERS: [[[u16; WIDTH]; MOST_LANES / WIDTH]; 3] =
        [[[0, 30, 60, 0]; _], [[3, 33, 54, 0]; _], [[6, 27, 57, 0]; _]];
    Vector::<S>::from_slice(simd, &CORNERS[diagonal].as_flattened()[..S::LANES])
}
