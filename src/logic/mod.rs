//! Solving as a person would: techniques, the steps that they give, and words for those steps.

mod blockers;
mod candidate;
mod chain;
mod deduction;
mod diagram;
mod forcing;
mod game;
mod grounds;
mod mistake;
mod patterns;
mod position;
mod rating;
mod step;
mod teaching;
mod technique;
mod words;

pub use candidate::Candidate;
pub use chain::Link;
pub use diagram::{Diagram, stack_svg};
pub use game::Game;
pub use mistake::PlayerMistake;
pub use rating::{
    Difficulty, Level, ParseDifficultyError, ParseLevelError, RateError, Rater, Rating, base_value,
};
pub use step::Step;
pub use teaching::explanation;
pub use technique::{ParseTechniqueError, Technique, Techniques};
pub use words::{Language, ParseLanguageError, Remark};

use candidate::CandidateSet;
use chain::{Branch, Cause, Chain, Node, Proof};
use deduction::{Deduction, Escape, Flow, Reason, Subset, Visit};
use position::Position;

crate::grid::debug_as_display!(Candidate, Difficulty);
