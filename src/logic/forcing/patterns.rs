//! The "plus" of dynamic chains: pointing, claiming, pairs and X-Wings that appear once the
//! assumption has turned some candidates off.

use super::graph::Group;
use crate::logic::techniques::SearchArea;
use crate::logic::techniques::fish::Fish;
use crate::logic::techniques::geometry::{cells_of_houses_meeting, crossing, houses_meeting};
use crate::logic::techniques::hidden_subset::HiddenSubset;
use crate::logic::techniques::locked::Lock;
use crate::logic::techniques::naked_subset::NakedSubset;
use crate::logic::{CandidateSet, Deduction, Flow, Position, Reason, Technique};

/// Passes patterns to `add` until it has taken one, and then the rest of that family.
pub fn search(start: &Position, now: &Position, mut add: impl FnMut(Deduction) -> bool) {
    use Technique::*;
    let (area, mut added) = (SearchArea::changes(start, now), false);
    for family in [&[Pointing, Claiming][..], &[HiddenPair], &[BlockPair, NakedPair], &[XWing]] {
        for technique in family {
            let _ = technique.find(now, area, &mut |step| {
                added |= add(step);
                Flow::Continue(())
            });
        }
        if added {
            return;
        }
    }
}

/// The candidates of `start` that would spoil the pattern.
pub fn premises(start: &Position, pattern: &Reason) -> CandidateSet {
    match *pattern {
        Reason::Lock(Lock { digit, base, cover }) => {
            start.select(base.cells() - cover.cells(), digit.into())
        }
        Reason::HiddenSubset(HiddenSubset(pair)) => {
            start.select(pair.house.cells() - pair.cells, pair.digits)
        }
        Reason::NakedSubset(NakedSubset(pair)) => start.select(pair.cells, !pair.digits),
        Reason::Fish(Fish { digit, base, cells, .. }) => {
            let lines = |kind| cells_of_houses_meeting(kind, cells);
            start.select(lines(base) - lines(crossing(base)), digit.into())
        }
        _ => CandidateSet::EMPTY,
    }
}

/// The groups whose members the pattern counts. A lock has only one, which comes twice.
pub fn counted(pattern: &Reason) -> [Group; 2] {
    fn two(mut groups: impl Iterator<Item = Group>) -> [Group; 2] {
        [(); 2].map(|()| groups.next().unwrap_or_default())
    }
    match *pattern {
        Reason::Lock(Lock { digit, base, .. }) => [Group::of_house(base, digit); 2],
        Reason::HiddenSubset(HiddenSubset(pair)) => {
            two(pair.digits.iter().map(|digit| Group::of_house(pair.house, digit)))
        }
        Reason::NakedSubset(NakedSubset(pair)) => two(pair.cells.iter().map(Group::of_cell)),
        Reason::Fish(Fish { digit, base, cells, .. }) => {
            two(houses_meeting(base, cells).map(|line| Group::of_house(line, digit)))
        }
        _ => Default::default(),
    }
}
