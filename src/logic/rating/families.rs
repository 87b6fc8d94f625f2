//! The order in which techniques are tried, once the hidden singles have run out.

use super::Difficulty;
use super::values::{base_value, step_value};
use crate::logic::forcing::{ChainFamily, Nest, Stop};
use crate::logic::patterns::{
    Scope, aligned, fish, grave, hidden_subset, locked, naked_subset, single, unique_loop, wing,
};
use crate::logic::{Deduction, Flow, Position, Reason, Technique, Visit};

/// A step and what it is worth.
pub type Valued = (Deduction, Difficulty);

/// Which of a family's steps is taken.
enum Pick {
    First(fn(&Position, Visit) -> Flow),
    FirstIn(fn(&Position, Technique, Scope, Visit) -> Flow),
    CheapestLoop,
    Shortest(ChainFamily),
}

/// Each family with its cheapest technique. Those values never fall.
const ORDER: &[(Technique, Pick)] = &[
    (Technique::DirectPointing, Pick::First(locked::direct_pointing)),
    (Technique::DirectClaiming, Pick::First(locked::direct_claiming)),
    (Technique::DirectHiddenPair, Pick::FirstIn(hidden_subset::find)),
    (Technique::NakedSingle, Pick::First(single::naked)),
    (Technique::DirectHiddenTriple, Pick::FirstIn(hidden_subset::find)),
    (Technique::Pointing, Pick::First(locked::pointing)),
    (Technique::Claiming, Pick::First(locked::claiming)),
    (Technique::BlockPair, Pick::FirstIn(naked_subset::find)),
    (Technique::NakedPair, Pick::FirstIn(naked_subset::find)),
    (Technique::XWing, Pick::FirstIn(fish::find)),
    (Technique::HiddenPair, Pick::FirstIn(hidden_subset::find)),
    (Technique::NakedTriple, Pick::FirstIn(naked_subset::find)),
    (Technique::Swordfish, Pick::FirstIn(fish::find)),
    (Technique::HiddenTriple, Pick::FirstIn(hidden_subset::find)),
    (Technique::XyWing, Pick::First(wing::xy)),
    (Technique::XyzWing, Pick::First(wing::xyz)),
    (Technique::UniqueLoop, Pick::CheapestLoop),
    (Technique::NakedQuad, Pick::FirstIn(naked_subset::find)),
    (Technique::Jellyfish, Pick::FirstIn(fish::find)),
    (Technique::HiddenQuad, Pick::FirstIn(hidden_subset::find)),
    (Technique::BivalueUniversalGrave, Pick::First(grave::find)),
    (Technique::AlignedPairExclusion, Pick::First(aligned::pairs)),
    (Technique::XCycle, Pick::Shortest(ChainFamily::Simple)),
    (Technique::AlignedTripleExclusion, Pick::First(aligned::triples)),
    (Technique::Nishio, Pick::Shortest(ChainFamily::Nishio)),
    (Technique::CellForcingChain, Pick::Shortest(ChainFamily::Multiple)),
    (Technique::DynamicChain, Pick::Shortest(ChainFamily::Dynamic)),
    (Technique::DynamicChainPlus, Pick::Shortest(ChainFamily::DynamicPlus)),
];

/// Finds the steps of one puzzle, and remembers where it has already looked.
pub struct Families<'a> {
    chains: &'a mut Nest,
    /// Present if nested chains follow the other families.
    nesting: Option<Stop<'a>>,
    /// The highest value of a nested chain so far. Up to it a dynamic chain cannot raise the
    /// rating, so the first that is met will do.
    enough: Difficulty,
    last: Option<Position>,
    /// By family, what has changed since it last found nothing.
    unsearched: [Scope; ORDER.len()],
}

impl<'a> Families<'a> {
    pub fn new(chains: &'a mut Nest, nesting: Option<Stop<'a>>) -> Self {
        Self {
            chains,
            nesting,
            enough: Difficulty::MIN,
            last: None,
            unsearched: [Scope::FRESH; ORDER.len()],
        }
    }

    /// The step of the first family that has one, among those that start at `ceiling` or below.
    pub fn next_step(&mut self, position: &Position, ceiling: Difficulty) -> Option<Valued> {
        if let Some(last) = self.last.replace(*position) {
            let changes = Scope::changes(&last, position);
            self.unsearched.iter_mut().for_each(|scope| scope.include(changes));
        }
        for (&(technique, ref pick), scope) in ORDER.iter().zip(&mut self.unsearched) {
            if base_value(technique) > ceiling {
                break;
            }
            let step = match *pick {
                Pick::First(find) => Deduction::first(|visit| find(position, visit)).map(valued),
                Pick::FirstIn(find) => {
                    Deduction::first(|visit| find(position, technique, *scope, visit)).map(valued)
                }
                Pick::CheapestLoop => cheapest_loop(position).map(valued),
                Pick::Shortest(family) => {
                    self.chains.engine.shortest(position, family, self.enough)
                }
            };
            if step.is_some() {
                return step;
            }
            *scope = Scope::NOTHING;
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
    let rank = |step: &Deduction| match step.reason {
        Reason::UniqueLoop { escape, .. } => (step_value(step), escape.number()),
        _ => (Difficulty::MAX, 0),
    };
    let mut best = None;
    let _ = unique_loop::find(position, &mut |step| {
        if best.as_ref().is_none_or(|best| rank(&step) < rank(best)) {
            best = Some(step);
        }
        Flow::Continue(())
    });
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_family_starts_below_an_earlier_one() {
        assert!(ORDER.is_sorted_by_key(|&(cheapest, _)| base_value(cheapest)));
    }
}
