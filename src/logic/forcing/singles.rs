//! What singles make of every assumption, all found at once in the lanes.

use super::graph::{Claim, Graph};
use crate::bits::Bits;
use crate::trial::Lanes;

#[derive(Debug, Default)]
pub struct SinglesForecast {
    lanes: Lanes,
    /// By candidate, the assumptions that turn it off.
    causes: Vec<Bits>,
    /// By candidate, what is off if it is on, and then what is off if it is off.
    victims: Vec<[Bits; Bits::CAPACITY as usize]>,
}

impl SinglesForecast {
    /// The graph must fit in [`Bits`].
    pub fn load(&mut self, graph: &Graph) {
        let Self { lanes, causes, victims } = self;
        victims.resize(2, [Bits::EMPTY; _]);
        lanes.load(graph.padded_groups());
        for (is_on, victims) in [true, false].into_iter().zip(victims) {
            lanes.start(graph.len());
            for (own, candidate) in graph.ids().map(Bits::of).zip(&mut lanes.candidates) {
                if is_on { candidate.placed = own } else { candidate.left = !own }
            }
            let failed = lanes.finish();
            causes.clear();
            causes.extend(lanes.candidates.iter().map(|candidate| !candidate.left | failed));
            Bits::transpose(causes, victims);
        }
    }

    /// What is off under `assumption`: every candidate, if it ends in a contradiction.
    #[inline]
    pub fn victims(&self, assumption: Claim) -> Bits {
        self.victims[usize::from(!assumption.is_on())][usize::from(assumption.id())]
    }
}
