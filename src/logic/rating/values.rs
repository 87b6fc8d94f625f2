//! What each step is worth.

use super::Difficulty;
use crate::grid::HouseKind;
use crate::logic::{Deduction, Escape, Reason, Technique};

/// A hidden single is harder to see in a row or a column than in a box.
pub const HIDDEN_IN_LINE: Difficulty = Difficulty::from_tenths(15);

/// The least that a step of `technique` is worth. One that is not on the scale counts as the chain
/// that the rater would see in its place.
pub const fn base_value(technique: Technique) -> Difficulty {
    use Technique::*;
    Difficulty::from_tenths(match technique {
        LastCell => 10,
        HiddenSingle => 12,
        DirectPointing => 17,
        DirectClaiming => 19,
        DirectHiddenPair => 20,
        NakedSingle => 23,
        DirectHiddenTriple => 25,
        Pointing => 26,
        Claiming => 28,
        NakedPair | BlockPair => 30,
        XWing => 32,
        HiddenPair => 34,
        NakedTriple => 36,
        Swordfish => 38,
        HiddenTriple => 40,
        XyWing => 42,
        XyzWing => 44,
        UniqueLoop => 45,
        NakedQuad => 50,
        Jellyfish => 52,
        HiddenQuad => 54,
        BivalueUniversalGrave => 56,
        AlignedPairExclusion => 62,
        XCycle | YCycle => 65,
        ForcingXChain | Skyscraper | TwoStringKite | SimpleColouring => 66,
        MixedCycle | ForcingChain | XyChain | WWing | HiddenRectangle => 70,
        AlignedTripleExclusion | Nishio => 75,
        EmptyRectangle | FinnedXWing | FinnedSwordfish | FinnedJellyfish => 75,
        CellForcingChain | RegionForcingChain | SueDeCoq | AlsXz => 80,
        DynamicChain => 85,
        DynamicChainPlus => 90,
        NestedChain => 95,
    })
}

/// The value of a chain of `size` nodes. It gains a tenth each time that the size less 2
/// exceeds 4, 6, 8, 12, 16, 24 and so on.
#[inline]
pub fn chain_value(technique: Technique, size: u16) -> Difficulty {
    // The thresholds are the numbers from 4 up with no bit set below their two highest.
    let passed = size.saturating_sub(3).max(3);
    let top = passed.ilog2();
    raised(technique, (2 * top + u32::from(passed >> (top - 1) & 1) - 3) as usize)
}

/// The value of a nested chain.
pub fn nested_value(tier: u8, size: u16) -> Difficulty {
    Difficulty::from_tenths(chain_value(Technique::NestedChain, size).tenths() + tier_bonus(tier))
}

/// The tenths by which a tier of nested chains starts above the first.
pub fn tier_bonus(tier: u8) -> u8 {
    5 * tier.min(2)
}

/// The value of a step.
pub fn step_value(step: &Deduction) -> Difficulty {
    let extra = match step.reason {
        Reason::HiddenSingle(house) if house.kind() != HouseKind::Box => return HIDDEN_IN_LINE,
        Reason::Chain(ref chain) if step.technique == Technique::NestedChain => {
            return nested_value(chain.tier, chain.size);
        }
        Reason::Chain(ref chain) => return chain_value(step.technique, chain.size),
        Reason::UniqueLoop { cells, escape, .. } => {
            let for_length = match cells.len() {
                ..6 => 0,
                6..8 => 1,
                8..10 => 2,
                10.. => 5,
            };
            for_length + for_subset(escape)
        }
        Reason::Grave { escape: Escape::OneCell(_), .. } => 0,
        Reason::Grave { escape, .. } => 1 + for_subset(escape),
        _ => 0,
    };
    raised(step.technique, extra)
}

fn for_subset(escape: Escape) -> usize {
    match escape {
        Escape::NakedSubset(subset) => subset.digits.len() - 1,
        Escape::HiddenSubset(subset) => subset.cells.len() - 1,
        Escape::OneCell(_) | Escape::OneDigit(_) | Escape::Locked { .. } => 0,
    }
}

#[inline]
fn raised(technique: Technique, tenths: usize) -> Difficulty {
    Difficulty::from_tenths(base_value(technique).tenths() + tenths as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_gains_a_tenth_at_each_threshold() {
        let thresholds = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];
        for size in 2..700 {
            let passed = thresholds.iter().filter(|&&threshold| size - 2 > threshold).count();
            let value = chain_value(Technique::ForcingChain, size);
            assert_eq!(usize::from(value.tenths()), 70 + passed, "{size} nodes");
        }
    }
}
