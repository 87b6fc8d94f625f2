//! Solving as a person would: techniques, the steps that they give, and words for those steps.

mod candidate;
mod chain;
mod deduction;
mod diagram;
mod explain;
mod forcing;
mod game;
mod mistake;
mod position;
mod rating;
mod step;
mod teaching;
mod techniques;
mod words;

pub use candidate::Candidate;
pub use chain::Link;
pub use diagram::{Diagram, stack_svg};
pub use game::Game;
pub use mistake::PlayerMistake;
pub use rating::{
    Difficulty, Level, ParseDifficultyError, ParseLevelError, RateError, Rater, Rating,
};
pub use step::Step;
pub use teaching::explanation;
pub use techniques::{ParseTechniqueError, Technique, Techniques};
pub use words::{Language, ParseLanguageError, Remark};

use candidate::CandidateSet;
use chain::{Branch, Cause, Chain, Node, Proof};
use deduction::{Deduction, Flow, Query, Subset, Visit};
use diagram::Legend;
use explain::{Explain, Grounds};
use position::Position;
use techniques::Reason;
use words::{Words, say};

crate::grid::debug_as_display!(Candidate, Difficulty);
