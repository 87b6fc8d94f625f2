//! Follows many assumptions at once, a bit each, to learn which lead anywhere and how soon.
//!
//! Only a candidate with a strong link can lie inside a chain, so the sweep runs over those
//! alone. Each holds the assumptions that turn it on and those that turn it off, and a round
//! is two passes over flat lists of links, without a branch.

use std::ops::{BitAnd, BitOrAssign, Range};

use super::graph::{Graph, Id, Links};

/// Some of a batch of candidates, each assumed on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Sources([u64; 4]);

impl Sources {
    pub const CAPACITY: Id = 256;

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline]
    pub fn contains(self, place: Id) -> bool {
        self.0.get(usize::from(place / 64)).is_some_and(|word| word >> (place % 64) & 1 != 0)
    }

    #[inline]
    fn insert(&mut self, place: Id) {
        if let Some(word) = self.0.get_mut(usize::from(place / 64)) {
            *word |= 1 << (place % 64);
        }
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl BitAnd for Sources {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOrAssign for Sources {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.zip(other, |a, b| a | b);
    }
}

/// The sources that bear on one candidate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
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
    strong: Vec<[Id; 2]>,
    weak: Vec<[Id; 2]>,
    reach: Vec<Reach>,
    is_linked: Vec<bool>,
}

impl Sweep {
    /// Assumes each of `batch` on, and so its rivals off.
    pub fn start(&mut self, graph: &Graph, links: Links, batch: Range<Id>) {
        self.batch = batch;
        self.list_strong(graph, links);
        self.reach.resize(graph.len(), Reach::default());
        self.weak.clear();
        for &id in &self.linked {
            let mut rivals = Sources::default();
            for &rival in graph.rivals(id, links) {
                rivals.insert(rival.wrapping_sub(self.batch.start));
                self.weak.push([id, rival]);
                self.weak
                    .truncate(self.weak.len() - usize::from(!self.is_linked[usize::from(rival)]));
            }
            self.reach[usize::from(id)] = Reach { rivals, on: Sources::default(), off: rivals };
        }
    }

    fn list_strong(&mut self, graph: &Graph, links: Links) {
        self.linked.clear();
        self.strong.clear();
        self.is_linked.clear();
        for id in graph.ids() {
            let before = self.strong.len();
            self.strong.extend(graph.partners(id, links).map(|partner| [id, partner]));
            self.is_linked.push(self.strong.len() > before);
        }
        self.linked.extend(graph.ids().filter(|&id| self.is_linked[usize::from(id)]));
    }

    /// Follows one more strong link and one more weak. Returns whether anything was new.
    pub fn advance(&mut self) -> bool {
        let reach = self.reach.as_mut_slice();
        let mut new = Sources::default();
        for [from, to] in self.strong.iter().map(|link| link.map(usize::from)) {
            let sources = reach[from].off;
            new |= sources.zip(reach[to].on, |sources, known| sources & !known);
            reach[to].on |= sources;
        }
        for [from, to] in self.weak.iter().map(|link| link.map(usize::from)) {
            let sources = reach[from].on;
            reach[to].off |= sources;
        }
        !new.is_empty()
    }

    /// The candidates with a strong link, and what has reached each.
    #[inline]
    pub fn reached(&self) -> impl Iterator<Item = (Id, &Reach)> {
        self.linked.iter().map(|&id| (id, &self.reach[usize::from(id)]))
    }

    #[inline]
    pub fn includes(&self, sources: Sources, id: Id) -> bool {
        sources.contains(id.wrapping_sub(self.batch.start))
    }

    /// The candidates that `sources` stands for.
    pub fn members(&self, sources: Sources) -> impl Iterator<Item = Id> {
        self.batch.clone().filter(move |&id| self.includes(sources, id))
    }
}
