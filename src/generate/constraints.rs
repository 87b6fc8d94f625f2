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
/// assert!(error.to_string().starts_with("x-wing rates 3.2 or more"));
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

    /// The rating. The generator does not rate a puzzle that needs nested chains, so such a puzzle
    /// counts only for a range that holds everything from 9.5 up. Other puzzles from 9.5 are very
    /// rare, and those from 10.0 far more so.
    pub fn rating(self, range: RangeInclusive<Difficulty>) -> Self {
        Self { rating: Some(range), ..self }
    }

    /// Adds a technique that the [`Rater`](crate::Rater), which always takes the simplest step,
    /// must come to use. Harder ones may be needed too, unless the rating forbids them.
    ///
    /// One that the scale lacks must occur in [`Game::explain`](crate::Game::explain) instead,
    /// before any technique that is taught later. So that a seed keeps its puzzles, the explanation
    /// for an XY-Chain leaves out the techniques added since release 0.1, unless
    /// [`Constraints::techniques`] has them.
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
#[error("{0}")]
pub struct ConstraintError(pub(super) String);
