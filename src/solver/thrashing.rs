//! A slower, surer way to branch, for a search that is thrashing.
//!
//! A sparse grid can hide a contradiction in a corner that the usual choice reaches last, and so
//! finds again under every combination of unrelated guesses. Here a branch may also be on a
//! digit's places in a house, and each dead end is counted against the branch before it. The
//! branches that fail then come first, and the unrelated guesses unwind in a few steps each.

use super::board::PackedBoard;
use crate::grid::House;

/// The number of dead ends without a solution that counts as thrashing. The hardest proper
/// puzzles seldom reach it.
pub const PATIENCE: u64 = 512;

/// Each cell needs a digit, and each house needs a place for each digit.
const NEEDS: usize = 81 + 27 * 9;

/// The spare word of a board that holds the need last branched on.
const LAST_NEED: usize = 81;

/// How often, of late, branching on each need has led straight to a dead end.
#[derive(Clone)]
pub struct FailureCounts {
    failures: [u8; NEEDS],
}

/// The ways to meet a need: how many there are, and one of them as a cell and a digit's bit.
type Ways = (u32, (usize, u16));

impl FailureCounts {
    pub const fn new() -> Self {
        Self { failures: [0; NEEDS] }
    }

    /// The cell and the digit's bit to try next, on a board that has an open cell.
    ///
    /// Takes the need with the most failures for its number of ways. Ties go round with `turn`,
    /// so that every need gets its chance to fail.
    #[cold]
    pub fn choose(&self, board: &mut PackedBoard, turn: u64) -> (usize, u16) {
        const STRIDE: usize = 37; // Coprime with the number of needs.
        let words = board.as_flattened_mut();
        let start = (turn % NEEDS as u64) as usize * STRIDE;
        let (mut best_weight, mut best_count, mut best_way) = (0, 1, (0, 0));
        for need in (start..start + NEEDS).map(|need| need % NEEDS) {
            let (count, way) = ways(words, need);
            let weight = 1 + u32::from(self.failures[need]);
            if count > 1 && weight * best_count > best_weight * count {
                (best_weight, best_count, best_way) = (weight, count, way);
                words[LAST_NEED] = need as u16;
            }
        }
        best_way
    }

    /// Notes that `board` is dead end number `count`.
    #[cold]
    pub fn note_dead_end(&mut self, board: &PackedBoard, count: u64) {
        // Old failures fade fast, or the first branches to fail would keep the others from being
        // tried.
        if count.is_multiple_of(8) {
            self.failures = self.failures.map(|failures| failures / 2);
        }
        self.failures[usize::from(board.as_flattened()[LAST_NEED])] += 2;
    }
}

fn ways(cells: &[u16], need: usize) -> Ways {
    let Some(need) = need.checked_sub(81) else {
        let digits = cells[need];
        return (digits.count_ones(), (need, digits & digits.wrapping_neg()));
    };
    let digit = 1 << (need % 9);
    let places =
        House::from_index(need / 9).cells().iter().filter(|cell| cells[cell.index()] & digit != 0);
    // A filled cell is no choice: trying its digit would change nothing.
    let open = places.filter(|cell| cells[cell.index()] != digit);
    open.fold((0, (0, 0)), |(count, _), cell| (count + 1, (cell.index(), digit)))
}
