//! Dynamic chains on one candidate: it cannot be on, or off, since that ends in a contradiction.
//! Kept to one digit, they are Nishio.

use super::graph::Graph;
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::support;
use super::trace::Trace;
use crate::logic::Technique;

pub fn find(graph: &Graph, technique: Technique, trace: &Trace, shortlist: &mut Shortlist) {
    if let Some([early, late]) = trace.clash()
        && shortlist.admits(technique, early.depth + late.depth)
    {
        let size = support::size(graph, [(trace, early), (trace, late)]);
        let assumption = trace.entries()[0].claim;
        shortlist.consider(technique, size, Argument::Contradiction { assumption });
    }
}
