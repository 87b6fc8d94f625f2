//! Solving as a person would: techniques, the steps that they give, and words for those steps.

#![allow(dead_code, unused_imports)]

mod candidate;
mod chain;
mod deduction;
mod forcing;
mod patterns;
mod position;
mod rating;
mod technique;

pub use candidate::Candidate;
pub use rating::{
    Difficulty, Level, ParseDifficultyError, ParseLevelError, RateError, Rater, Rating,
};
pub use technique::{ParseTechniqueError, Technique, Techniques};

use candidate::CandidateSet;
use chain::{Branch, Cause, Chain, Node, Proof};
use deduction::{Deduction, Escape, Reason, Search, Subset, Visit};
use position::Position;
