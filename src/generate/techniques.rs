//! What the explanation of a puzzle must be like.

use super::Constraints;
use crate::grid::Grid;
use crate::logic::{Technique, Techniques, explanation};

#[derive(Clone, Copy, Debug)]
pub struct TechniqueDemands {
    allowed: Techniques,
    /// Each of these must be among the steps.
    shown: Techniques,
    must_finish: bool,
}

impl TechniqueDemands {
    pub fn new(constraints: &Constraints) -> Result<Self, String> {
        let shown = constraints.requires;
        let Some(allowed) = constraints.techniques else {
            return Ok(Self::beyond_the_scale(shown));
        };
        if shown.contains(Technique::NestedChain) {
            Err("nested-chain cannot be required with a list of techniques; leave out the list"
                .into())
        } else if let Some(missing) = shown.iter().find(|&it| !allowed.contains(it)) {
            Err(format!("{missing} is required but is not in the list of techniques; add it there"))
        } else if !Techniques::SINGLES.iter().any(|single| allowed.contains(single)) {
            Err("the list of techniques has no kind of single to place digits; add `singles`"
                .into())
        } else {
            Ok(Self { allowed, shown, must_finish: true })
        }
    }

    /// The required techniques that the rater lacks must occur before any harder one.
    fn beyond_the_scale(required: Techniques) -> Self {
        let shown: Techniques = required.iter().filter(|it| !it.is_on_the_scale()).collect();
        let hardest = shown.iter().next_back();
        // What release 0.1 could be asked for must still give the same puzzles.
        let is_recent = shown.iter().any(is_newer_than_0_1);
        let is_allowed =
            |&it: &Technique| Some(it) <= hardest && (is_recent || !is_newer_than_0_1(it));
        Self {
            allowed: Techniques::ALL.iter().filter(is_allowed).collect(),
            shown,
            must_finish: false,
        }
    }

    /// Whether it asks for anything.
    pub fn matters(self) -> bool {
        self.must_finish || self.shown != Techniques::EMPTY
    }

    /// How many of its demands a unique `puzzle` does not meet.
    pub fn misses(mut self, puzzle: &Grid) -> usize {
        self.must_finish &= puzzle.clue_count() < 81;
        if !self.matters() {
            return 0;
        }
        for (technique, is_solved) in explanation(puzzle, self.allowed) {
            self.shown = self.shown.without(technique);
            self.must_finish &= !is_solved;
            if !self.matters() {
                break;
            }
        }
        self.shown.iter().count() + usize::from(self.must_finish)
    }
}

fn is_newer_than_0_1(technique: Technique) -> bool {
    use Technique::*;
    !technique.is_on_the_scale()
        && !matches!(technique, Skyscraper | TwoStringKite | WWing | XyChain)
}
