//! What each step is worth.

use super::Difficulty;
use crate::grid::HouseKind;
use crate::logic::techniques::escape::Escape;
use crate::logic::techniques::single::Single;
use crate::logic::techniques::unique_loop::UniqueLoop;
use crate::logic::{Deduction, Reason, Technique};

/// A hidden single is harder to see in a row or a column than in a box.
pub const HIDDEN_IN_LINE: Difficulty = Difficulty::from_tenths(15);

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
    match &step.reason {
        Reason::Single(Single::Hidden(house)) if house.kind() != HouseKind::Box => HIDDEN_IN_LINE,
        Reason::Chain(chain) if step.technique == Technique::NestedChain => {
            nested_value(chain.tier, chain.size)
        }
        Reason::Chain(chain) => chain_value(step.technique, chain.size),
        Reason::UniqueLoop(found) => loop_value(found),
        Reason::Grave(grave) if grave.escape.number() > 1 => {
            raised(step.technique, 1 + for_subset(grave.escape))
        }
        _ => step.technique.base_value(),
    }
}

pub fn loop_value(found: &UniqueLoop) -> Difficulty {
    let for_length = match found.cells.len() {
        ..6 => 0,
        6..8 => 1,
        8..10 => 2,
        10.. => 5,
    };
    raised(Technique::UniqueLoop, for_length + for_subset(found.escape))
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
    Difficulty::from_tenths(technique.base_value().tenths() + tenths as u8)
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
