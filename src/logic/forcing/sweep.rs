//! Follows many assumptions at once, a bit each, to learn which lead anywhere and how soon.
//!
//! Only a candidate with a strong link can lie inside a chain, so the sweep runs over those
//! alone. Each holds the assumptions that turn it on and those that turn it off, and a round
//! is two passes over flat lists of links, without a branch.

use std::ops::Range;

use super::graph::{Graph, Id, LinkKinds};
use crate::bits::Bits;

/// Some of a batch of candidates, each assumed on.
pub type Sources = Bits;

/// The sources that bear on one candidate.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReachedBy {
    /// Those that are its rivals.
    pub rivals: Sources,
    /// Those that turn it on, by one strong link or more.
    pub on: Sources,
    pub off: Sources,
}

#[derive(Debug, Default)]
pub struct Sweep {
    batch: Range<Id>,
    /// The candidates that have a strong link.
    linked: Vec<Id>,
    is_linked: Vec<bool>,
    strong: LinkList,
    weak: LinkList,
    reach: Vec<ReachedBy>,
}

/// Pairs of candidates. It is filled without branching on which to keep.
#[derive(Debug, Default)]
struct LinkList {
    links: Vec<[Id; 2]>,
    len: usize,
}

impl LinkList {
    fn reset(&mut self, capacity: usize) {
        self.links.resize(self.links.len().max(capacity + 1), [0; 2]);
        self.len = 0;
    }

    #[inline]
    fn push_if(&mut self, keep: bool, link: [Id; 2]) {
        self.links[self.len] = link;
        self.len += usize::from(keep);
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = [usize; 2]> {
        self.links[..self.len].iter().map(|&[from, to]| [from.into(), to.into()])
    }
}

impl Sweep {
    /// Assumes each of `batch` on, and so its rivals off.
    pub fn start(&mut self, graph: &Graph, links: LinkKinds, batch: Range<Id>) {
        self.batch = batch;
        self.list_strong(graph, links);
        self.reach.clear();
        self.reach.resize(graph.len(), ReachedBy::default());
        let mut weak = std::mem::take(&mut self.weak);
        weak.reset(Graph::MOST_RIVALS * graph.len());
        for &id in &self.linked {
            let mut rivals = Sources::default();
            for &rival in graph.rivals(id, links) {
                rivals |= self.source(rival);
                weak.push_if(self.is_linked[usize::from(rival)], [id, rival]);
            }
            self.reach[usize::from(id)] = ReachedBy { rivals, on: Sources::default(), off: rivals };
        }
        self.weak = weak;
    }

    fn list_strong(&mut self, graph: &Graph, links: LinkKinds) {
        let mut strong = std::mem::take(&mut self.strong);
        strong.reset(4 * graph.len());
        self.is_linked.clear();
        self.is_linked.extend(graph.ids().map(|id| {
            let before = strong.len;
            for group in graph.forcing_groups(id, links) {
                let rest = graph.tallies()[group.index()].without(id);
                strong.push_if(rest.len() == 1, [id, rest.sum()]);
            }
            strong.len > before
        }));
        self.strong = strong;
        self.linked.resize(graph.len(), 0);
        let mut len = 0;
        for (id, &is_linked) in (0..).zip(&self.is_linked) {
            self.linked[len] = id;
            len += usize::from(is_linked);
        }
        self.linked.truncate(len);
    }

    /// The set of `id` alone, or an empty one if it is outside the batch.
    #[inline]
    pub fn source(&self, id: Id) -> Sources {
        Sources::of(id.wrapping_sub(self.batch.start))
    }

    /// Follows one more strong link and one more weak. Returns whether anything was new.
    pub fn advance(&mut self) -> bool {
        let reach = self.reach.as_mut_slice();
        let mut new = Sources::default();
        for [from, to] in self.strong.iter() {
            let sources = reach[from].off;
            new |= sources - reach[to].on;
            reach[to].on |= sources;
        }
        for [from, to] in self.weak.iter() {
            let sources = reach[from].on;
            reach[to].off |= sources;
        }
        !new.is_empty()
    }

    /// The sources that have turned `id` off. Chains run both ways, so it turns them off too.
    #[inline]
    pub fn victims(&self, graph: &Graph, id: Id) -> Sources {
        let turn_on = |&rival: &Id| self.source(rival) | self.reach[usize::from(rival)].on;
        graph
            .rivals(id, LinkKinds::Both)
            .iter()
            .map(turn_on)
            .fold(Sources::EMPTY, |all, it| all | it)
    }

    /// The candidates with a strong link, and what has reached each.
    #[inline]
    pub fn reached(&self) -> impl Iterator<Item = (Id, &ReachedBy)> {
        self.linked.iter().map(|&id| (id, &self.reach[usize::from(id)]))
    }

    #[inline]
    pub fn includes(&self, sources: Sources, id: Id) -> bool {
        sources.contains(id.wrapping_sub(self.batch.start))
    }

    /// The candidates that `sources` stands for.
    pub fn members(&self, sources: Sources) -> impl Iterator<Item = Id> {
        sources.iter().map(|place| self.batch.start + place)
    }

    /// Whether `id` is among `sources`, or might be if it were in the batch.
    #[inline]
    pub fn may_include(&self, sources: Sources, id: Id) -> bool {
        self.includes(sources, id) || !self.batch.contains(&id)
    }
}
