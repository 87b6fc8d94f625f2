//! What is timed, and how it did.

use crate::Backend;
use crate::named::named_enum;

/// Something to time.
pub trait Entrant {
    /// Solves the sample once. Returns the seconds that a puzzle took, or why the turn failed.
    fn turn(&mut self) -> Result<f64, String>;

    /// Its timing in the results, given the outcome of its turns.
    fn timing(&self, seconds: Result<Vec<f64>, String>) -> Timing;
}

named_enum! {
    /// What a time covers.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Measure {
        /// Puzzles in memory to outcomes in memory.
        SolvingAlone = "solving alone",
        /// A whole process.
        EndToEnd = "end to end",
        /// Whatever a peer timed itself.
        OwnTiming = "own timing",
    }
}

/// How one entrant did on one workload.
pub struct Timing {
    /// Its name, unless it is ours.
    pub peer: Option<String>,
    pub measure: Measure,
    pub backend: Option<Backend>,
    pub threads: Option<usize>,
    /// Whether its solutions were seen, and right.
    pub is_checked: bool,
    /// The seconds that a puzzle took in each turn, or why it failed.
    pub seconds: Result<Vec<f64>, String>,
}

/// Puzzles a second, over the turns.
#[derive(Clone, Copy)]
pub struct Speed {
    pub median: f64,
    pub slowest: f64,
    pub fastest: f64,
}

impl Speed {
    pub fn spread(self) -> f64 {
        (self.fastest - self.slowest) / (2.0 * self.median)
    }
}

impl Timing {
    pub fn name(&self) -> &str {
        self.peer.as_deref().unwrap_or("ninefold")
    }

    pub fn rate(&self) -> Option<Speed> {
        let mut rates: Vec<_> = self.seconds.as_ref().ok()?.iter().map(|it| it.recip()).collect();
        rates.sort_by(f64::total_cmp);
        let (&slowest, &fastest) = (rates.first()?, rates.last()?);
        let median = rates[(rates.len() - 1) / 2].midpoint(rates[rates.len() / 2]);
        Some(Speed { median, slowest, fastest })
    }

    pub fn is_our_program(&self) -> bool {
        self.peer.is_none() && self.measure == Measure::EndToEnd
    }
}
