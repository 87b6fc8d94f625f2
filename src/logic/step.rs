//! A step as callers see it: a deduction together with the position in which it holds.

use super::blockers::Blockers;
use super::grounds::Grounds;
use super::patterns::conjugate;
use super::patterns::geometry::{SEARCH_ORDER, house_of, rectangle};
use super::rating::step_value;
use super::words::Words;
use super::{
    Candidate, CandidateSet, Deduction, Difficulty, Escape, Language, Link, Position, Reason,
    Subset, Technique,
};
use crate::grid::{CellSet, DigitSet, House, HouseKind};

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
///     "Hidden single: In box 1, 3 has only one place left. \
///      The 3s in r1c5, r3c8 and r5c3 rule out the other cells. So r2c1 is 3.",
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

    /// What the step is worth on the scale of the [`Rater`](super::Rater), unless that lacks its
    /// technique.
    pub fn value(&self) -> Option<Difficulty> {
        self.technique().is_on_the_scale().then(|| step_value(&self.deduction))
    }

    /// The rows, columns and boxes in which to look for the step. There is at least one.
    pub fn houses(&self) -> Vec<House> {
        Grounds::of(&self.position, &self.deduction).houses
    }

    /// For a hidden single, the placed digits that keep it out of the other cells of its house.
    pub fn blockers(&self) -> impl Iterator<Item = Candidate> + use<> {
        let holders = self.blocking().map_or(CellSet::EMPTY, |blockers| blockers.holders);
        let like = move |single: Candidate| CandidateSet::of(single.digit, holders).iter();
        self.placements().flat_map(like)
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

    /// The links of a chain, wing, empty rectangle or colouring, in order. Other steps have none.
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
            &Reason::EmptyRectangle { digit, hinge, near, far } => {
                let at = |cell| Candidate { cell, digit };
                let arm =
                    self.position.places_in(house_of(hinge, HouseKind::Box), digit) & near.peers();
                let weak = arm.iter().map(|cell| link(at(near), at(cell), false));
                [link(at(far), at(near), true)].into_iter().chain(weak).collect()
            }
            &Reason::Colouring { digit, sides: [first, _], .. } => {
                let pairs = conjugate::pairs(&self.position, digit, &SEARCH_ORDER);
                let mut pairs: Vec<_> = pairs.flat_map(conjugate::both_ways).collect();
                pairs.retain(|pair| first.contains(pair[0]));
                pairs.sort_unstable();
                pairs.dedup();
                let at = |cell| Candidate { cell, digit };
                pairs.into_iter().map(|[from, to]| link(at(from), at(to), true)).collect()
            }
            Reason::Chain(chain) => chain.links(),
            _ => Vec::new(),
        }
    }

    /// The technique's name as players know it, which gives the least away.
    pub fn title(&self, language: Language) -> String {
        Words(language).title(&self.deduction)
    }

    /// The title and the [houses](Step::houses) as a sentence, without the answer.
    pub fn nudge(&self, language: Language) -> String {
        Words(language).nudge(&self.deduction, &self.houses())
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

    /// The position before it.
    pub(crate) fn before(&self) -> &Position {
        &self.position
    }

    pub(super) fn blocking(&self) -> Option<Blockers> {
        let Reason::HiddenSingle(house) = self.deduction.reason else { return None };
        Some(Blockers::of(&self.position, house, self.deduction.placement?))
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
            Reason::FinnedFish { digit, cells, fins, .. } => CandidateSet::of(digit, cells | fins),
            Reason::EmptyRectangle { digit, hinge, near, far } => {
                let cells = house_of(hinge, HouseKind::Box).cells().with(near).with(far);
                position.select(cells, digit.into())
            }
            Reason::Colouring { digit, sides: [a, b], .. } => CandidateSet::of(digit, a | b),
            Reason::HiddenRectangle { pivot, opposite, .. } => {
                position.select(rectangle(pivot, opposite), position.candidates(pivot))
            }
            Reason::SueDeCoq { core, wings: [a, b] } => whole(core | a.cells | b.cells),
            Reason::AlmostLocked { sets: [a, b], .. } => whole(a.cells | b.cells),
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
