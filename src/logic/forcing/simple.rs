//! Simple forcing chains: one line of links from an assumption to its opposite.
//!
//! Only the length of such a chain counts, so the sweep finds them without tracing any.

use super::graph::{Claim, Graph, LinkKinds};
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::sweep::{Sources, Sweep};
use crate::logic::Technique;

/// Shortlists the chains that the sweep has completed, which have `size` claims unless an earlier
/// round found them too.
pub fn find(graph: &Graph, links: LinkKinds, sweep: &Sweep, size: u16, shortlist: &mut Shortlist) {
    let Some(technique) = technique(links).filter(|&it| shortlist.admits(it, size)) else { return };
    let mut consider =
        |assumption| shortlist.consider(technique, size, Argument::Reversal { links, assumption });
    let mut refuted = Sources::default();
    for (id, reach) in sweep.reached() {
        // These turn on a rival of their own.
        let sources = reach.on & reach.rivals;
        if !sources.is_empty() {
            refuted |= sources;
            if graph.partners(id, links).any(|partner| sweep.includes(sources, partner)) {
                consider(Claim::off(id));
            }
        }
    }
    if !refuted.is_empty() {
        sweep.members(refuted).map(Claim::on).for_each(consider);
    }
}

/// An open chain of cells leaves its last one by a house, so it counts as mixed.
pub fn technique(links: LinkKinds) -> Option<Technique> {
    match links {
        LinkKinds::X => Some(Technique::ForcingXChain),
        LinkKinds::Y => None,
        LinkKinds::Both => Some(Technique::ForcingChain),
    }
}
