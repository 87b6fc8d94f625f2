//! A chain in brief, and how chains rank.

use super::graph::{Claim, Graph, Group, Id, Links};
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
    Cycle { links: Links, start: Id, last: Id, closing: Id, order: [u16; 2], victims: CandidateSet },
    /// The assumption leads to its opposite.
    Reversal { links: Links, assumption: Claim },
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
        if let Self::Cycle { victims, .. } = *self {
            return (None, victims);
        }
        let proven = |on| {
            let claim = self.conclusion().filter(|claim| claim.is_on() == on)?;
            Some(graph.candidate(claim.id()))
        };
        (proven(true), proven(false).into_iter().collect())
    }

    /// What it proves, unless it is a cycle.
    fn conclusion(&self) -> Option<Claim> {
        match *self {
            Self::Cycle { .. } => None,
            Self::Reversal { assumption, .. } | Self::Contradiction { assumption } => {
                Some(!assumption)
            }
            Self::EitherWay { target, .. } | Self::Cases { target, .. } => Some(target),
        }
    }

    fn precedence(&self) -> Precedence {
        match *self {
            Self::Cycle { links, start, order, .. } => {
                Precedence::Simple(links, start, Shape::Cycle(order))
            }
            Self::Reversal { links, assumption } => {
                let shape = if assumption.is_on() { Shape::FromOn } else { Shape::FromOff };
                Precedence::Simple(links, assumption.id(), shape)
            }
            Self::EitherWay { .. } => Precedence::EitherWay,
            Self::Cases { group, .. } if group.house().is_none() => Precedence::Cell,
            Self::Cases { .. } => Precedence::Region,
            Self::Contradiction { .. } => Precedence::Contradiction,
        }
    }

    pub fn has_effect_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cycle { victims, .. }, Self::Cycle { victims: others, .. }) => victims == others,
            _ => self.conclusion() == other.conclusion(),
        }
    }
}

/// The lowest is the best. What is still tied goes to the first found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(Difficulty, u16, Precedence);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Simple(Links, Id, Shape),
    EitherWay,
    Cell,
    Region,
    Contradiction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Cycle([u16; 2]),
    FromOn,
    FromOff,
}

impl Rank {
    /// The best that a cycle of this size and start can have.
    pub fn of_cycle(technique: Technique, size: u16, links: Links, start: Id) -> Self {
        let first = Precedence::Simple(links, start, Shape::Cycle([0; 2]));
        Self(chain_value(technique, size), size, first)
    }
}

impl ChainOutline {
    #[inline]
    pub fn value(&self) -> Difficulty {
        chain_value(self.technique, self.size)
    }

    pub fn rank(&self) -> Rank {
        Rank(self.value(), self.size, self.argument.precedence())
    }
}
