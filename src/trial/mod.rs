//! How much trial and error a puzzle takes, when singles are the only rule.
//!
//! Both measures are facts about the puzzle, so no order of search and no back end changes them.

mod backdoor;
mod board;
mod depth;
mod lanes;
mod refute;

pub use backdoor::backdoor;
pub use depth::depth;
pub use lanes::Lanes;

use crate::grid::{Candidates, Grid};

/// Either of them.
pub type Measure = fn(&mut Lanes, Candidates, &Grid, &dyn Fn() -> bool) -> Option<u8>;
