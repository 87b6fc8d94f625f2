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
//! any back end. That is so too if the boards are not [`Wide`], as here, but [`Folded`].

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
macro_rules! out_of_line {
    ($simd:expr, $work:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $work,
        )
    };
}

mod block;
mod boxes;
mod choice;
mod folded;
mod isa;
mod layout;
mod rules;
mod wide;

use fearless_simd::prelude::*;

use self::boxes::{BoardStates, Boxes};
use self::choice::{AnyPair, BestPair, CellRanking, Fewest};
pub use self::folded::Folded;
pub use self::isa::Isa;
use self::isa::{Mask, Vector};
pub use self::layout::{LaneLayout, LaneSet, MOST_LANES, each};
pub use self::wide::Wide;

/// How each lane's task stands.
#[derive(Clone, Copy, Default)]
pub struct LaneStates {
    /// It has a task.
    pub live: LaneSet,
    /// That has needed a guess.
    pub guessed: LaneSet,
    /// It may be hard, and so is worth the rule on triads and a careful choice.
    pub careful: LaneSet,
}

impl LaneStates {
    #[inline(always)]
    pub fn vacate(&mut self, lanes: LaneSet) {
        let Self { live, guessed, careful } = *self;
        *self = Self { live: live & !lanes, guessed: guessed & !lanes, careful: careful & !lanes };
    }

    /// Notes that these lanes go on with hard tasks, from a guess.
    #[inline(always)]
    pub fn resume(&mut self, lanes: LaneSet) {
        let Self { live, guessed, careful } = *self;
        *self = Self { live: live | lanes, guessed: guessed | lanes, careful: careful | lanes };
    }
}

/// What a round found. A lane in none of the sets is still moving.
#[derive(Clone, Copy)]
pub struct RoundResult {
    /// The board has no solution.
    pub dead: LaneSet,
    /// The board is full and obeys the rules.
    pub solved: LaneSet,
    /// It is time to guess.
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

/// The boards in flight. They are open to the rules from [`Kernel::open`] to [`Kernel::close`], and
/// to the search at all other times.
pub struct Kernel<S: Isa, L> {
    boxes: Boxes<S, L>,
    open: Vector<S>,
    chosen: Vector<S>,
    expect: Expect,
    simd: S,
}

impl<S: Isa, L: LaneLayout<S>> Kernel<S, L> {
    #[inline(always)]
    pub fn new(simd: S, expect: Expect) -> Self {
        Self { boxes: Boxes::new(simd), open: simd.all(0), chosen: simd.all(0), expect, simd }
    }

    #[inline(always)]
    pub fn boards(&mut self) -> &mut L {
        &mut self.boxes.boards
    }

    #[inline(always)]
    pub fn open(&mut self) {
        self.boxes.open();
    }

    #[inline(always)]
    pub fn close(&mut self) {
        self.boxes.boards.turn(self.simd);
    }

    /// Runs rounds until a live lane needs the search.
    #[inline(never)]
    pub fn propagate(&mut self, progress: LaneStates) -> RoundResult {
        out_of_line!(
            self.simd,
            loop {
                let round = self.round(progress);
                if round.dead | round.solved | round.stuck != 0 {
                    break round;
                }
            }
        )
    }

    /// Chooses a cell for each of the `stuck` lanes.
    #[inline(always)]
    pub fn choose(&mut self, stuck: LaneSet, careful: LaneSet) {
        self.chosen = self.simd.all(0);
        if self.expect == Expect::DeadEnds {
            self.choose_by::<BestPair>(stuck & careful);
            self.choose_by::<AnyPair>(stuck & !careful);
        }
        self.choose_by::<Fewest>(stuck & lanes::<S>(self.chosen.simd_eq(0)));
    }

    /// After [`Kernel::choose`], a cell with two candidates or more.
    #[inline(always)]
    pub fn chosen_cell(&self, lane: usize) -> usize {
        choice::cell_of(self.chosen[lane % S::LANES])
    }

    /// For a stuck lane, the number of filled cells.
    #[inline(always)]
    pub fn filled(&self, lane: usize) -> u8 {
        81 - self.open[lane % S::LANES] as u8
    }

    /// Three sweeps, or two among many solutions. The rule on triads is costly and seldom applies,
    /// so just one of them has it.
    ///
    /// A lane that has not guessed is stuck only when the rules can do no more, so that a puzzle
    /// that needs no guess gets none. After that it pays to guess as soon as a sweep is slow,
    /// or at once if the puzzle is easy.
    #[inline(always)]
    fn round(&mut self, LaneStates { live, guessed, careful }: LaneStates) -> RoundResult {
        let (simd, zero, unguessed) = (self.simd, self.simd.all(0), live & !guessed);
        let (mut overfull, mut before) = (zero, zero);
        for sweep in u8::from(self.expect == Expect::Solutions)..3 {
            if sweep == 2 && unguessed != 0 {
                before = self.boxes.checksum();
            }
            if sweep == 1 && careful != 0 {
                overfull = out_of_line!(simd, self.boxes.sweep::<true>(self.spread(careful)));
            } else {
                out_of_line!(simd, self.boxes.sweep::<false>(zero));
            }
        }
        let BoardStates { is_dead, open, moved } = out_of_line!(simd, self.boxes.inspect());
        self.open = open;
        let dead = (live & Self::any(is_dead)) | (careful & Self::any(overfull.simd_ne(0)));
        let open = live & !dead & lanes::<S>(open.simd_ne(0));
        let mut stuck = guessed & (!careful | lanes::<S>(moved.simd_le(1)));
        if unguessed & open != 0 {
            stuck |= unguessed & !Self::any(self.boxes.checksum().simd_ne(before));
        }
        RoundResult { dead, solved: live & !dead & !open, stuck: stuck & open }
    }

    #[inline(always)]
    fn choose_by<C: CellRanking>(&mut self, boards: LaneSet) {
        if boards != 0 {
            let best = self.boxes.best::<C>();
            self.chosen |= best & self.spread(boards);
        }
    }

    /// The boards for which `mask` holds in any band.
    #[inline(always)]
    fn any(mask: Mask<S>) -> LaneSet {
        let set = lanes::<S>(mask);
        if L::IS_FOLDED { set | set >> 1 | set >> 2 } else { set }
    }

    /// Every digit in all the lanes of these boards, and none elsewhere.
    #[inline(always)]
    fn spread(&self, boards: LaneSet) -> Vector<S> {
        let set = if L::IS_FOLDED { boards * 0b111 } else { boards };
        self.simd.only(Mask::<S>::from_bitmask(self.simd, set.into()), self.simd.all(u16::MAX))
    }
}

#[inline(always)]
fn lanes<S: Isa>(mask: Mask<S>) -> LaneSet {
    mask.to_bitmask() as LaneSet
}
