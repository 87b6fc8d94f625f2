//! How hard a puzzle is, on the scale of Sudoku Explainer 1.2.1.
//!
//! The rater solves the puzzle as that program would, always by the first family of techniques
//! that finds anything, and reports the value of the hardest step.

mod difficulty;
mod families;
mod rater;
mod record;
mod singles;
mod values;

pub use difficulty::{Difficulty, Level, ParseDifficultyError, ParseLevelError};
pub use rater::{RateError, Rater};
pub use record::Rating;
pub(super) use values::{chain_value, nested_value, step_value, tier_bonus};
