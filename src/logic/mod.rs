//! Solving as a person would: techniques, the steps that they give, and words for those steps.

mod candidate;
mod chain;
mod deduction;
mod diagram;
mod explainable;
mod forcing;
mod game;
mod mistake;
mod position;
mod rating;
mod step;
mod step_finder;
mod techniques;
mod words;

pub use candidate::Candidate;
pub use chain::Link;
pub use diagram::{Diagram, stack_svg};
pub use forcing::Stop;
pub use game::Game;
pub use mistake::PlayerMistake;
pub use rating::{
    Difficulty, Level, ParseDifficultyError, ParseLevelError, RateError, Rater, Rating,
};
pub use step::Step;
pub use step_finder::explanation;
pub use techniques::{ParseTechniqueError, Technique, Techniques};
pub use words::{Language, ParseLanguageError, Remark};

use candidate::CandidateSet;
use chain::{Branch, Chain, ChainNode, NodeCause, ProofKind};
use deduction::{Deduction, Flow, OnDeduction, Query, Subset};
use diagram::MarkKind;
use explainable::{Explainable, Grounds};
use position::Position;
use techniques::Reason;
use words::{Words, say};

crate::grid::debug_as_display!(Candidate, Difficulty);
