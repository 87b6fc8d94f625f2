//! The "plus" of dynamic chains: pointing, claiming, pairs and X-Wings that appear once the
//! assumption has turned some candidates off.

use super::graph::Group;
use crate::logic::patterns::geometry::{cells_of_houses_meeting, crossing, houses_meeting};
use crate::logic::patterns::{Scope, fish, hidden_subset, locked, naked_subset};
use crate::logic::{CandidateSet, Deduction, Flow, Position, Reason, Technique, Visit};

/// Passes patterns to `add` until it has taken one, and then the rest of that family.
pub fn search(start: &Position, now: &Position, mut add: impl FnMut(Deduction) -> bool) -> Flow {
    let scope = Scope::changes(start, now);
    let mut family = |find: &dyn Fn(Visit) -> Flow| {
        let mut added = false;
        find(&mut |step| {
            added |= add(step);
            Flow::Continue(())
        })?;
        if added { Flow::Break(()) } else { Flow::Continue(()) }
    };
    family(&|visit| {
        locked::pointing(now, visit)?;
        locked::claiming(now, visit)
    })?;
    family(&|visit| hidden_subset::find(now, Technique::HiddenPair, scope, visit))?;
    family(&|visit| {
        naked_subset::find(now, Technique::BlockPair, scope, visit)?;
        naked_subset::find(now, Technique::NakedPair, scope, visit)
    })?;
    family(&|visit| fish::find(now, Technique::XWing, scope, visit))
}

/// The candidates of `start` that would spoil the pattern.
pub fn premises(start: &Position, pattern: &Reason) -> CandidateSet {
    match *pattern {
        Reason::Locked { digit, base, cover } => {
            start.select(base.cells() - cover.cells(), digit.into())
        }
        Reason::HiddenSubset(pair) => start.select(pair.house.cells() - pair.cells, pair.digits),
        Reason::NakedSubset(pair) => start.select(pair.cells, !pair.digits),
        Reason::Fish { digit, base, cells } => {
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
        Reason::Locked { digit, base, .. } => [Group::of_house(base, digit); 2],
        Reason::HiddenSubset(pair) => {
            two(pair.digits.iter().map(|digit| Group::of_house(pair.house, digit)))
        }
        Reason::NakedSubset(pair) => two(pair.cells.iter().map(Group::of_cell)),
        Reason::Fish { digit, base, cells } => {
            two(houses_meeting(base, cells).map(|line| Group::of_house(line, digit)))
        }
        _ => Default::default(),
    }
}
