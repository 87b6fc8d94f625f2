//! Cell and region forcing chains: one candidate of a group is true, so whatever follows from
//! each of them holds.

use super::graph::{Claim, Graph, Group};
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::trace::Trace;
use crate::logic::Technique;

/// The groups of several candidates whose first is in a cell of `min_cell_size` or more.
pub fn groups(graph: &Graph, min_cell_size: usize) -> impl Iterator<Item = Group> {
    graph.ids().filter(move |&id| graph.cell_size(id) >= min_cell_size).flat_map(move |id| {
        let outlines =
            move |&group: &Group| matches!(*graph.members(group), [first, _, ..] if first == id);
        graph.groups(id).iter().copied().filter(outlines)
    })
}

/// `traces` has, by candidate, what follows from its being on.
pub fn offer(
    graph: &Graph,
    technique: Technique,
    group: Group,
    traces: &[Trace],
    shortlist: &mut Shortlist,
) {
    let branches = graph.members(group).iter().map(|&id| &traces[usize::from(id)]);
    offer_common(graph, technique, branches, |target| Argument::Cases { group, target }, shortlist);
}

/// Offers each claim that all of `branches` make: the ons and then the offs, each in the order
/// of the first branch.
pub fn offer_common<'a>(
    graph: &Graph,
    technique: Technique,
    branches: impl Iterator<Item = &'a Trace> + Clone,
    argument: impl Fn(Claim) -> Argument,
    shortlist: &mut Shortlist,
) {
    let Some(first) = branches.clone().next() else { return };
    let is_common =
        |&claim: &Claim| branches.clone().skip(1).all(|trace| trace.rank(claim).is_some());
    let common = first.entries().iter().map(|entry| entry.claim).filter(is_common);
    if common.clone().next().is_none() {
        return;
    }
    let (ons, offs) = (common.clone().filter(|it| it.is_on()), common.filter(|it| !it.is_on()));
    for target in ons.chain(offs) {
        let ends = branches.clone().filter_map(|trace| Some((trace, trace.get(target)?)));
        if shortlist.admits(technique, ends.clone().map(|(_, end)| end.depth).sum()) {
            let size = ends.map(|(trace, end)| trace.size(graph, end)).sum();
            shortlist.offer(technique, size, argument(target));
        }
    }
}
