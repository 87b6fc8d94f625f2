//! The best chains found so far, which set the bound for the rest of the search.

use super::graph::{Claim, Graph, Group, Id, Links};
use crate::logic::rating::chain_value;
use crate::logic::{Candidate, CandidateSet, Difficulty, Technique, Techniques};

/// Enough of a chain to apply it, or to trace it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    pub technique: Technique,
    /// The number of claims, over all branches.
    pub size: u16,
    pub argument: Argument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// `start` on leads to `last` on, which turns `closing` off, which turns `start` on.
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

    /// Decides between chains of one value and size. What is still tied goes to the first found.
    fn precedence(&self) -> [u16; 5] {
        match *self {
            Self::Cycle { links, start, order: [a, b], .. } => [links as u16, start, 0, a, b],
            Self::Reversal { links, assumption } => {
                [links as u16, assumption.id(), if assumption.is_on() { 1 } else { 2 }, 0, 0]
            }
            Self::EitherWay { .. } => [0; 5],
            Self::Cases { group, .. } => [if group.house().is_none() { 1 } else { 2 }; 5],
            Self::Contradiction { .. } => [3; 5],
        }
    }
}

impl Lead {
    pub fn value(&self) -> Difficulty {
        chain_value(self.technique, self.size)
    }

    fn rank(&self) -> (Difficulty, u16, [u16; 5]) {
        (self.value(), self.size, self.argument.precedence())
    }
}

/// Keeps either the one best lead or the best for each conclusion.
#[derive(Debug)]
pub struct Shortlist {
    wanted: Techniques,
    best: Option<Lead>,
    /// Present if there is to be no bound.
    each: Option<Vec<Lead>>,
}

impl Shortlist {
    pub fn of_one(wanted: Techniques) -> Self {
        Self { wanted, best: None, each: None }
    }

    pub fn of_each(wanted: Techniques) -> Self {
        Self { wanted, best: None, each: Some(Vec::new()) }
    }

    /// Whether a chain of this technique and size could be kept. If not, no larger one could.
    #[inline]
    pub fn admits(&self, technique: Technique, size: u16) -> bool {
        let matches =
            |best: &Lead| (chain_value(technique, size), size) <= (best.value(), best.size);
        self.wanted.contains(technique) && self.best.as_ref().is_none_or(matches)
    }

    /// The size of the largest cycle from `start` that could be kept.
    pub fn max_cycle_size(&self, technique: Technique, links: Links, start: Id) -> u16 {
        let Some(best) = self.best.as_ref().map(Lead::rank) else { return u16::MAX };
        let precedence = [links as u16, start, 0, 0, 0];
        let wins = |&size: &u16| (chain_value(technique, size), size, precedence) < best;
        (4..4 * 729).step_by(2).take_while(wins).last().unwrap_or(0)
    }

    pub fn offer(&mut self, technique: Technique, size: u16, argument: Argument) {
        if !self.admits(technique, size) {
            return;
        }
        let lead = Lead { technique, size, argument };
        let beats = |rival: &Lead| lead.rank() < rival.rank();
        match &mut self.each {
            None if self.best.as_ref().is_none_or(beats) => self.best = Some(lead),
            None => {}
            Some(leads) => match leads.iter_mut().find(|rival| same_effect(rival, &lead)) {
                Some(rival) if beats(rival) => *rival = lead,
                Some(_) => {}
                None => leads.push(lead),
            },
        }
    }

    pub fn into_best(self) -> Option<Lead> {
        self.best
    }

    /// The leads, best first, less the cycles whose victims all fall to better ones.
    pub fn into_each(self) -> Vec<Lead> {
        let mut leads = self.each.unwrap_or_default();
        leads.sort_by_key(Lead::rank);
        let mut fallen = CandidateSet::EMPTY;
        leads.retain(|lead| match lead.argument {
            Argument::Cycle { victims, .. } => {
                let all = fallen | victims;
                std::mem::replace(&mut fallen, all) != all
            }
            _ => true,
        });
        leads
    }
}

fn same_effect(a: &Lead, b: &Lead) -> bool {
    match (&a.argument, &b.argument) {
        (Argument::Cycle { victims: a, .. }, Argument::Cycle { victims: b, .. }) => a == b,
        (a, b) => a.conclusion() == b.conclusion(),
    }
}
