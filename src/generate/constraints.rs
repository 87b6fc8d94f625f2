//! What a puzzle is asked to be, and why that may be impossible.

use std::ops::RangeInclusive;

use crate::grid::Symmetry;
use crate::logic::{Difficulty, Level, Technique, Techniques};

/// What every puzzle of a [`Generator`](super::Generator) must meet, besides having one solution.
/// With no constraint on the clues, they are removed until none can go.
///
/// ```
/// use ninefold::{Constraints, Generator, Level, Symmetry, Technique};
///
/// let newspaper = Constraints::new().clues(28..=32).symmetry(Symmetry::Rotate180);
/// assert!(Generator::new(&newspaper, 1).is_ok());
///
/// let impossible = Constraints::new().level(Level::Easy).requires(Technique::XWing);
/// let error = Generator::new(&impossible, 1).unwrap_err();
/// assert_eq!(error.to_string(), "x-wing rates 3.2 or more, above the 1.5 that is allowed");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Constraints {
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) level: Option<Level>,
    pub(super) rating: Option<RangeInclusive<Difficulty>>,
    pub(super) requires: Techniques,
    pub(super) techniques: Option<Techniques>,
    pub(super) symmetry: Symmetry,
    pub(super) minimal: bool,
}

impl Constraints {
    /// No constraints.
    pub const fn new() -> Self {
        Self {
            clues: None,
            level: None,
            rating: None,
            requires: Techniques::EMPTY,
            techniques: None,
            symmetry: Symmetry::None,
            minimal: false,
        }
    }

    /// Puzzles that look their level on the page: half-turn symmetry, and from 36 to 40 clues for
    /// an easy one down to 22 to 26 for an extreme one.
    pub fn newspaper(level: Level) -> Self {
        let clues = match level {
            Level::Easy => 36..=40,
            Level::Medium => 32..=35,
            Level::Hard => 29..=31,
            Level::Expert => 27..=28,
            Level::Extreme => 22..=26,
        };
        Self::new().level(level).clues(clues).symmetry(Symmetry::Rotate180)
    }

    /// The number of clues. Each attempt draws a target in the range and stops there, or at any
    /// number in the range if it gets no further.
    pub fn clues(self, range: RangeInclusive<usize>) -> Self {
        Self { clues: Some(range), ..self }
    }

    /// The level.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The rating. A puzzle that needs nested chains has none, and counts only for a range that
    /// holds everything from 9.5 up.
    pub fn rating(self, range: RangeInclusive<Difficulty>) -> Self {
        Self { rating: Some(range), ..self }
    }

    /// Adds a technique that the [`Rater`](crate::Rater), which always takes the simplest step,
    /// must come to use. Harder ones may be needed too, unless the rating forbids them.
    ///
    /// One that the scale lacks must occur in [`Game::explain`](crate::Game::explain) instead,
    /// before any technique that is taught later. So that seeds last, an XY-Chain need not hold its
    /// own against techniques added since release 0.1, unless [`Constraints::techniques`] has them.
    pub fn requires(self, technique: Technique) -> Self {
        Self { requires: self.requires.with(technique), ..self }
    }

    /// [`Game::explain`](crate::Game::explain) must finish the puzzle when only these techniques
    /// are allowed, and use each one that is [required](Constraints::requires).
    pub fn techniques(self, allowed: Techniques) -> Self {
        Self { techniques: Some(allowed), ..self }
    }

    /// The symmetry of the clues' places.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Whether every clue must be needed; with a symmetry, every group of clues.
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }
}

impl Default for Constraints {
    fn default() -> Self {
        Self::new()
    }
}

/// Why no puzzle can meet some [`Constraints`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ConstraintError(pub(super) Refusal);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the range of clues is empty: {0} is above {1}")]
    ReversedClues(usize, usize),
    #[error("no puzzle with {0} clues has a unique solution; the fewest is 17")]
    TooFewClues(usize),
    #[error("a grid has 81 cells, so it cannot have {0} clues")]
    TooManyClues(usize),
    #[error("no minimal puzzle with more than 40 clues is known")]
    TooManyForMinimal,
    #[error("with {0} symmetry the number of clues is a multiple of 4, or one more")]
    UnevenClues(Symmetry),
    #[error("the range of ratings is empty: {0} is above {1}")]
    ReversedRating(Difficulty, Difficulty),
    #[error("the level {0} and the range of ratings have no value in common")]
    LevelOutsideRating(Level),
    #[error("no step is worth {}", span(*.0, *.1))]
    NoSuchRating(Difficulty, Difficulty),
    #[error("no rating above {0} is told apart; ask for 9.5 and up, which includes nested chains")]
    BeyondRatings(Difficulty),
    #[error("with {0} clues or more, a puzzle never rates above {1}")]
    TooFullToBeHard(usize, Difficulty),
    #[error("a rating below 1.2 takes {0} clues or more, and a puzzle that is not minimal")]
    TooEmptyToBeTrivial(usize),
    #[error("{0} rates {1} or more, above the {2} that is allowed")]
    TechniqueTooHard(Technique, Difficulty, Difficulty),
    #[error("a puzzle that needs nested chains has no rating, only the bound of 9.5 and up")]
    NestedWithRating,
    #[error("{0} is required, so it must be among the techniques")]
    RequiredButNotAllowed(Technique),
    #[error(
        "no explanation uses nested chains, so they cannot be required with a list of techniques"
    )]
    NestedInExplanation,
    #[error("the techniques need a kind of single to place digits with; add `singles`")]
    NoSingles,
}

fn span(low: Difficulty, high: Difficulty) -> String {
    if low == high { low.to_string() } else { format!("from {low} to {high}") }
}
