//! The fewest true digits after which singles finish a puzzle.

use super::board::TrialBoard;
use super::lanes::{LANES, Lanes};
use crate::bits::Bits;
use crate::grid::{Candidates, Grid};

/// The size of the smallest backdoor of a puzzle whose only solution is `solution`. There is none
/// if `stop` has said to give up.
pub fn backdoor(
    lanes: &mut Lanes,
    puzzle: Candidates,
    solution: &Grid,
    stop: &dyn Fn() -> bool,
) -> Option<u8> {
    let board = TrialBoard::new(puzzle)?;
    if board.is_solved() {
        return Some(0);
    }
    let count = board.load_into(lanes);
    let is_true = |(cell, digit)| solution.get(cell) == Some(digit);
    let numbers = board.choices().enumerate();
    let truths: Vec<_> = numbers.filter_map(|(number, it)| is_true(it).then_some(number)).collect();
    for size in 1..=truths.len() {
        let (mut subset, mut has_more) = (Vec::from_iter(0..size), true);
        while has_more && !stop() {
            lanes.start(count);
            for lane in (0..LANES).map(Bits::of) {
                subset.iter().for_each(|&place| lanes.candidates[truths[place]].placed |= lane);
                has_more = advance(&mut subset, truths.len());
                if !has_more {
                    break;
                }
            }
            lanes.finish();
            let solved =
                truths.iter().fold(Bits::ALL, |all, &it| all & lanes.candidates[it].placed);
            if !solved.is_empty() {
                return Some(size as u8);
            }
        }
    }
    None
}

/// Makes `subset`, which rises, the next of its size among the numbers below `end`, if there is
/// one.
fn advance(subset: &mut [usize], end: usize) -> bool {
    let size = subset.len();
    let Some(place) = (0..size).rfind(|&place| subset[place] + size - place < end) else {
        return false;
    };
    let next = subset[place] + 1;
    subset[place..].iter_mut().zip(next..).for_each(|(member, number)| *member = number);
    true
}
