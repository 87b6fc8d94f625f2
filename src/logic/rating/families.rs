//! The order in which techniques are tried, once the hidden singles have run out.

use super::Difficulty;
use super::values::{loop_value, step_value};
use crate::logic::forcing::{ChainFamily, NestedSearch, Stop};
use crate::logic::techniques::{SearchArea, unique_loop};
use crate::logic::{Deduction, Flow, Position, Technique};

/// A step and what it is worth.
pub type Valued = (Deduction, Difficulty);

/// Each family, by its cheapest technique. Those values never fall.
const ORDER: &[Technique] = &[
    Technique::DirectPointing,
    Technique::DirectClaiming,
    Technique::DirectHiddenPair,
    Technique::NakedSingle,
    Technique::DirectHiddenTriple,
    Technique::Pointing,
    Technique::Claiming,
    Technique::BlockPair,
    Technique::NakedPair,
    Technique::XWing,
    Technique::HiddenPair,
    Technique::NakedTriple,
    Technique::Swordfish,
    Technique::HiddenTriple,
    Technique::XyWing,
    Technique::XyzWing,
    Technique::UniqueLoop,
    Technique::NakedQuad,
    Technique::Jellyfish,
    Technique::HiddenQuad,
    Technique::BivalueUniversalGrave,
    Technique::AlignedPairExclusion,
    Technique::XCycle,
    Technique::AlignedTripleExclusion,
    Technique::Nishio,
    Technique::CellForcingChain,
    Technique::DynamicChain,
    Technique::DynamicChainPlus,
];

/// Finds the steps of one puzzle, and remembers where it has already looked.
pub struct Families<'a> {
    chains: &'a mut NestedSearch,
    /// Present if nested chains follow the other families.
    nesting: Option<Stop<'a>>,
    /// The highest value of a nested chain so far. Up to it a dynamic chain cannot raise the
    /// rating, so the first that is met will do.
    enough: Difficulty,
    last: Option<Position>,
    /// By family, what has changed since it last found nothing.
    unsearched: [SearchArea; ORDER.len()],
}

impl<'a> Families<'a> {
    pub fn new(chains: &'a mut NestedSearch, nesting: Option<Stop<'a>>) -> Self {
        Self {
            chains,
            nesting,
            enough: Difficulty::MIN,
            last: None,
            unsearched: [SearchArea::FRESH; ORDER.len()],
        }
    }

    /// The step of the first family that has one, among those that start at `ceiling` or below.
    pub fn next_step(&mut self, position: &Position, ceiling: Difficulty) -> Option<Valued> {
        if let Some(last) = self.last.replace(*position) {
            let changes = SearchArea::changes(&last, position);
            self.unsearched.iter_mut().for_each(|area| area.include(changes));
        }
        for (&technique, area) in ORDER.iter().zip(&mut self.unsearched) {
            if technique.base_value() > ceiling {
                break;
            }
            let step = match ChainFamily::of(technique) {
                Some(family) => self.chains.flat.shortest(position, family, self.enough),
                None if technique == Technique::UniqueLoop => cheapest_loop(position).map(valued),
                None => technique.first(position, *area).map(valued),
            };
            if step.is_some() {
                return step;
            }
            *area = SearchArea::NOTHING;
        }
        let step = self.chains.shortest(position, self.enough, ceiling, self.nesting?)?;
        self.enough = self.enough.max(step.1);
        Some(step)
    }
}

fn valued(step: Deduction) -> Valued {
    let value = step_value(&step);
    (step, value)
}

/// The first unique loop of the lowest value and, within that, of the lowest type.
fn cheapest_loop(position: &Position) -> Option<Deduction> {
    let (mut best, mut best_rank) = (None, (Difficulty::MAX, 0));
    let _ = unique_loop::each(position, &mut |found, eliminations| {
        let rank = (loop_value(&found), found.escape.number());
        if rank < best_rank && !eliminations.is_empty() {
            (best, best_rank) = (Some((found.into(), eliminations)), rank);
        }
        Flow::Continue(())
    });
    let (reason, eliminations) = best?;
    Some(Deduction { technique: Technique::UniqueLoop, reason, placement: None, eliminations })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_family_starts_below_an_earlier_one() {
        assert!(ORDER.is_sorted_by_key(|cheapest| cheapest.base_value()));
    }
}
