//! A board in each lane, which is the most work for an instruction.
//!
//! The rules want one cell of every board in a vector; the search wants to copy whole boards.
//! Transposing 8 by 8 within 128-bit blocks is cheap on every CPU and serves both: it leaves each
//! board in eleven pieces, which move with one load and one store each.

use fearless_simd::prelude::*;

use super::isa::{Isa, Vector};
use super::layout::{LaneLayout, LaneSet, MOST_LANES};
use crate::solver::board::{PIECES, PackedBoard};

/// For the search, piece `p` of lane `l` is block `l / 8` of vector `l % 8` of tile `p`.
pub struct Wide<S: Isa>([Tile<S>; PIECES]);

type Tile<S> = [Vector<S>; 8];

impl<S: Isa> LaneLayout<S> for Wide<S> {
    const LANES: LaneSet = LaneSet::MAX >> (MOST_LANES - S::LANES);
    const IS_FOLDED: bool = false;

    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([[simd.all(0); 8]; PIECES])
    }

    #[inline(always)]
    fn copy_to(&self, lane: usize, board: &mut PackedBoard) {
        for (tile, piece) in self.0.iter().zip(board) {
            *piece = tile[lane % 8].as_slice().as_chunks().0[lane % S::LANES / 8];
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, board: &PackedBoard) {
        for (tile, piece) in self.0.iter_mut().zip(board) {
            tile[lane % 8].as_mut_slice().as_chunks_mut().0[lane % S::LANES / 8] = *piece;
        }
    }

    #[inline(always)]
    fn word(&mut self, lane: usize, index: usize) -> &mut u16 {
        &mut self.0[index / 8][lane % 8][lane % S::LANES / 8 * 8 + index % 8]
    }

    #[inline(always)]
    fn cells(&mut self) -> &mut [Vector<S>] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    fn turn(&mut self, simd: S) {
        for tile in &mut self.0 {
            *tile = transpose(simd, tile);
        }
    }
}

/// Three perfect shuffles of 64 values transpose them.
#[inline(always)]
fn transpose<S: Isa>(simd: S, tile: &Tile<S>) -> Tile<S> {
    shuffle(simd, &shuffle(simd, &shuffle(simd, tile)))
}

#[inline(always)]
fn shuffle<S: Isa>(simd: S, tile: &Tile<S>) -> Tile<S> {
    let (a, b) = simd.zip_blocks(tile[0], tile[4]);
    let (c, d) = simd.zip_blocks(tile[1], tile[5]);
    let (e, f) = simd.zip_blocks(tile[2], tile[6]);
    let (g, h) = simd.zip_blocks(tile[3], tile[7]);
    [a, b, c, d, e, f, g, h]
}
