//! Cell and region forcing chains: one candidate of a group is true, so whatever follows from
//! each of them holds.

use super::graph::{Claim, Graph, Group};
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::support;
use super::trace::Trace;
use crate::logic::Technique;

/// The groups of several candidates whose first is in a cell of `min_cell_size` or more.
pub fn groups(graph: &Graph, min_cell_size: usize) -> impl Iterator<Item = Group> {
    graph.ids().filter(move |&id| graph.cell_size(id) >= min_cell_size).flat_map(move |id| {
        let is_first =
            move |&group: &Group| matches!(*graph.members(group), [first, _, ..] if first == id);
        graph.groups(id).iter().copied().filter(is_first)
    })
}

/// Shortlists each claim that all of `branches` make: the ons and then the offs, each in the order
/// of the first branch.
pub fn find_common<'a>(
    graph: &Graph,
    technique: Technique,
    mut branches: impl Iterator<Item = &'a Trace>,
    argument: impl Fn(Claim) -> Argument,
    shortlist: &mut Shortlist,
) {
    let Some(first) = branches.next() else { return };
    let (mut others, mut count) = ([first; 8], 0);
    for (other, branch) in others.iter_mut().zip(branches) {
        (*other, count) = (branch, count + 1);
    }
    let others = &others[..count];
    let mut has_any = false;
    for is_on in [true, false] {
        for &end in first.entries() {
            let target = end.claim;
            let depth = |sum, trace: &&Trace| Some(sum + trace.get(target)?.depth);
            let Some(least) = others.iter().try_fold(end.depth, depth) else { continue };
            has_any = true;
            if target.is_on() == is_on && shortlist.admits_for(target, technique, least) {
                let ends = others.iter().filter_map(|&trace| Some((trace, trace.get(target)?)));
                let size = support::size(graph, [(first, end)].into_iter().chain(ends));
                shortlist.consider(technique, size, argument(target));
            }
        }
        if !has_any {
            return;
        }
    }
}
