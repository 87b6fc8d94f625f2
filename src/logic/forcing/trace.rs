//! All that follows from one assumption, breadth first, with the reason for each claim.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use super::graph::{Claim, Graph, Group, GroupTallies, Id, LinkKinds};
use super::patterns;
use crate::logic::{Deduction, Position, Technique};

/// What may be inferred.
#[derive(Clone, Copy, Debug)]
pub struct TraceRules<'a> {
    pub links: LinkKinds,
    /// Whether a candidate that is off stays out of its groups, so that links can build on
    /// several earlier ones. A dynamic trace ends at its first contradiction.
    pub dynamic: bool,
    /// The position, if it is to be searched for patterns whenever the links run out.
    pub patterns: Option<&'a Position>,
    /// The number of claims at which a line of inference is no longer extended.
    pub max_depth: u16,
}

impl TraceRules<'_> {
    /// Each claim follows from a single other.
    pub const fn fixed(links: LinkKinds) -> Self {
        Self { links, dynamic: false, patterns: None, max_depth: u16::MAX }
    }

    pub const fn dynamic(links: LinkKinds) -> Self {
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
    /// Off, by the lemma of this number.
    Lemma(u16),
}

/// A step that holds once the assumption has turned some candidates off.
#[derive(Debug)]
pub struct Lemma {
    pub source: LemmaSource,
    /// The part of `Trace::premises` that had to be off for it.
    premises: Range<usize>,
    /// The part of `Trace::counted` whose members it counts.
    counted: Range<usize>,
}

#[derive(Debug)]
pub enum LemmaSource {
    Pattern(Technique),
    Chain(InnerChain),
}

/// A chain within a chain.
#[derive(Clone, Debug)]
pub struct InnerChain {
    pub size: u16,
    /// The same for the same claims, so that a chain which is used twice counts once.
    pub fingerprint: u64,
    /// All of it, if the trace is to be explained.
    pub step: Option<Arc<Deduction>>,
}

/// A claim as a trace made it.
#[derive(Clone, Copy, Debug)]
pub struct TraceEntry {
    pub claim: Claim,
    /// The length of one line of inference to it, so at most the number that it rests on.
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
    lemmas: Vec<Lemma>,
    premises: Vec<Id>,
    counted: Vec<Group>,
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
        rules: TraceRules,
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
        links: LinkKinds,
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
    fn rule_out(
        &mut self,
        graph: &Graph,
        links: LinkKinds,
        on: TraceEntry,
    ) -> Result<(), TraceEntry> {
        let (depth, why) = (on.depth + 1, Why::Rival(on.claim.id()));
        for &rival in graph.rivals(on.claim.id(), links) {
            self.push(TraceEntry { claim: Claim::off(rival), depth, why })?;
        }
        Ok(())
    }
}

impl Trace {
    /// Forgets the last trace and follows `assumption`.
    pub fn follow(&mut self, graph: &Graph, rules: TraceRules, assumption: Claim) {
        self.follow_with(graph, rules, assumption, &mut |_, _| {});
    }

    /// The same, but when even the patterns run out, `nest` is shown the position by then and may
    /// [add chains](Self::add_chain).
    pub fn follow_with(
        &mut self,
        graph: &Graph,
        rules: TraceRules,
        assumption: Claim,
        nest: &mut dyn FnMut(&mut Self, &Position),
    ) {
        let first = TraceEntry { claim: assumption, depth: 1, why: Why::Assumed };
        self.entries.resize(2 * graph.len() + 1, first);
        self.ranks.clear();
        self.ranks.resize(2 * graph.len(), UNMADE);
        self.lemmas.clear();
        self.premises.clear();
        self.counted.clear();
        self.len = 0;
        self.note(first);

        let mut tallies = *graph.tallies();
        let mut spread = |trace: &mut Self, next| match rules.dynamic {
            true => trace.spread::<true>(graph, rules, &mut tallies, next),
            false => trace.spread::<false>(graph, rules, &mut tallies, next),
        };
        self.clash = spread(self, 0);
        let Some(start) = rules.patterns else { return };
        let (mut now, mut next) = (*start, 0);
        while self.clash.is_none() {
            for off in self.entries()[next..].iter().filter(|entry| !entry.claim.is_on()) {
                now.eliminate(graph.candidate(off.claim.id()));
            }
            next = self.len;
            self.add_patterns(graph, start, &now);
            if self.len == next {
                nest(self, &now);
            }
            if self.len == next {
                return;
            }
            self.clash = spread(self, next);
        }
    }

    fn spread<const DYNAMIC: bool>(
        &mut self,
        graph: &Graph,
        rules: TraceRules,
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
    fn add_patterns(&mut self, graph: &Graph, start: &Position, now: &Position) {
        patterns::search(start, now, |step| {
            let premises = patterns::premises(start, &step.reason);
            // A pattern that was there before the assumption is no part of a chain.
            if premises.is_empty() {
                return false;
            }
            let first = self.premises.len();
            self.premises.extend(premises.iter().map(|premise| graph.id(premise)));
            let victims = step.eliminations.iter().map(|victim| graph.id(victim));
            let counted = patterns::counted(&step.reason);
            self.add_lemma(LemmaSource::Pattern(step.technique), first, &counted, victims);
            true
        });
    }

    /// Turns off the `victims` of a chain that counts the members of some groups, as they were
    /// after the first `known` claims.
    pub fn add_chain(
        &mut self,
        graph: &Graph,
        chain: InnerChain,
        counted: &[Group],
        known: usize,
        victims: impl Iterator<Item = Id>,
    ) {
        let first = self.premises.len();
        for &id in counted.iter().flat_map(|&group| graph.members(group)) {
            let was_off = usize::from(self.ranks[Claim::off(id).index()]) < known;
            if was_off && !self.premises[first..].contains(&id) {
                self.premises.push(id);
            }
        }
        self.add_lemma(LemmaSource::Chain(chain), first, counted, victims);
    }

    /// Its premises have been pushed, from the place `first` on.
    fn add_lemma(
        &mut self,
        source: LemmaSource,
        first: usize,
        counted: &[Group],
        victims: impl Iterator<Item = Id>,
    ) {
        let offs = self.premises[first..].iter().filter_map(|&id| self.get(Claim::off(id)));
        let depth = 1 + offs.map(|off| off.depth).max().unwrap_or(0);
        let (why, start) = (Why::Lemma(self.lemmas.len() as u16), self.counted.len());
        self.counted.extend(counted);
        let (premises, counted) = (first..self.premises.len(), start..self.counted.len());
        self.lemmas.push(Lemma { source, premises, counted });
        victims.for_each(|id| self.note(TraceEntry { claim: Claim::off(id), depth, why }));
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

    #[inline]
    pub fn lemma(&self, number: u16) -> &Lemma {
        &self.lemmas[usize::from(number)]
    }

    /// The groups whose members `lemma` counts.
    pub fn counted_by(&self, lemma: &Lemma) -> &[Group] {
        &self.counted[lemma.counted.clone()]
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
            Why::Lemma(number) => (None, &self.premises[self.lemma(number).premises.clone()]),
        };
        let offs = offs.iter().filter(move |&&id| id != entry.claim.id()).map(|&id| Claim::off(id));
        on.into_iter().chain(offs).filter_map(|claim| self.get(claim))
    }
}
