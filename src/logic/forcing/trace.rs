//! All that follows from one assumption, breadth first, with the reason for each claim.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::graph::{Claim, Graph, Group, GroupTallies, Id, Links};
use super::patterns;
use crate::logic::{CandidateSet, Position, Technique};

/// What may be inferred.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    pub links: Links,
    /// Whether a candidate that is off stays out of its groups, so that links can build on
    /// several earlier ones. A dynamic trace ends at its first contradiction.
    pub dynamic: bool,
    /// The position, if it is to be searched for patterns whenever the links run out.
    pub patterns: Option<&'a Position>,
    /// The number of claims at which a line of inference is no longer extended.
    pub max_depth: u16,
}

impl Rules<'_> {
    /// Each claim follows from a single other.
    pub const fn fixed(links: Links) -> Self {
        Self { links, dynamic: false, patterns: None, max_depth: u16::MAX }
    }

    pub const fn dynamic(links: Links) -> Self {
        Self { dynamic: true, ..Self::fixed(links) }
    }
}

/// Why a claim holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Assumed,
    /// Off, as this rival is on.
    Rival(Id),
    /// On, as the rest of this group is off.
    Last(Group),
    /// Off, by the pattern of this number.
    Pattern(u16),
}

/// A claim as a trace made it.
#[derive(Clone, Copy, Debug)]
pub struct TraceEntry {
    pub claim: Claim,
    /// The length of one line of inference to it, so at most its [`size`](Trace::size).
    pub depth: u16,
    pub why: Why,
}

/// The rank of a claim that was not made.
const UNMADE: u16 = u16::MAX;

#[derive(Debug, Default)]
pub struct Trace {
    /// The first `len` are the claims in the order in which they were made.
    entries: Vec<TraceEntry>,
    len: usize,
    /// By claim, its place in `entries`.
    ranks: Vec<u16>,
    /// The claim that contradicted an earlier one. It is not among `entries`.
    clash: Option<TraceEntry>,
    /// Each pattern's technique, and the part of `premises` that had to be off for it.
    patterns: Vec<(Technique, Range<usize>)>,
    premises: Vec<Id>,
}

/// A trace while it grows. Whether a claim is new is a coin toss to the branch predictor, so
/// each is written past the end, and only the length depends on it.
struct Queue<'a, const DYNAMIC: bool> {
    entries: &'a mut [TraceEntry],
    len: usize,
    ranks: &'a mut [u16],
}

impl<const DYNAMIC: bool> Queue<'_, DYNAMIC> {
    #[inline(always)]
    fn push(&mut self, entry: TraceEntry) -> Result<(), TraceEntry> {
        if DYNAMIC && self.ranks[(!entry.claim).index()] != UNMADE {
            return Err(entry);
        }
        let rank = &mut self.ranks[entry.claim.index()];
        let is_new = *rank == UNMADE;
        *rank = (*rank).min(self.len as u16);
        self.entries[self.len] = entry;
        self.len += usize::from(is_new);
        Ok(())
    }

    /// Takes the offs from `next` in turn. Whatever one forces on rules out its rivals at once.
    #[inline(always)]
    fn spread(
        &mut self,
        graph: &Graph,
        rules: Rules,
        tallies: &mut GroupTallies,
        mut next: usize,
    ) -> Result<(), TraceEntry> {
        if self.entries[next].claim.is_on() {
            self.rule_out(graph, rules.links, self.entries[next])?;
        }
        while next < self.len && self.entries[next].depth < rules.max_depth {
            let start = self.len;
            self.force(graph, rules.links, tallies, self.entries[next])?;
            for forced in start..self.len {
                self.rule_out(graph, rules.links, self.entries[forced])?;
            }
            next += 1;
        }
        Ok(())
    }

    /// Turns on each candidate that an off leaves as the last of a group.
    #[inline(always)]
    fn force(
        &mut self,
        graph: &Graph,
        links: Links,
        tallies: &mut GroupTallies,
        TraceEntry { claim: off, depth, .. }: TraceEntry,
    ) -> Result<(), TraceEntry> {
        if off.is_on() {
            return Ok(());
        }
        for &group in graph.forcing_groups(off.id(), links) {
            let rest = tallies[group.index()].without(off.id());
            if DYNAMIC {
                tallies[group.index()] = rest;
            }
            let claim = select_unpredictable(rest.len() == 1, Claim::on(rest.sum()), off);
            self.push(TraceEntry { claim, depth: depth + 1, why: Why::Last(group) })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn rule_out(&mut self, graph: &Graph, links: Links, on: TraceEntry) -> Result<(), TraceEntry> {
        let (depth, why) = (on.depth + 1, Why::Rival(on.claim.id()));
        for &rival in graph.rivals(on.claim.id(), links) {
            self.push(TraceEntry { claim: Claim::off(rival), depth, why })?;
        }
        Ok(())
    }
}

impl Trace {
    /// Forgets the last trace and follows `assumption`.
    pub fn follow(&mut self, graph: &Graph, rules: Rules, assumption: Claim) {
        let first = TraceEntry { claim: assumption, depth: 1, why: Why::Assumed };
        self.entries.resize(2 * graph.len() + 1, first);
        self.ranks.clear();
        self.ranks.resize(2 * graph.len(), UNMADE);
        self.patterns.clear();
        self.premises.clear();
        self.len = 0;
        self.note(first);

        let mut tallies = *graph.tallies();
        let mut next = 0;
        while next < self.len {
            self.clash = match rules.dynamic {
                true => self.spread::<true>(graph, rules, &mut tallies, next),
                false => self.spread::<false>(graph, rules, &mut tallies, next),
            };
            next = self.len;
            if let (Some(position), None) = (rules.patterns, self.clash) {
                self.add_patterns(graph, position);
            }
        }
    }

    fn spread<const DYNAMIC: bool>(
        &mut self,
        graph: &Graph,
        rules: Rules,
        tallies: &mut GroupTallies,
        next: usize,
    ) -> Option<TraceEntry> {
        let (entries, ranks) = (&mut self.entries[..], &mut self.ranks[..]);
        let mut queue = Queue::<DYNAMIC> { entries, len: self.len, ranks };
        let clash = queue.spread(graph, rules, tallies, next).err();
        self.len = queue.len;
        clash
    }

    fn note(&mut self, entry: TraceEntry) {
        if self.rank(entry.claim).is_none() {
            self.ranks[entry.claim.index()] = self.len as u16;
            self.entries[self.len] = entry;
            self.len += 1;
        }
    }

    /// Adds all the eliminations of the first family of patterns that has any.
    fn add_patterns(&mut self, graph: &Graph, start: &Position) {
        let mut now = *start;
        for entry in self.entries().iter().filter(|entry| !entry.claim.is_on()) {
            now.eliminate(graph.candidate(entry.claim.id()));
        }
        let _ = patterns::search(start, &now, |step| {
            let ids = |set: CandidateSet| set.iter().map(|candidate| graph.id(candidate));
            let premises = patterns::premises(start, &step.reason);
            self.add_pattern(step.technique, ids(premises), ids(step.eliminations))
        });
    }

    /// Turns off the `victims` of a pattern that stands because `premises` are off. Returns
    /// whether it was taken.
    fn add_pattern(
        &mut self,
        technique: Technique,
        premises: impl Iterator<Item = Id>,
        victims: impl Iterator<Item = Id>,
    ) -> bool {
        let start = self.premises.len();
        self.premises.extend(premises);
        let offs = self.premises[start..].iter().filter_map(|&id| self.get(Claim::off(id)));
        // A pattern that was there before the assumption is no part of a chain.
        let Some(depth) = offs.map(|off| off.depth + 1).max() else { return false };
        let why = Why::Pattern(self.patterns.len() as u16);
        self.patterns.push((technique, start..self.premises.len()));
        victims.for_each(|id| self.note(TraceEntry { claim: Claim::off(id), depth, why }));
        true
    }

    /// The claims in the order in which they were made, from the assumption on.
    #[inline]
    pub fn entries(&self) -> &[TraceEntry] {
        &self.entries[..self.len]
    }

    /// The place of `claim` in that order, if it was made.
    #[inline]
    pub fn rank(&self, claim: Claim) -> Option<u16> {
        Some(self.ranks[claim.index()]).filter(|&rank| rank != UNMADE)
    }

    #[inline]
    pub fn get(&self, claim: Claim) -> Option<TraceEntry> {
        self.entries.get(usize::from(self.ranks[claim.index()])).copied()
    }

    /// An earlier claim, and its opposite, which follows too.
    pub fn clash(&self) -> Option<[TraceEntry; 2]> {
        let late = self.clash?;
        Some([self.get(!late.claim)?, late])
    }

    pub fn pattern_technique(&self, pattern: u16) -> Technique {
        self.patterns[usize::from(pattern)].0
    }

    /// The claims that `entry` directly follows from.
    #[inline]
    pub fn parents<'a>(
        &'a self,
        graph: &'a Graph,
        entry: TraceEntry,
    ) -> impl Iterator<Item = TraceEntry> + 'a {
        let (on, offs): (_, &[Id]) = match entry.why {
            Why::Assumed => (None, &[]),
            Why::Rival(rival) => (Some(Claim::on(rival)), &[]),
            Why::Last(group) => (None, graph.members(group)),
            Why::Pattern(number) => {
                (None, &self.premises[self.patterns[usize::from(number)].1.clone()])
            }
        };
        let offs = offs.iter().filter(move |&&id| id != entry.claim.id()).map(|&id| Claim::off(id));
        on.into_iter().chain(offs).filter_map(|claim| self.get(claim))
    }

    /// The number of claims that `entry` rests on, itself included.
    pub fn size(&self, graph: &Graph, entry: TraceEntry) -> u16 {
        let mut support = Support::default();
        support.gather(self, graph, entry);
        support.len
    }

    /// The claims that `entry` rests on in the order in which they were made, and then itself.
    pub fn support(&self, graph: &Graph, entry: TraceEntry) -> Vec<TraceEntry> {
        let mut support = Support::default();
        support.gather(self, graph, entry);
        let is_needed =
            |other: &&TraceEntry| other.claim != entry.claim && support.has(other.claim);
        self.entries().iter().filter(is_needed).copied().chain([entry]).collect()
    }
}

/// A set of claims that holds the parents of each.
#[derive(Default)]
struct Support {
    bits: [u64; (2 * 729_usize).div_ceil(64)],
    len: u16,
}

impl Support {
    fn has(&self, claim: Claim) -> bool {
        self.bits[claim.index() / 64] >> (claim.index() % 64) & 1 != 0
    }

    fn gather(&mut self, trace: &Trace, graph: &Graph, entry: TraceEntry) {
        self.bits[entry.claim.index() / 64] |= 1 << (entry.claim.index() % 64);
        self.len += 1;
        trace.parents(graph, entry).for_each(|parent| {
            if !self.has(parent.claim) {
                self.gather(trace, graph, parent);
            }
        });
    }
}
