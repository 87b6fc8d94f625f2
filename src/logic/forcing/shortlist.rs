//! The best chains found so far, which set the bound for the rest of the search.

use super::graph::{Claim, Id, LinkKinds};
use super::outline::{Argument, ChainOutline, Rank};
use crate::logic::rating::chain_value;
use crate::logic::{CandidateSet, Difficulty, Technique, Techniques};

/// Keeps either the one best outline or the best for each conclusion.
#[derive(Debug)]
pub struct Shortlist {
    wanted: Techniques,
    pub best: Option<ChainOutline>,
    /// The value up to which any dynamic chain will do, less what its tier adds.
    enough: Difficulty,
    /// Present if there is to be no bound.
    each: Option<PerConclusion>,
}

/// The best outline for each conclusion.
#[derive(Debug)]
struct PerConclusion {
    /// Each with the number of outlines that were kept before it.
    outlines: Vec<(ChainOutline, u32)>,
    kept: u32,
    /// By claim, the place in `outlines` of the one that proves it.
    places: Vec<u16>,
}

impl PerConclusion {
    #[inline]
    fn proof_of(&self, claim: Claim) -> Option<&ChainOutline> {
        self.outlines.get(usize::from(self.places[claim.index()])).map(|(outline, _)| outline)
    }

    fn consider(&mut self, outline: ChainOutline) {
        let end = self.outlines.len();
        let place = match outline.argument.conclusion() {
            Some(claim) => {
                let place = &mut self.places[claim.index()];
                *place = (*place).min(end as u16);
                usize::from(*place)
            }
            None => {
                let victims = outline.argument.cycle_victims();
                let mut others = self.outlines.iter();
                others.position(|(it, _)| it.argument.cycle_victims() == victims).unwrap_or(end)
            }
        };
        match self.outlines.get_mut(place) {
            Some((rival, _)) if rival.rank() <= outline.rank() => return,
            Some(rival) => *rival = (outline, self.kept),
            None => self.outlines.push((outline, self.kept)),
        }
        self.kept += 1;
    }
}

impl Shortlist {
    pub fn of_one(wanted: Techniques) -> Self {
        Self { wanted, best: None, enough: Difficulty::MIN, each: None }
    }

    pub fn content_with(enough: Difficulty) -> Self {
        Self { enough, ..Self::of_one(Techniques::ALL) }
    }

    /// Whether the search may end.
    #[inline]
    pub fn is_content(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.value() <= self.enough)
    }

    pub fn of_each(wanted: Techniques) -> Self {
        let each = PerConclusion { outlines: Vec::new(), kept: 0, places: vec![u16::MAX; 2 * 729] };
        Self { each: Some(each), ..Self::of_one(wanted) }
    }

    /// Whether a chain of this technique and size could be kept. If not, no larger one could.
    #[inline]
    pub fn admits(&self, technique: Technique, size: u16) -> bool {
        let matches =
            |best: &ChainOutline| (chain_value(technique, size), size) <= (best.value(), best.size);
        self.wanted.contains(technique) && self.best.as_ref().is_none_or(matches)
    }

    /// The same for a chain that proves `claim`, among chains of one base value.
    #[inline]
    pub fn admits_for(&self, claim: Claim, technique: Technique, size: u16) -> bool {
        let rival = self.each.as_ref().and_then(|each| each.proof_of(claim));
        self.admits(technique, size) && rival.is_none_or(|rival| size <= rival.size)
    }

    /// The size of the largest cycle from `start` that could be kept.
    pub fn max_cycle_size(&self, technique: Technique, links: LinkKinds, start: Id) -> u16 {
        let Some(best) = self.best.as_ref().map(ChainOutline::rank) else { return u16::MAX };
        let wins = |&size: &u16| Rank::of_cycle(technique, size, links, start) < best;
        (4..u16::MAX).step_by(2).take_while(wins).last().unwrap_or(0)
    }

    pub fn consider(&mut self, technique: Technique, size: u16, argument: Argument) {
        if !self.admits(technique, size) {
            return;
        }
        let outline = ChainOutline { technique, size, argument };
        let beats = |rival: &ChainOutline| outline.rank() < rival.rank();
        match &mut self.each {
            None if self.best.as_ref().is_none_or(beats) => self.best = Some(outline),
            None => {}
            Some(each) => each.consider(outline),
        }
    }

    /// The outlines, best first, less the cycles whose victims all fall to better ones.
    pub fn into_each(self) -> Vec<ChainOutline> {
        let mut turns = self.each.map(|each| each.outlines).unwrap_or_default();
        turns.sort_by_cached_key(|(outline, turn)| (outline.rank(), *turn));
        let mut outlines: Vec<_> = turns.into_iter().map(|(outline, _)| outline).collect();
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
