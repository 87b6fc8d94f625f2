//! Questions about collections: duplicates, needless clues, and how good predictions are.

mod accuracy;
mod equivalence;
mod key_map;
mod minimal;
mod score;
mod set;

pub use accuracy::{Accuracy, Correctness, Grade};
pub use equivalence::{Equivalence, Key};
pub use key_map::KeyMap;
pub use score::{PredictionMistake, Score};
pub use set::PuzzleSet;
