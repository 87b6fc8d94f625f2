//! Dynamic chains on one candidate: it cannot be on, or off, since that ends in a contradiction;
//! or something follows whichever it is. Kept to one digit, the first kind is Nishio.

use super::cases;
use super::graph::{Graph, Id};
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::trace::Trace;
use crate::logic::Technique;

pub fn offer_contradiction(
    graph: &Graph,
    technique: Technique,
    trace: &Trace,
    shortlist: &mut Shortlist,
) {
    if let Some([early, late]) = trace.clash()
        && shortlist.admits(technique, early.depth + late.depth)
    {
        let size = trace.size(graph, early) + trace.size(graph, late);
        shortlist.offer(
            technique,
            size,
            Argument::Contradiction { assumption: trace.entries()[0].claim },
        );
    }
}

/// `traces` are those of `start` on and of `start` off.
pub fn offer_either_way(
    graph: &Graph,
    technique: Technique,
    start: Id,
    traces: [&Trace; 2],
    shortlist: &mut Shortlist,
) {
    // With two candidates, this is the same as taking each digit of the cell.
    if graph.cell_size(start) > 2 {
        let argument = |target| Argument::EitherWay { start, target };
        cases::offer_common(graph, technique, traces.into_iter(), argument, shortlist);
    }
}
