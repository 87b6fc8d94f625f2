//! Trials of depth 1: each candidate of a board in a lane of its own.

use super::board::TrialBoard;
use super::lanes::{LANES, Lanes};
use crate::bits::Bits;

/// Removes each candidate from which singles lead to a contradiction, until there is none. That
/// fails if the board itself runs into one.
pub fn refute(lanes: &mut Lanes, board: TrialBoard) -> Option<TrialBoard> {
    let count = board.load_into(lanes);
    let mut is_refuted = [false; 729];
    let (batches, mut settled) = (count.div_ceil(LANES.into()), 0);
    for first in (0..count).step_by(LANES.into()).cycle() {
        settled =
            if refute_batch(lanes, first, &mut is_refuted[..count]) { 1 } else { settled + 1 };
        if settled == batches {
            break;
        }
    }
    let verdicts = board.choices().zip(is_refuted);
    board.without(verdicts.filter_map(|(choice, is_refuted)| is_refuted.then_some(choice)))
}

/// Tries the candidates from `first` on. Returns whether it refuted any.
///
/// What a trial has found stays true on a smaller board. So a refuted candidate simply leaves all
/// lanes, and they carry on.
fn refute_batch(lanes: &mut Lanes, first: usize, is_refuted: &mut [bool]) -> bool {
    lanes.start(is_refuted.len());
    let mut failed = !Bits::below((is_refuted.len() - first) as u16);
    for (number, candidate) in lanes.candidates.iter_mut().enumerate() {
        candidate.placed = Bits::of(number.wrapping_sub(first) as u16);
        if is_refuted[number] {
            candidate.left = Bits::EMPTY;
            failed |= candidate.placed;
        }
    }
    let at_first = failed;
    loop {
        let before = failed;
        let has_changed = lanes.sweep(&mut failed);
        (failed - before).iter().map(|lane| first + usize::from(lane)).for_each(|number| {
            is_refuted[number] = true;
            lanes.candidates[number].left = Bits::EMPTY;
        });
        if failed == Bits::ALL || !has_changed && failed == before {
            return failed != at_first;
        }
    }
}
