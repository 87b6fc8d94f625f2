//! What the rater says of a puzzle.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Difficulty, Level};
use crate::logic::Technique;

/// How hard one puzzle is, and what solving it took. [`Rater`](super::Rater) has an example.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rating {
    highest: Difficulty,
    hardest: Option<Technique>,
    /// Whether the steps ran out, so that `highest` is only of those before.
    is_stuck: bool,
    pearl: Option<Difficulty>,
    diamond: Option<Difficulty>,
    counts: [u16; Technique::ALL.len()],
}

impl Rating {
    /// The value of the hardest step, unless the puzzle needs nested chains, which rate 9.5 or
    /// more, and the rater was not [asked](super::Rater::nested) to search for them.
    pub fn value(&self) -> Option<Difficulty> {
        (!self.is_stuck).then_some(self.highest)
    }

    /// The value of the hardest step up to the first placement, unless the rater stopped before.
    pub fn pearl(&self) -> Option<Difficulty> {
        self.pearl.or(self.value())
    }

    /// The value of the first step, unless the rater stopped before it.
    pub fn diamond(&self) -> Option<Difficulty> {
        self.diamond.or(self.value())
    }

    /// The level that the value lies in; [`Level::Extreme`] if there is no value.
    pub fn level(&self) -> Level {
        self.value().map_or(Level::Extreme, Difficulty::level)
    }

    /// The technique of the first step that has the highest value, or
    /// [`Technique::NestedChain`]. A full grid has none.
    pub fn hardest(&self) -> Option<Technique> {
        self.hardest
    }

    /// How many steps used `technique`.
    pub fn count(&self, technique: Technique) -> usize {
        self.counts[technique as usize].into()
    }

    /// The techniques used, in teaching order, each with its number of steps.
    pub fn techniques(&self) -> impl Iterator<Item = (Technique, usize)> + '_ {
        let counts = Technique::ALL.iter().map(|&technique| (technique, self.count(technique)));
        counts.filter(|&(_, count)| count > 0)
    }

    /// Whether the value is known to lie in `range`. Without a value, that is so only if the range
    /// holds everything from 9.5 up; [`Rater::rate_within`](super::Rater::rate_within) settles
    /// any other.
    pub fn is_within(&self, range: &RangeInclusive<Difficulty>) -> bool {
        match self.value() {
            Some(value) => range.contains(&value),
            None => range.contains(&Difficulty::LEAST_NESTED) && range.contains(&Difficulty::MAX),
        }
    }

    /// The rating before any step.
    pub(super) const BLANK: Self = Self {
        highest: Difficulty::MIN,
        hardest: None,
        is_stuck: false,
        pearl: None,
        diamond: None,
        counts: [0; Technique::ALL.len()],
    };

    /// Counts some steps of one technique and value, which place digits or only eliminate.
    #[inline]
    pub(super) fn add(&mut self, technique: Technique, value: Difficulty, steps: u16, place: bool) {
        self.counts[technique as usize] += steps;
        if value > self.highest {
            (self.highest, self.hardest) = (value, Some(technique));
        }
        self.diamond.get_or_insert(value);
        if place {
            self.pearl.get_or_insert(self.highest);
        }
    }

    /// Notes that every technique has run out.
    pub(super) fn give_up(&mut self) {
        (self.hardest, self.is_stuck) = (Some(Technique::NestedChain), true);
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rating")
            .field("value", &self.value())
            .field("pearl", &self.pearl())
            .field("diamond", &self.diamond())
            .field("hardest", &self.hardest)
            .field("techniques", &self.techniques().collect::<Vec<_>>())
            .finish()
    }
}
