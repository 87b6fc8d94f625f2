//! All that follows from one assumption, breadth first, with the reason for each claim.

use std::ops::Range;

use super::graph::{Claim, Graph, Group, Id, Links, Tally};
use super::patterns;
use crate::logic::{Position, Technique};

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

#[derive(Debug, Default)]
pub struct Trace {
    /// The claims in the order in which they were made.
    claims: Vec<Claim>,
    /// By claim: the number on a line from the assumption to it, or 0 if it was not made.
    depths: Vec<u16>,
    /// By claim; stale unless the claim was made or is the clash.
    reasons: Vec<Why>,
    /// The claim that contradicted an earlier one. It is not among `claims`.
    clash: Option<Claim>,
    /// Each pattern's technique, and the part of `premises` that had to be off for it.
    patterns: Vec<(Technique, Range<usize>)>,
    premises: Vec<Id>,
}

impl Trace {
    /// Forgets the last trace and follows `assumption`.
    pub fn follow(&mut self, graph: &Graph, rules: Rules, assumption: Claim) {
        self.claims.clear();
        self.depths.clear();
        self.depths.resize(2 * graph.len(), 0);
        self.reasons.resize(2 * graph.len(), Why::Assumed);
        self.patterns.clear();
        self.premises.clear();
        self.note(assumption, 1, Why::Assumed);
        self.clash = self.spread(graph, rules).err();
    }

    /// Takes the offs in turn. Whatever one forces on rules out its rivals at once.
    fn spread(&mut self, graph: &Graph, rules: Rules) -> Result<(), Claim> {
        let mut tallies = *graph.tallies();
        self.rule_out(graph, rules, 0)?;
        let mut next = 0;
        loop {
            while let Some(&claim) = self.claims.get(next) {
                next += 1;
                if claim.is_on() {
                    continue;
                } else if self.depth(claim) >= rules.max_depth {
                    return Ok(());
                }
                let forced = self.claims.len();
                self.force(graph, rules, &mut tallies, claim.id())?;
                self.rule_out(graph, rules, forced)?;
            }
            if let Some(position) = rules.patterns {
                patterns::extend(self, graph, position);
            }
            if next == self.claims.len() {
                return Ok(());
            }
        }
    }

    /// Turns on each candidate that is the last of a group without `off`.
    #[inline]
    fn force(
        &mut self,
        graph: &Graph,
        rules: Rules,
        tallies: &mut [Tally; Group::COUNT],
        off: Id,
    ) -> Result<(), Claim> {
        let depth = self.depth(Claim::off(off)) + 1;
        for &group in graph.forcing_groups(off, rules.links) {
            let rest = tallies[group.index()].without(off);
            if rules.dynamic {
                tallies[group.index()] = rest;
            }
            if let Some(last) = rest.last() {
                self.infer(rules, Claim::on(last), depth, Why::Last(group))?;
            }
        }
        Ok(())
    }

    /// Turns off the rivals of what is on among the claims from `start`.
    #[inline]
    fn rule_out(&mut self, graph: &Graph, rules: Rules, start: usize) -> Result<(), Claim> {
        for index in start..self.claims.len() {
            let claim = self.claims[index];
            if claim.is_on() {
                let depth = self.depth(claim) + 1;
                for &rival in graph.rivals(claim.id(), rules.links) {
                    self.infer(rules, Claim::off(rival), depth, Why::Rival(claim.id()))?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn infer(&mut self, rules: Rules, claim: Claim, depth: u16, why: Why) -> Result<(), Claim> {
        if rules.dynamic && self.holds(!claim) {
            self.reasons[claim.index()] = why;
            return Err(claim);
        }
        if !self.holds(claim) {
            self.note(claim, depth, why);
        }
        Ok(())
    }

    #[inline]
    fn note(&mut self, claim: Claim, depth: u16, why: Why) {
        self.claims.push(claim);
        self.depths[claim.index()] = depth;
        self.reasons[claim.index()] = why;
    }

    /// Turns off the `victims` of a pattern that stands because `premises` are off.
    pub fn add_pattern(
        &mut self,
        technique: Technique,
        premises: impl Iterator<Item = Id>,
        victims: impl Iterator<Item = Id>,
    ) {
        let start = self.premises.len();
        self.premises.extend(premises);
        let depths = self.premises[start..].iter().map(|&id| self.depth(Claim::off(id)));
        // A pattern that was there before the assumption is no part of a chain.
        let Some(deepest) = depths.max() else { return };
        let why = Why::Pattern(self.patterns.len() as u16);
        self.patterns.push((technique, start..self.premises.len()));
        for claim in victims.map(Claim::off) {
            if !self.holds(claim) {
                self.note(claim, deepest + 1, why);
            }
        }
    }

    /// The claims in the order in which they were made, from the assumption on.
    #[inline]
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    #[inline]
    pub fn holds(&self, claim: Claim) -> bool {
        self.depth(claim) != 0
    }

    /// The length of one line of inference to `claim`, so at most its [`size`](Self::size).
    #[inline]
    pub fn depth(&self, claim: Claim) -> u16 {
        self.depths[claim.index()]
    }

    /// A claim that follows although its opposite does too.
    pub fn clash(&self) -> Option<Claim> {
        self.clash
    }

    pub fn why(&self, claim: Claim) -> Why {
        self.reasons[claim.index()]
    }

    pub fn pattern_technique(&self, pattern: u16) -> Technique {
        self.patterns[usize::from(pattern)].0
    }

    /// Calls `parent` with each claim that `claim` directly follows from.
    #[inline]
    pub fn each_parent(&self, graph: &Graph, claim: Claim, mut parent: impl FnMut(Claim)) {
        let offs = match self.why(claim) {
            Why::Assumed => return,
            Why::Rival(rival) => return parent(Claim::on(rival)),
            Why::Last(group) => graph.members(group),
            Why::Pattern(pattern) => &self.premises[self.patterns[usize::from(pattern)].1.clone()],
        };
        offs.iter().filter(|&&id| id != claim.id()).for_each(|&id| parent(Claim::off(id)));
    }

    /// The number of claims that `claim` rests on, itself included.
    pub fn size(&self, graph: &Graph, claim: Claim) -> u16 {
        let mut support = Support::default();
        support.gather(self, graph, claim);
        support.len
    }

    /// The claims that `claim` rests on in the order in which they were made, and then itself.
    pub fn support(&self, graph: &Graph, claim: Claim) -> Vec<Claim> {
        let mut support = Support::default();
        support.gather(self, graph, claim);
        let earlier = self.claims.iter().filter(|&&other| other != claim && support.has(other));
        earlier.copied().chain([claim]).collect()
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

    fn gather(&mut self, trace: &Trace, graph: &Graph, claim: Claim) {
        self.bits[claim.index() / 64] |= 1 << (claim.index() % 64);
        self.len += 1;
        trace.each_parent(graph, claim, |parent| {
            if !self.has(parent) {
                self.gather(trace, graph, parent);
            }
        });
    }
}
