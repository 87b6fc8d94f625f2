//! A step as callers see it: a deduction together with the position in which it holds.

use super::rating::step_value;
use super::techniques::single::{Blockers, Single};
use super::{
    Candidate, CandidateSet, Deduction, Difficulty, Explainable, Grounds, Language, Link, Position,
    Reason, Technique, Words, say,
};
use crate::grid::{CellSet, House};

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
        self.grounds().houses()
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
        self.grounds().pattern.iter()
    }

    /// The links of a chain, wing, empty rectangle or colouring, in order. Other steps have none.
    pub fn links(&self) -> Vec<Link> {
        self.reason().links(&self.position)
    }

    /// The technique's name as players know it, which gives the least away.
    pub fn title(&self, language: Language) -> String {
        self.reason().title(self.technique().title(Words(language)), Words(language))
    }

    /// The title and the [houses](Step::houses) as a sentence, without the answer.
    pub fn nudge(&self, language: Language) -> String {
        let (words, title) = (Words(language), self.title(language));
        let places = words.places(&self.houses());
        say!(words, "{title}: Look at {places}.", "{title}：请看{places}。")
    }

    /// The technique's name, why it applies and what follows, in a few sentences.
    pub fn text(&self, language: Language) -> String {
        let (words, title) = (Words(language), self.title(language));
        let why = self.reason().why(self, words);
        let result = match self.deduction.placement {
            Some(Candidate { cell, digit }) => {
                say!(words, "So {cell} is {digit}.", "所以 {cell} 填 {digit}。")
            }
            None => words.removal(&self.deduction.eliminations),
        };
        say!(words, "{title}: {why} {result}", "{title}：{why}{result}")
    }

    /// For forcing chains and aligned exclusions, the lines of the proof that [`Step::text`]
    /// sums up. Other steps need none.
    pub fn proof(&self, language: Language) -> Vec<String> {
        self.reason().proof(self, Words(language))
    }

    /// The position before it.
    pub(crate) fn before(&self) -> &Position {
        &self.position
    }

    pub(super) fn blocking(&self) -> Option<Blockers> {
        let Reason::Single(Single::Hidden(house)) = self.deduction.reason else { return None };
        Some(Blockers::of(&self.position, house, self.deduction.placement?))
    }

    pub(super) fn grounds(&self) -> Grounds {
        let mut grounds = Grounds::default();
        self.reason().grounds(self, &mut grounds);
        grounds
    }

    fn reason(&self) -> &dyn Explainable {
        self.deduction.reason.explain()
    }
}
