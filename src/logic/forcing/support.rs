//! What a claim rests on, and so the size of a chain.

use super::graph::{Claim, Graph};
use super::trace::{LemmaSource, Trace, TraceEntry, Why};

/// No chain counts as larger. It is far past the top of the published scale.
const LARGEST: usize = 50_000;

/// Calls `visit` once for `end` and for each claim that it rests on.
#[inline]
pub fn walk(graph: &Graph, trace: &Trace, end: TraceEntry, mut visit: impl FnMut(TraceEntry)) {
    ClaimSet::default().gather(graph, trace, end, &mut visit);
}

/// The assumption, the claims that `end` rests on in the order in which they were made, and `end`.
pub fn in_order(graph: &Graph, trace: &Trace, end: TraceEntry) -> Vec<TraceEntry> {
    let mut support = ClaimSet::default();
    // Where simpler chains were not allowed, an inner one may rest on nothing.
    for entry in [trace.entries()[0], end] {
        support.gather(graph, trace, entry, &mut |_| {});
    }
    let is_needed = |entry: &&TraceEntry| entry.claim != end.claim && support.has(entry.claim);
    trace.entries().iter().filter(is_needed).copied().chain([end]).collect()
}

/// The size of the chain whose branches have these `ends`: the claims of each branch, and those of
/// each distinct inner chain.
pub fn size<'a>(graph: &Graph, ends: impl IntoIterator<Item = (&'a Trace, TraceEntry)>) -> u16 {
    let (mut size, mut inner_chains) = (0, Vec::new());
    for (trace, end) in ends {
        walk(graph, trace, end, |entry| {
            size += 1;
            if let Why::Lemma(number) = entry.why
                && let LemmaSource::Chain(inner) = &trace.lemma(number).source
                && !inner_chains.contains(&inner.fingerprint)
            {
                inner_chains.push(inner.fingerprint);
                size += usize::from(inner.size);
            }
        });
    }
    size.min(LARGEST) as u16
}

#[derive(Default)]
struct ClaimSet([u64; (2 * 729_usize).div_ceil(64)]);

impl ClaimSet {
    fn has(&self, claim: Claim) -> bool {
        self.0[claim.index() / 64] >> (claim.index() % 64) & 1 != 0
    }

    fn gather(
        &mut self,
        graph: &Graph,
        trace: &Trace,
        entry: TraceEntry,
        visit: &mut impl FnMut(TraceEntry),
    ) {
        self.0[entry.claim.index() / 64] |= 1 << (entry.claim.index() % 64);
        visit(entry);
        trace.parents(graph, entry).for_each(|parent| {
            if !self.has(parent.claim) {
                self.gather(graph, trace, parent, visit);
            }
        });
    }
}
