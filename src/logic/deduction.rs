//! What a technique finds, as data, and how it reports it.

use std::ops::ControlFlow;

use foldhash::HashSet;

use super::techniques::SearchArea;
use super::{Candidate, CandidateSet, Position, Reason, Technique};
use crate::grid::{CellSet, DigitSet, House};

/// Whether a finder is to go on. Finders pass a `Break` up with `?`.
pub(crate) type Flow = ControlFlow<()>;

/// Receives each deduction that a finder finds.
pub(crate) type OnDeduction<'a> = &'a mut dyn FnMut(Deduction) -> Flow;

/// One instance of a technique in some position. Only chains own memory on the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deduction {
    pub technique: Technique,
    pub reason: Reason,
    pub placement: Option<Candidate>,
    /// What goes, beyond what the placement itself rules out.
    pub eliminations: CandidateSet,
}

impl Deduction {
    #[inline]
    pub fn apply_to(&self, position: &mut Position) {
        for digit in self.eliminations.digits() {
            position.eliminate_from(self.eliminations[digit], digit);
        }
        if let Some(placement) = self.placement {
            position.place(placement);
        }
    }

    /// The first deduction that `find` reports, which then searches no further.
    #[inline]
    pub fn first(find: impl FnOnce(OnDeduction) -> Flow) -> Option<Self> {
        let mut first = None;
        let _ = find(&mut |deduction| {
            first = Some(deduction);
            Flow::Break(())
        });
        first
    }

    /// Every deduction that `find` reports.
    pub fn all(find: impl FnOnce(OnDeduction) -> Flow) -> Vec<Self> {
        let mut all = Vec::new();
        let _ = find(&mut |deduction| {
            all.push(deduction);
            Flow::Continue(())
        });
        all
    }
}

/// What a finder is asked to look for, and where it reports what it finds.
pub(crate) struct Query<'a> {
    pub technique: Technique,
    pub area: SearchArea,
    pub visit: OnDeduction<'a>,
}

impl Query<'_> {
    #[inline]
    pub fn place(&mut self, reason: impl Into<Reason>, placement: Candidate) -> Flow {
        self.report(reason.into(), Some(placement), CandidateSet::EMPTY)
    }

    /// Reports `eliminations`, unless there are none.
    #[inline]
    pub fn eliminate(&mut self, reason: impl Into<Reason>, eliminations: CandidateSet) -> Flow {
        if eliminations.is_empty() {
            return Flow::Continue(());
        }
        self.report(reason.into(), None, eliminations)
    }

    /// For finders that reach one conclusion in many ways. Each of `found` starts with its size,
    /// and only the smallest for each set of eliminations is reported, smallest first.
    pub fn eliminate_by_smallest(&mut self, mut found: Vec<(usize, Reason, CandidateSet)>) -> Flow {
        found.sort_by_key(|&(size, ..)| size);
        let mut seen = HashSet::default();
        found.retain(|&(.., eliminations)| seen.insert(eliminations));
        found.into_iter().try_for_each(|(_, reason, victims)| self.eliminate(reason, victims))
    }

    #[inline]
    fn report(&mut self, reason: Reason, placement: Option<Candidate>, gone: CandidateSet) -> Flow {
        (self.visit)(Deduction { technique: self.technique, reason, placement, eliminations: gone })
    }
}

/// Some cells of a house, and the digits that belong to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subset {
    pub house: House,
    pub cells: CellSet,
    pub digits: DigitSet,
}
