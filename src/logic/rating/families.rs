//! The order in which techniques are tried, once the hidden singles have run out.

use super::Difficulty;
use super::values::{base_value, pattern_value};
use crate::logic::forcing::{Engine, Family};
use crate::logic::patterns::{
    aligned, fish, grave, hidden_subset, locked, naked_subset, single, unique_loop, wing,
};
use crate::logic::{Deduction, Position, Reason, Search, Technique, Visit};

/// A step and what it is worth.
pub type Valued = (Deduction, Difficulty);

/// Which of a family's steps is taken.
enum Pick {
    First(fn(&Position, Visit) -> Search),
    CheapestLoop,
    Shortest(Family),
}

/// Each family with its cheapest technique. Those values never fall.
static ORDER: &[(Technique, Pick)] = &[
    (Technique::DirectPointing, Pick::First(locked::direct_pointing)),
    (Technique::DirectClaiming, Pick::First(locked::direct_claiming)),
    (Technique::DirectHiddenPair, Pick::First(hidden_subset::direct_pairs)),
    (Technique::NakedSingle, Pick::First(single::naked)),
    (Technique::DirectHiddenTriple, Pick::First(hidden_subset::direct_triples)),
    (Technique::Pointing, Pick::First(locked::pointing)),
    (Technique::Claiming, Pick::First(locked::claiming)),
    (Technique::BlockPair, Pick::First(naked_subset::block_pairs)),
    (Technique::NakedPair, Pick::First(naked_subset::line_pairs)),
    (Technique::XWing, Pick::First(fish::x_wings)),
    (Technique::HiddenPair, Pick::First(hidden_subset::pairs)),
    (Technique::NakedTriple, Pick::First(naked_subset::triples)),
    (Technique::Swordfish, Pick::First(fish::swordfish)),
    (Technique::HiddenTriple, Pick::First(hidden_subset::triples)),
    (Technique::XyWing, Pick::First(wing::xy)),
    (Technique::XyzWing, Pick::First(wing::xyz)),
    (Technique::UniqueLoop, Pick::CheapestLoop),
    (Technique::NakedQuad, Pick::First(naked_subset::quads)),
    (Technique::Jellyfish, Pick::First(fish::jellyfish)),
    (Technique::HiddenQuad, Pick::First(hidden_subset::quads)),
    (Technique::BivalueUniversalGrave, Pick::First(grave::find)),
    (Technique::AlignedPairExclusion, Pick::First(aligned::pairs)),
    (Technique::XCycle, Pick::Shortest(Family::Simple)),
    (Technique::AlignedTripleExclusion, Pick::First(aligned::triples)),
    (Technique::Nishio, Pick::Shortest(Family::Nishio)),
    (Technique::CellForcingChain, Pick::Shortest(Family::Multiple)),
    (Technique::DynamicChain, Pick::Shortest(Family::Dynamic)),
    (Technique::DynamicChainPlus, Pick::Shortest(Family::DynamicPlus)),
];

/// The step of the first family that has one, among those that start at `ceiling` or below.
pub fn next_step(position: &Position, chains: &mut Engine, ceiling: Difficulty) -> Option<Valued> {
    let valued = |step| {
        let value = pattern_value(&step);
        (step, value)
    };
    let mut allowed = ORDER.iter().take_while(|&&(cheapest, _)| base_value(cheapest) <= ceiling);
    allowed.find_map(|(_, pick)| match *pick {
        Pick::First(find) => Deduction::first(|visit| find(position, visit)).map(valued),
        Pick::CheapestLoop => cheapest_loop(position).map(valued),
        Pick::Shortest(family) => chains.shortest(position, family),
    })
}

/// The first unique loop of the lowest value and, within that, of the lowest type.
fn cheapest_loop(position: &Position) -> Option<Deduction> {
    let rank = |step: &Deduction| match step.reason {
        Reason::UniqueLoop { escape, .. } => (pattern_value(step), escape.number()),
        _ => (Difficulty::MAX, 0),
    };
    let mut best = None;
    let _ = unique_loop::find(position, &mut |step| {
        if best.as_ref().is_none_or(|best| rank(&step) < rank(best)) {
            best = Some(step);
        }
        Search::Continue(())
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
