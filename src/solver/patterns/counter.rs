//! The ways to take a pattern from each of five short lists so that none overlap.
//!
//! Each pattern gets the sets of those in the other lists that it leaves. Taking it is then an
//! `and`. All the choices of one depth are made in one loop, which has no branch to mispredict.

use std::array::from_fn;

use super::pattern::DigitPattern;
use crate::solver::{Backend, with_isa};

/// Some patterns of one list.
type Set = u128;
const LONGEST: usize = Set::BITS as usize;

/// For each pattern of a list, what it leaves of the last four lists.
type Compatible = [[Set; 4]; LONGEST];

/// Working memory.
pub struct ListCounter {
    /// Those of the second, third and fourth lists.
    compatible: Box<[Compatible; 3]>,
    /// What is left of so many lists, after each way to choose from those before.
    fours: Vec<[Set; 4]>,
    threes: Vec<[Set; 3]>,
    twos: Vec<[Set; 2]>,
}

impl Default for ListCounter {
    fn default() -> Self {
        let compatible = Box::new([[[0; 4]; LONGEST]; 3]);
        Self { compatible, fours: Vec::new(), threes: Vec::new(), twos: Vec::new() }
    }
}

impl ListCounter {
    /// The number of ways, unless the `lists` are too many or too long. The shortest comes first.
    pub fn count(&mut self, lists: &[Vec<DigitPattern>], backend: Backend) -> Option<u64> {
        if lists.first().is_some_and(Vec::is_empty) {
            return Some(0);
        }
        let missing = 5_usize.checked_sub(lists.len())?;
        let fillers: [_; 5] = from_fn(|at| [DigitPattern::beside(at)]);
        let five = from_fn(|at| if at < missing { &fillers[at][..] } else { &lists[at - missing] });
        (five[4].len() <= LONGEST).then(|| with_isa!(backend, |_simd| self.count_five(five)))
    }

    #[inline(always)]
    fn count_five(&mut self, [first, later @ ..]: [&[DigitPattern]; 5]) -> u64 {
        let all = later.map(|list| Set::MAX >> (LONGEST - list.len()));
        let mut without_cell = [all; DigitPattern::CELLS];
        for (number, list) in later.iter().enumerate() {
            let mut bit: Set = 1;
            for pattern in *list {
                for cell in pattern.cells() {
                    without_cell[cell][number] ^= bit;
                }
                bit <<= 1;
            }
        }
        for (compatible, list) in self.compatible.iter_mut().zip(later) {
            for (left, pattern) in compatible.iter_mut().zip(list) {
                *left = left_by(pattern, &without_cell);
            }
        }
        self.fours.clear();
        for pattern in first {
            self.fours.extend(Some(left_by(pattern, &without_cell)).filter(|it| !it.contains(&0)));
        }

        let ([second, third, fourth], mut ways) = (&*self.compatible, 0);
        // In parts, so that they stay in the cache.
        for threes in choose(&mut self.fours, second, &mut self.threes).chunks_mut(256) {
            let twos = choose(threes, third, &mut self.twos);
            each_choice(twos, fourth, |[last]| ways += u64::from(last.count_ones()));
        }
        ways
    }
}

/// What each choice from the first of the `open` sets leaves of the others, unless one is empty.
#[inline(always)]
fn choose<'a, const BEFORE: usize, const AFTER: usize>(
    open: &mut [[Set; BEFORE]],
    compatible: &Compatible,
    room: &'a mut Vec<[Set; AFTER]>,
) -> &'a mut [[Set; AFTER]] {
    let choices = open.iter().map(|sets| sets[0].count_ones() as usize).sum();
    room.resize(room.len().max(choices), [0; AFTER]);
    let (room, mut kept) = (&mut room[..], 0);
    each_choice(open, compatible, |left: [Set; AFTER]| {
        room[kept] = left;
        kept += usize::from(left.iter().fold(true, |are_all, &set| are_all & (set != 0)));
    });
    &mut room[..kept]
}

/// Each pass takes one choice from every first set, and drops those that have no more.
#[inline(always)]
fn each_choice<const BEFORE: usize, const AFTER: usize>(
    mut open: &mut [[Set; BEFORE]],
    compatible: &Compatible,
    mut visit: impl FnMut([Set; AFTER]),
) {
    while !open.is_empty() {
        let mut kept = 0;
        for at in 0..open.len() {
            let mut sets = open[at];
            let left = &compatible[sets[0].trailing_zeros() as usize % LONGEST];
            visit(from_fn(|later| sets[1 + later] & left[4 - AFTER + later]));
            sets[0] &= sets[0].wrapping_sub(1);
            open[kept] = sets;
            kept += usize::from(sets[0] != 0);
        }
        open = &mut open[..kept];
    }
}

#[inline(always)]
fn left_by(pattern: &DigitPattern, without_cell: &[[Set; 4]; DigitPattern::CELLS]) -> [Set; 4] {
    let mut left = [Set::MAX; 4];
    for cell in pattern.cells() {
        left = from_fn(|list| left[list] & without_cell[cell][list]);
    }
    left
}
