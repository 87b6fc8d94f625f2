//! The best chains found so far, which set the bound for the rest of the search.

use super::graph::{Id, Links};
use super::outline::{Argument, ChainOutline, Rank};
use crate::logic::rating::chain_value;
use crate::logic::{CandidateSet, Technique, Techniques};

/// Keeps either the one best outline or the best for each conclusion.
#[derive(Debug)]
pub struct Shortlist {
    wanted: Techniques,
    pub best: Option<ChainOutline>,
    /// Present if there is to be no bound.
    each: Option<Vec<ChainOutline>>,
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
            |best: &ChainOutline| (chain_value(technique, size), size) <= (best.value(), best.size);
        self.wanted.contains(technique) && self.best.as_ref().is_none_or(matches)
    }

    /// The size of the largest cycle from `start` that could be kept.
    pub fn max_cycle_size(&self, technique: Technique, links: Links, start: Id) -> u16 {
        let Some(best) = self.best.as_ref().map(ChainOutline::rank) else { return u16::MAX };
        let wins = |&size: &u16| Rank::of_cycle(technique, size, links, start) < best;
        (4..u16::MAX).step_by(2).take_while(wins).last().unwrap_or(0)
    }

    pub fn offer(&mut self, technique: Technique, size: u16, argument: Argument) {
        if !self.admits(technique, size) {
            return;
        }
        let outline = ChainOutline { technique, size, argument };
        let beats = |rival: &ChainOutline| outline.rank() < rival.rank();
        match &mut self.each {
            None if self.best.as_ref().is_none_or(beats) => self.best = Some(outline),
            None => {}
            Some(outlines) => {
                match outlines.iter_mut().find(|rival| rival.argument.has_effect_of(&argument)) {
                    Some(rival) if beats(rival) => *rival = outline,
                    Some(_) => {}
                    None => outlines.push(outline),
                }
            }
        }
    }

    /// The outlines, best first, less the cycles whose victims all fall to better ones.
    pub fn into_each(self) -> Vec<ChainOutline> {
        let mut outlines = self.each.unwrap_or_default();
        outlines.sort_by_key(ChainOutline::rank);
        let mut fallen = CandidateSet::EMPTY;
        outlines.retain(|outline| match outline.argument {
            Argument::Cycle { victims, .. } => {
                let all = fallen | victims;
                std::mem::replace(&mut fallen, all) != all
            }
            _ => true,
        });
        outlines
    }
}
