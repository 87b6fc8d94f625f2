//! Other sizes and rules. The rules are data, and one solver serves them all.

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
pub(crate) use constraint::LARGEST_SIZE;
#[cfg(feature = "print")]
pub(crate) use constraint::{Constraint, Type};
pub(crate) use disguise::Disguise;
pub use error::VariantError;
pub(crate) use error::{Defect, Word};
pub(crate) use generate::{Digger, VariantRun};
pub use generate::{Marking, VariantGenerator};
#[cfg(feature = "print")]
pub(crate) use house::Layer;
pub use puzzle::Variant;
pub use rule::Rule;
pub(crate) use rules::Kind;
pub use rules::Rules;
pub(crate) use rules::USUAL_SIZES;
pub(crate) use solver::{Effort, Halt};
pub use solver::{VariantOutcome, VariantSolver};
pub(crate) use spot::{SIZES, Spot, side_of};
pub use symbols::Symbols;
