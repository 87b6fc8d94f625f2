//! Puzzles of other sizes and rules.
//!
//! The rules are data. [`Rules`] holds the houses and the cages, and each [constraint] is lowered
//! to a few kinds of part: the digits that one cell may have, cells that differ, a table of pairs,
//! a weighted sum, and a small automaton along a line. The [solver], the [levels](level) and the
//! [keys](canon) know only those, so one of each serves every kind of puzzle.

mod board;
mod cages;
mod canon;
mod cells;
mod constraint;
mod disguise;
mod error;
mod generate;
mod house;
mod level;
pub(crate) mod notation;
mod propagator;
mod puzzle;
mod rule;
pub(crate) mod rule_names;
mod rules;
mod solver;
mod spot;
mod symbols;

pub use board::Board;
pub(crate) use cells::{Cells, NUMBER};
#[cfg(feature = "cli")]
pub(crate) use constraint::LARGEST_SIZE;
#[cfg(feature = "print")]
pub(crate) use constraint::{Constraint, Type};
pub(crate) use disguise::Disguise;
pub use error::VariantError;
pub(crate) use error::{Defect, Word};
pub use generate::{Marking, VariantGenerator};
pub(crate) use generate::{VariantDigger, VariantRun};
#[cfg(feature = "print")]
pub(crate) use house::Layer;
pub use puzzle::Variant;
pub use rule::Rule;
pub use rules::Rules;
pub(crate) use rules::RulesName;
pub(crate) use rules::USUAL_SIZES;
pub(crate) use solver::{Halt, SearchEffort};
pub use solver::{VariantOutcome, VariantSolver};
pub(crate) use spot::{SIZES, Spot, side_of};
pub use symbols::Symbols;
