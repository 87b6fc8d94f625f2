//! The nine boxes of the boards in flight, and the passes over them.

use fearless_simd::prelude::*;

use super::block::{Block, Three, Triads, offset};
use super::choice::CellRanking;
use super::folded::{self, from_below};
use super::isa::{Isa, Mask, Vector};
use super::layout::LaneLayout;
use super::rules;

pub struct Boxes<S: Isa, L> {
    pub boards: L,
    /// By band and by stack.
    known: [[BoxSummary<S>; 3]; 3],
    simd: S,
}

#[derive(Clone, Copy)]
struct BoxSummary<S: Isa> {
    triads: Triads<S>,
    /// The naked singles of the last sweep.
    placed: Vector<S>,
    /// The digits that had several places in the last sweep that had the rule on triads.
    repeated: Vector<S>,
}

/// How the boards stand after a round.
pub struct BoardStates<S: Isa> {
    /// The bands that cannot be completed.
    pub is_dead: Mask<S>,
    /// The number of digits that have yet to find their place in a box.
    pub open: Vector<S>,
    /// The number of boxes in which a digit was placed since the rule on triads was last used.
    pub moved: Vector<S>,
}

impl<S: Isa, L: LaneLayout<S>> Boxes<S, L> {
    /// The bands that have vectors of their own.
    const BANDS: usize = if L::IS_FOLDED { 1 } else { 3 };

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = simd.all(0);
        let summary = BoxSummary { triads: Triads::of(&[zero; 9]), placed: zero, repeated: zero };
        Self { boards: L::new(simd), known: [[summary; 3]; 3], simd }
    }

    /// Lets the rules see the boards.
    #[inline(never)]
    pub fn open(&mut self) {
        out_of_line!(self.simd, {
            self.boards.turn(self.simd);
            for band in 0..Self::BANDS {
                three!(|i| self.known[band][i].triads = Triads::of(&self.block(band, i)));
            }
        });
    }

    /// Narrows the boxes along the diagonals. Two in a row never share a line, so their work
    /// overlaps. With the rule on triads, which is for the `careful` lanes, it returns the digits
    /// that overfill one.
    #[inline(always)]
    pub fn sweep<const HIDDEN_TRIADS: bool>(&mut self, careful: Vector<S>) -> Vector<S> {
        let (mut overfull, mut stacks) = (self.simd.all(0), [0, 1, 2]);
        for _diagonal in 0..3 {
            three!(|band| if band < Self::BANDS {
                let stacks = three!(|i| stacks[(band + i) % 3].min(2));
                overfull |= self.narrow::<HIDDEN_TRIADS>(band, stacks, careful);
            });
            stacks = [stacks[1], stacks[2], stacks[0]];
        }
        overfull
    }

    /// Applies the rules to the box in the first of `stacks`.
    #[inline(always)]
    fn narrow<const HIDDEN_TRIADS: bool>(
        &mut self,
        band: usize,
        stacks: [usize; 3],
        careful: Vector<S>,
    ) -> Vector<S> {
        let (simd, stack, mut overfull) = (self.simd, stacks[0], self.simd.all(0));
        let block = self.allowed(band, stacks).restrict(&self.block(band, stack));
        let (block, placed) = rules::naked_singles(simd, &block);
        let triads = Triads::of(&block);
        let repeated = triads.repeated(simd);
        let mut block = rules::hidden_singles(simd, &block, repeated);
        if HIDDEN_TRIADS {
            let (rows, in_rows) = rules::hidden_triads(simd, triads.rows, careful);
            let (columns, in_columns) = rules::hidden_triads(simd, triads.columns, careful);
            block = nine!(|k| block[k] & !rows[k / 3] & !columns[k % 3]);
            overfull = in_rows | in_columns;
            self.known[band][stack].repeated = repeated;
        }
        nine!(|k| self.boards.cells()[corner(band, stack) + offset(k)] = block[k]);
        self.known[band][stack].triads = Triads::of(&block);
        self.known[band][stack].placed = placed;
        overfull
    }

    /// What the four boxes in line with that one leave to its triads.
    #[inline(always)]
    fn allowed(&self, band: usize, [stack, second, third]: [usize; 3]) -> Triads<S> {
        let (simd, beside) = (self.simd, &self.known[band]);
        let (second, third) = (&beside[second].triads, &beside[third].triads);
        let in_stack: [Three<S>; 2] = if L::IS_FOLDED {
            [
                three!(|i| from_below::<S, 2>(simd, second.columns[i])),
                three!(|i| from_below::<S, 1>(simd, third.columns[i])),
            ]
        } else {
            unrolled!(|steps| self.known[(band + steps) % 3][stack].triads.columns; 1 2)
        };
        Triads {
            rows: rules::left_by_neighbours::<S>(&second.rows, &third.rows),
            columns: rules::left_by_neighbours::<S>(&in_stack[0], &in_stack[1]),
        }
    }

    /// A dead board stays dead, so once a round will do.
    #[inline(always)]
    pub fn inspect(&mut self) -> BoardStates<S> {
        let (simd, zero) = (self.simd, self.simd.all(0));
        let (mut open, mut moved, mut is_dead) = (zero, zero, zero.simd_ne(0));
        for band in 0..Self::BANDS {
            for stack in 0..3 {
                let (block, known) = (self.block(band, stack), &self.known[band][stack]);
                let repeated = known.triads.repeated(simd);
                open += repeated.count_ones();
                is_dead |= rules::is_dead(simd, &block, &known.triads, known.placed);
                moved += (repeated ^ known.repeated).min(1);
            }
        }
        BoardStates { is_dead, open: self.over_bands(open), moved: self.over_bands(moved) }
    }

    #[inline(always)]
    fn over_bands(&self, count: Vector<S>) -> Vector<S> {
        if L::IS_FOLDED {
            count + from_below::<S, 1>(self.simd, count) + from_below::<S, 2>(self.simd, count)
        } else {
            count
        }
    }

    /// Candidates only go, so this is the same for as long as the triads are. After a sweep that
    /// changes none of those, the next would change nothing.
    #[inline(always)]
    pub fn checksum(&self) -> Vector<S> {
        let mut sums = [self.simd.all(0); 3];
        for BoxSummary { triads, .. } in self.known[..Self::BANDS].as_flattened() {
            // Nothing saturates, but the compiler would make plain sums into one long chain.
            three!(|i| sums[i] = sums[i].saturating_add(triads.rows[i] + triads.columns[i]));
        }
        sums[0] + sums[1] + sums[2]
    }

    /// The highest key in each board.
    #[inline(never)]
    pub fn best<C: CellRanking>(&mut self) -> Vector<S> {
        let (simd, mut best) = (self.simd, self.simd.all(0));
        out_of_line!(simd, {
            for band in 0..Self::BANDS {
                for stack in 0..3 {
                    let block = self.block(band, stack);
                    let key = C::key(simd, &block, &self.known[band][stack].triads);
                    let first = if L::IS_FOLDED {
                        folded::corners(simd, stack)
                    } else {
                        simd.all(corner(band, stack) as u16)
                    };
                    best = best.max(simd.if_any(key, key + first));
                }
            }
            if L::IS_FOLDED {
                best = best.max(from_below::<S, 1>(simd, best)).max(from_below::<S, 2>(simd, best));
            }
            best
        })
    }

    #[inline(always)]
    fn block(&mut self, band: usize, stack: usize) -> Block<S> {
        nine!(|k| self.boards.cells()[corner(band, stack) + offset(k)])
    }
}

/// The index of a box's first cell.
#[inline(always)]
const fn corner(band: usize, stack: usize) -> usize {
    27 * band + 3 * stack
}
