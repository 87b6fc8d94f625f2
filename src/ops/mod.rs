//! What the product does, a file an operation. Each has a schema for its rows, and totals. The
//! command line, the Python package and the public interface all run these.

pub mod canon;
#[cfg(feature = "print")]
pub mod cards;
pub mod count;
#[cfg(feature = "io")]
pub mod dedupe;
pub mod enumerate;
pub mod explain;
pub mod generate;
pub mod graded;
pub mod hint;
#[cfg(feature = "io")]
pub mod keys;
pub mod list;
#[cfg(feature = "io")]
pub mod matching;
pub mod minimize;
pub mod moves;
pub mod play;
pub mod progress;
pub mod rate;
pub mod recipe;
pub mod repair;
pub mod sample;
pub mod score;
pub mod shuffle;
pub mod solve;
pub mod solved;
#[cfg(feature = "io")]
pub mod split;
#[cfg(feature = "io")]
pub mod split_counts;
pub mod step;
#[cfg(feature = "io")]
pub mod validate;
