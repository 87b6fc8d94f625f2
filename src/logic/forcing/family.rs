//! The families of chains, and the tiers of those that nest.

use super::graph::LinkKinds;
use super::trace::TraceRules;
use crate::logic::{Position, Technique};

/// Chains that compete for one step, which the lowest value wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChainFamily {
    /// Cycles, and forcing chains of a single line.
    Simple,
    Nishio,
    /// Cell and region forcing chains.
    Multiple,
    Dynamic,
    DynamicPlus,
}

impl ChainFamily {
    #[inline]
    pub fn of(technique: Technique) -> Option<Self> {
        use Technique::*;
        match technique {
            XCycle | YCycle | ForcingXChain | MixedCycle | ForcingChain => Some(Self::Simple),
            Nishio => Some(Self::Nishio),
            CellForcingChain | RegionForcingChain => Some(Self::Multiple),
            DynamicChain => Some(Self::Dynamic),
            DynamicChainPlus => Some(Self::DynamicPlus),
            _ => None,
        }
    }

    pub(super) fn rules(self, position: &Position) -> TraceRules<'_> {
        match self {
            Self::Simple | Self::Multiple => TraceRules::fixed(LinkKinds::Both),
            Self::Nishio => TraceRules::dynamic(LinkKinds::X),
            Self::Dynamic => TraceRules::dynamic(LinkKinds::Both),
            Self::DynamicPlus => {
                TraceRules { patterns: Some(position), ..TraceRules::dynamic(LinkKinds::Both) }
            }
        }
    }
}

/// A family of nested chains. From 0 up, each has stronger inner chains than the last, without
/// end, so that some tier has a step for any puzzle with one solution.
pub type Tier = u8;

/// A family of chains that can lie within others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Inner {
    Flat(ChainFamily),
    Nested(Tier),
}

impl Inner {
    /// Those of `tier`. The first that finds anything supplies the lemmas.
    pub fn of(tier: Tier) -> impl Iterator<Item = Self> {
        let strongest = match tier {
            0 => Self::Flat(ChainFamily::Simple),
            1 => Self::Flat(ChainFamily::Multiple),
            2 => Self::Flat(ChainFamily::Dynamic),
            3 => Self::Flat(ChainFamily::DynamicPlus),
            4.. => Self::Nested(tier - 4),
        };
        (tier == 1).then_some(Self::Flat(ChainFamily::Simple)).into_iter().chain([strongest])
    }
}
