//! A step as callers see it: a deduction together with the position in which it holds.

use super::words::Words;
use super::{
    Candidate, CandidateSet, Deduction, Escape, Language, Link, Position, Reason, Subset, Technique,
};
use crate::grid::{CellSet, DigitSet};

/// One instance of a technique, from a [`Game`](super::Game). It is data: words and pictures are
/// made only on request.
///
/// ```
/// use ninefold::{Game, Language, Technique};
///
/// let puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
/// let game = Game::new(&puzzle.parse()?).allowing(Technique::HiddenSingle.into());
/// let step = game.hint().unwrap();
///
/// assert_eq!(step.placements().next().unwrap().to_string(), "r2c1=3");
/// assert_eq!(
///     step.text(Language::English),
///     "Hidden single: In box 1, 3 has only one place left. So r2c1 is 3.",
/// );
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) deduction: Deduction,
    pub(super) position: Position,
    pub(super) givens: CellSet,
}

impl Step {
    /// The technique of which this is an instance.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// The digits that the step places.
    pub fn placements(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.deduction.placement.into_iter()
    }

    /// The candidates that the step removes, in reading order. Those that a placement rules out
    /// by itself are not listed.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.deduction.eliminations.iter()
    }

    /// The candidates on which the step rests, in reading order.
    pub fn pattern(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.pattern_set().iter()
    }

    /// The links of a chain or wing, in order. Other steps have none.
    pub fn links(&self) -> Vec<Link> {
        let link = |from, to, is_strong| Link { from, to, is_strong };
        match &self.deduction.reason {
            Reason::Alternating(chain) => (chain.windows(2).enumerate())
                .map(|(place, pair)| link(pair[0], pair[1], place % 2 == 0))
                .collect(),
            &Reason::Wing { digit, pivot, pincers } => (pincers.into_iter())
                .flat_map(|cell| {
                    let other = self.position.select(cell.into(), DigitSet::ALL.without(digit));
                    other.iter().flat_map(move |off| {
                        let (cause, on) =
                            (Candidate::new(pivot, off.digit), Candidate { cell, digit });
                        [link(cause, off, false), link(off, on, true)]
                    })
                })
                .collect(),
            Reason::Chain(chain) => chain.links(),
            _ => Vec::new(),
        }
    }

    /// The technique's name, why it applies and what follows, in a few sentences.
    pub fn text(&self, language: Language) -> String {
        Words(language).step(&self.position, &self.deduction)
    }

    /// For forcing chains and aligned exclusions, the lines of the proof that [`Step::text`]
    /// sums up. Other steps need none.
    pub fn proof(&self, language: Language) -> Vec<String> {
        Words(language).proof(&self.position, &self.deduction)
    }

    pub(super) fn pattern_set(&self) -> CandidateSet {
        let position = &self.position;
        let whole = |cells| position.select(cells, DigitSet::ALL);
        let of_subset = |subset: Subset| position.select(subset.cells, subset.digits);
        let of_escape = |escape| match escape {
            Escape::NakedSubset(subset) | Escape::HiddenSubset(subset) => of_subset(subset),
            Escape::Locked { house, digit } => position.select(house.cells(), digit.into()),
            Escape::OneCell(_) | Escape::OneDigit(_) => CandidateSet::EMPTY,
        };
        match self.deduction.reason {
            Reason::LastCell(_) | Reason::NakedSingle | Reason::HiddenSingle(_) => {
                self.placements().collect()
            }
            Reason::Locked { digit, base, .. } => position.select(base.cells(), digit.into()),
            Reason::NakedSubset(subset) | Reason::HiddenSubset(subset) => of_subset(subset),
            Reason::Fish { digit, cells, .. } => CandidateSet::of(digit, cells),
            Reason::Wing { pivot, pincers, .. } => whole(CellSet::from_iter(pincers).with(pivot)),
            Reason::Alternating(ref chain) => chain.iter().copied().collect(),
            Reason::UniqueLoop { cells, digits, escape } => {
                position.select(cells, digits) | of_escape(escape)
            }
            Reason::Grave { extras, escape } => extras | of_escape(escape),
            Reason::AlignedExclusion { cells, witnesses } => whole(cells | witnesses),
            Reason::Chain(ref chain) => {
                chain.branches.iter().flatten().map(|node| node.candidate).collect()
            }
        }
    }
}
