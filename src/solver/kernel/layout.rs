//! Where the boards in flight lie in the vectors.

use super::isa::{Isa, Vector};
use crate::solver::board::PackedBoard;

/// A set of lanes, a bit for each.
pub type LaneSet = u32;

/// The most lanes that any back end has.
pub const MOST_LANES: usize = LaneSet::BITS as usize;

/// The members of a set of lanes.
#[inline(always)]
pub fn each(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// The boards in flight. The rules see them as a vector a cell, and the search one at a time.
pub trait LaneLayout<S: Isa> {
    /// The lanes that stand for a board.
    const LANES: LaneSet;
    /// Whether the three bands of a board share their vectors, in the lanes from its own on.
    const IS_FOLDED: bool;

    fn new(simd: S) -> Self;

    fn copy_to(&self, lane: usize, board: &mut PackedBoard);

    fn set(&mut self, lane: usize, board: &PackedBoard);

    /// One cell of a lane's board.
    fn word(&mut self, lane: usize, index: usize) -> &mut u16;

    /// The vectors of the cells, in reading order.
    fn cells(&mut self) -> &mut [Vector<S>];

    /// Changes between the rules' view, which is `cells`, and the search's, which is the rest.
    fn turn(&mut self, simd: S);

    #[inline(always)]
    fn get(&self, lane: usize) -> PackedBoard {
        let mut board = PackedBoard::default();
        self.copy_to(lane, &mut board);
        board
    }
}
