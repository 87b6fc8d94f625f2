//! Propagation for 8, 16 or 32 puzzles at once, one in each 16-bit lane of a vector.
//!
//! ```text
//!               lane 0      lane 1            lane 31
//!            ┌───────────┬───────────┬─────┬───────────┐
//!   cell 0   │ ..3.5.... │ 1........ │  …  │ 12..5...9 │   a vector a cell,
//!   cell 1   │ .......8. │ .2.4.6... │  …  │ ...4..... │   a bit a candidate
//!     ⋮      │           │           │     │           │
//!   cell 80  │ 1.3...7.. │ ....5.... │  …  │ .2....7.. │
//!            └───────────┴───────────┴─────┴───────────┘
//! ```
//!
//! A *sweep* applies the [`rules`] to the nine boxes in turn. A *round* is three sweeps, after
//! which each lane is reported dead, solved, stuck or still moving. Every lane goes through the
//! same rounds whatever its neighbours hold, so a puzzle's search is the same in any batch and on
//! any back end.

/// `[f(0), f(1), f(2)]`, written out. A closure would be compiled without the back end's
/// instructions unless the compiler chose to inline it.
macro_rules! three {
    (|$i:ident| $value:expr) => {
        unrolled!(|$i| $value; 0 1 2)
    };
}

/// As `three!`, for the cells of a box.
macro_rules! nine {
    (|$i:ident| $value:expr) => {
        unrolled!(|$i| $value; 0 1 2 3 4 5 6 7 8)
    };
}

macro_rules! unrolled {
    (|$i:ident| $value:expr; $($index:literal)+) => {
        [$({ let $i: usize = $index; $value }),+]
    };
}

/// Evaluates `$work` in a function that has the back end's instructions. An unoptimised build does
/// not share stack slots, so a round that was all one function would take over a megabyte.
macro_rules! apart {
    ($simd:expr, $work:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $work,
        )
    };
}

mod block;
mod choice;
mod isa;
mod rules;
mod tiles;

use fearless_simd::prelude::*;

use self::block::{Block, Triads, cell_index};
pub use self::isa::Isa;
use self::isa::Lanes;
pub use self::tiles::Tiles;
use super::board::{ALL_DIGITS, WORDS};

/// A set of lanes, a bit for each.
pub type LaneSet = u32;

/// The most lanes that any back end has.
pub const MOST_LANES: usize = LaneSet::BITS as usize;

/// What a round found. A lane in none of the sets is still moving.
#[derive(Clone, Copy)]
pub struct RoundResult {
    /// The board has no solution.
    pub dead: LaneSet,
    /// The board is full and obeys the rules.
    pub solved: LaneSet,
    /// It is time to guess, at [`Kernel::chosen_cell`].
    pub stuck: LaneSet,
}

/// What a search mostly meets, which decides how much care a guess is worth.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Expect {
    /// Dead ends. A poor guess doubles the work.
    #[default]
    DeadEnds,
    /// Solutions. Each takes one guess whatever the cell, so rounds are short and choices plain.
    Solutions,
}

/// The boards in flight.
pub struct Kernel<S: Isa> {
    /// Between rounds, the boards are here.
    pub tiles: Tiles<S>,
    cells: [Lanes<S>; WORDS],
    triads: [Triads<S>; 9],
    /// The number of digits that have yet to find their place in a box.
    open: Lanes<S>,
    chosen: Lanes<S>,
    expect: Expect,
    simd: S,
}

/// What the last sweep of a round saw in each lane.
struct LastSweep<S: Isa> {
    open: Lanes<S>,
    /// The digits that some cell lost.
    lost: Lanes<S>,
    /// Zero if the board is dead.
    viable: Lanes<S>,
}

/// A box's number, with the two others of its band and the two others of its stack.
#[derive(Clone, Copy)]
struct BoxVisit {
    number: usize,
    band: [usize; 2],
    stack: [usize; 2],
}

/// The boxes along the diagonals. Two in a row never share a line, so their work overlaps.
const SWEEP: [BoxVisit; 9] = nine!(|turn| {
    let number = [0, 4, 8, 1, 5, 6, 2, 3, 7][turn];
    let first = number / 3 * 3;
    BoxVisit {
        number,
        band: [first + (number + 1) % 3, first + (number + 2) % 3],
        stack: [(number + 3) % 9, (number + 6) % 9],
    }
});

impl<S: Isa> Kernel<S> {
    #[inline(always)]
    pub fn new(simd: S, expect: Expect) -> Self {
        let zero = simd.all(0);
        Self {
            tiles: Tiles::new(simd),
            cells: [zero; WORDS],
            triads: [Triads::of(&[zero; 9]); 9],
            open: zero,
            chosen: zero,
            expect,
            simd,
        }
    }

    /// Runs rounds until one of the `live` lanes needs the search.
    ///
    /// A lane that has not `guessed` is stuck only when the rules can do no more, so that a
    /// puzzle that needs no guess gets none. After that it pays to guess as soon as a sweep
    /// fills only a cell or two.
    #[inline(never)]
    pub fn propagate(&mut self, live: LaneSet, guessed: LaneSet) -> RoundResult {
        let simd = self.simd;
        apart!(simd, {
            apart!(simd, self.unpack());
            let mut round = loop {
                let round = self.round(live, guessed);
                if round.dead | round.solved | round.stuck != 0 {
                    break round;
                }
            };
            if round.stuck != 0 {
                round.stuck &= apart!(simd, self.choose(round.stuck));
            }
            apart!(simd, self.tiles.gather(simd, &self.cells));
            round
        })
    }

    /// For a stuck lane, a cell with two candidates or more.
    #[inline(always)]
    pub fn chosen_cell(&self, lane: usize) -> usize {
        choice::cell_of(self.chosen[lane % S::LANES])
    }

    /// For a solved or stuck lane, the number of filled cells.
    #[inline(always)]
    pub fn filled(&self, lane: usize) -> u8 {
        81 - self.open[lane % S::LANES] as u8
    }

    #[inline(always)]
    fn unpack(&mut self) {
        self.tiles.spread(self.simd, &mut self.cells);
        for number in 0..9 {
            self.triads[number] = Triads::of(&self.block(number));
        }
    }

    /// Three sweeps, or two among many solutions. The rule on triads seldom bites, so just one of them
    /// has it; and a dead board stays dead, so just the last looks at the result.
    #[inline(always)]
    fn round(&mut self, live: LaneSet, guessed: LaneSet) -> RoundResult {
        let simd = self.simd;
        if self.expect == Expect::DeadEnds {
            apart!(simd, self.sweep::<false>());
        }
        let open_before = apart!(simd, self.sweep::<true>());
        let LastSweep { open, lost, viable } = apart!(simd, self.last_sweep());
        self.open = open;

        let dead = live & lanes::<S>(viable.simd_eq(0));
        let solved = live & !dead & lanes::<S>(open.simd_eq(0));
        let still = lanes::<S>(lost.simd_eq(0));
        let slow = lanes::<S>(open_before.simd_le(open + 2));
        RoundResult { dead, solved, stuck: live & !dead & !solved & (still | (guessed & slow)) }
    }

    /// Returns what is still open, if it is a sweep with the rule on triads.
    #[inline(always)]
    fn sweep<const HIDDEN_TRIADS: bool>(&mut self) -> Lanes<S> {
        let mut open = self.simd.all(0);
        for visit in &SWEEP {
            self.narrow::<HIDDEN_TRIADS>(visit);
            if HIDDEN_TRIADS {
                open += self.triads[visit.number].repeated(self.simd).count_ones();
            }
        }
        open
    }

    #[inline(always)]
    fn last_sweep(&mut self) -> LastSweep<S> {
        let simd = self.simd;
        let (mut open, mut lost, mut viable) = (simd.all(0), simd.all(0), simd.all(1));
        for visit in &SWEEP {
            let before = self.block(visit.number);
            let placed = self.narrow::<false>(visit);
            let (after, triads) = (self.block(visit.number), &self.triads[visit.number]);
            nine!(|k| lost |= before[k] ^ after[k]);
            open += triads.repeated(simd).count_ones();
            viable = viable.min(rules::viability(simd, &after, triads, placed));
        }
        LastSweep { open, lost, viable }
    }

    /// Applies the rules to one box, and returns the digits of its naked singles.
    #[inline(always)]
    fn narrow<const HIDDEN_TRIADS: bool>(&mut self, visit: &BoxVisit) -> Lanes<S> {
        let (simd, all) = (self.simd, &self.triads);
        let BoxVisit { number, band: [a, b], stack: [c, d] } = *visit;
        let allowed = Triads::<S> {
            rows: rules::left_by_neighbours::<S>(&all[a].rows, &all[b].rows),
            columns: rules::left_by_neighbours::<S>(&all[c].columns, &all[d].columns),
        };
        let mut block = allowed.restrict(&self.block(number));
        let mut triads = Triads::of(&block);
        if HIDDEN_TRIADS {
            triads.rows = rules::hidden_triads(simd, triads.rows);
            triads.columns = rules::hidden_triads(simd, triads.columns);
            block = triads.restrict(&block);
        }
        let (block, placed) = rules::singles(simd, &block, &triads);
        nine!(|k| self.cells[cell_index(number, k)] = block[k]);
        self.triads[number] = Triads::of(&block);
        placed
    }

    /// Chooses a cell for each of the `stuck` lanes, and returns those that have an open cell.
    #[inline(always)]
    fn choose(&mut self, stuck: LaneSet) -> LaneSet {
        let simd = self.simd;
        let mut best = simd.all(0);
        if self.expect == Expect::DeadEnds {
            for (number, triads) in self.triads.iter().enumerate() {
                best = best.max(choice::best_pair(simd, number, &self.block(number), triads));
            }
        }
        let without_pair = best.simd_eq(0);
        if stuck & lanes::<S>(without_pair) != 0 {
            best = without_pair.select(choice::fewest_candidates(simd, &self.cells[..81]), best);
        }
        self.chosen = best;
        !lanes::<S>(best.simd_eq(0))
    }

    #[inline(always)]
    fn block(&self, number: usize) -> Block<S> {
        nine!(|k| self.cells[cell_index(number, k)])
    }
}

#[inline(always)]
fn lanes<S: Isa>(mask: isa::Mask<S>) -> LaneSet {
    mask.to_bitmask() as LaneSet
}
