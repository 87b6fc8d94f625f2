//! A chain in brief, and how chains rank.

use super::graph::{Claim, Graph, Group, Id, LinkKinds};
use super::trace::{Trace, TraceEntry, TraceRules};
use crate::logic::rating::chain_value;
use crate::logic::{Candidate, CandidateSet, Difficulty, Technique};

/// Enough of a chain to apply it, or to trace it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChainOutline {
    pub technique: Technique,
    /// The number of claims, over all branches.
    pub size: u16,
    pub argument: Argument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// `start` on leads to `last` on, which turns `closing` off, which turns `start` on.
    /// `order` ranks the cycles of one start.
    Cycle {
        links: LinkKinds,
        start: Id,
        last: Id,
        closing: Id,
        order: [u16; 2],
        victims: CandidateSet,
    },
    /// The assumption leads to its opposite.
    Reversal { links: LinkKinds, assumption: Claim },
    /// `target` follows whether `start` is on or off.
    EitherWay { start: Id, target: Claim },
    /// `target` follows from each member of `group`.
    Cases { group: Group, target: Claim },
    /// The assumption leads to some claim and to its opposite.
    Contradiction { assumption: Claim },
}

impl Argument {
    /// What it places and what it eliminates.
    pub fn effect(&self, graph: &Graph) -> (Option<Candidate>, CandidateSet) {
        if let Some(&victims) = self.cycle_victims() {
            return (None, victims);
        }
        let proven = |on| {
            let claim = self.conclusion().filter(|claim| claim.is_on() == on)?;
            Some(graph.candidate(claim.id()))
        };
        (proven(true), proven(false).into_iter().collect())
    }

    /// Calls `visit` for what it eliminates or, if it places a digit, for the rest of that cell.
    pub fn each_victim(&self, graph: &Graph, visit: impl FnMut(Candidate)) {
        let Some(claim) = self.conclusion() else {
            return self.effect(graph).1.iter().for_each(visit);
        };
        let in_cell = graph.members(graph.groups(claim.id())[0]).iter();
        let victims = in_cell.filter(|&&id| (id == claim.id()) != claim.is_on());
        victims.map(|&id| graph.candidate(id)).for_each(visit);
    }

    /// What it proves, unless it is a cycle.
    pub fn conclusion(&self) -> Option<Claim> {
        match *self {
            Self::Cycle { .. } => None,
            Self::Reversal { assumption, .. } | Self::Contradiction { assumption } => {
                Some(!assumption)
            }
            Self::EitherWay { target, .. } | Self::Cases { target, .. } => Some(target),
        }
    }

    pub fn cycle_victims(&self) -> Option<&CandidateSet> {
        if let Self::Cycle { victims, .. } = self { Some(victims) } else { None }
    }

    fn precedence(&self) -> Precedence {
        match *self {
            Self::Cycle { links, start, order, .. } => {
                Precedence::Simple(links, start, SimpleShape::Cycle(order))
            }
            Self::Reversal { links, assumption } => {
                let shape =
                    if assumption.is_on() { SimpleShape::FromOn } else { SimpleShape::FromOff };
                Precedence::Simple(links, assumption.id(), shape)
            }
            Self::EitherWay { .. } => Precedence::EitherWay,
            Self::Cases { group, .. } if group.house().is_none() => Precedence::Cell,
            Self::Cases { .. } => Precedence::Region,
            Self::Contradiction { .. } => Precedence::Contradiction,
        }
    }

    /// What its branches start from.
    pub fn assumptions<'a>(
        &self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = Claim> + Clone + use<'a> {
        let (own, cases): (_, &[Id]) = match *self {
            Self::Cycle { start, .. } => ([Some(Claim::on(start)), None], &[]),
            Self::Reversal { assumption, .. } | Self::Contradiction { assumption } => {
                ([Some(assumption), None], &[])
            }
            Self::EitherWay { start, .. } => ([Claim::on(start), Claim::off(start)].map(Some), &[]),
            Self::Cases { group, .. } => ([None; 2], graph.members(group)),
        };
        own.into_iter().flatten().chain(cases.iter().map(|&id| Claim::on(id)))
    }

    /// Where its branches end in the `trace` of one assumption. A cycle lacks its closing links.
    pub fn ends(&self, trace: &Trace) -> impl Iterator<Item = TraceEntry> + use<> {
        let ends = match *self {
            Self::Cycle { last, .. } => [trace.get(Claim::on(last)), None],
            Self::Reversal { assumption, .. } => [trace.get(!assumption), None],
            Self::EitherWay { target, .. } | Self::Cases { target, .. } => {
                [trace.get(target), None]
            }
            Self::Contradiction { .. } => trace.clash().map_or([None; 2], |ends| ends.map(Some)),
        };
        ends.into_iter().flatten()
    }

    /// The claims that close a cycle, each with the group in which it follows from the last.
    pub fn closing_links(&self, graph: &Graph) -> Option<[(Claim, Group); 2]> {
        let Self::Cycle { links, start, last, closing, .. } = *self else { return None };
        let weak = (Claim::off(closing), graph.shared_group(last, closing));
        Some([weak, (Claim::on(start), graph.pair(closing, start, links)?)])
    }
}

/// The lowest is the best. What is still tied goes to the first found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(Difficulty, u16, Precedence);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Simple(LinkKinds, Id, SimpleShape),
    EitherWay,
    Cell,
    Region,
    Contradiction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum SimpleShape {
    Cycle([u16; 2]),
    FromOn,
    FromOff,
}

impl Rank {
    /// The best that a cycle of this size and start can have.
    pub fn of_cycle(technique: Technique, size: u16, links: LinkKinds, start: Id) -> Self {
        let first = Precedence::Simple(links, start, SimpleShape::Cycle([0; 2]));
        Self(chain_value(technique, size), size, first)
    }
}

impl ChainOutline {
    #[inline]
    pub fn value(&self) -> Difficulty {
        chain_value(self.technique, self.size)
    }

    /// The rules by which to trace it again, if it is a simple chain.
    pub fn simple_rules(&self) -> Option<TraceRules<'static>> {
        match self.argument {
            Argument::Cycle { links, .. } | Argument::Reversal { links, .. } => {
                Some(TraceRules { max_depth: self.size, ..TraceRules::fixed(links) })
            }
            _ => None,
        }
    }

    pub fn rank(&self) -> Rank {
        Rank(self.value(), self.size, self.argument.precedence())
    }
}
