//! What is timed, and how it did.

use crate::named::named_enum;
use crate::{Backend, Goal};

named_enum! {
    /// What a time covers.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub enum Measure {
        /// Puzzles in memory to outcomes in memory.
        #[default]
        SolvingAlone = "solving alone",
        /// A whole process, less its start-up.
        EndToEnd = "end to end",
        /// Whatever a peer timed itself.
        OwnTiming = "own timing",
    }
}

/// How one solver did on one workload.
#[derive(Default)]
pub struct Timing {
    /// The solver's name, unless it is ours.
    pub peer: Option<String>,
    pub measure: Measure,
    pub backend: Option<Backend>,
    pub threads: Option<usize>,
    /// Whether its solutions were seen, and right.
    pub is_checked: bool,
    /// How many puzzles each turn has.
    pub puzzles: usize,
    /// The seconds of a turn with one puzzle, for a process.
    pub start_up: Option<f64>,
    /// The seconds of each turn.
    pub seconds: Vec<f64>,
    /// Why it failed. Its times then mean nothing.
    pub failure: Option<String>,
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

    pub fn is_ok(&self) -> bool {
        self.failure.is_none()
    }

    pub fn speed(&self) -> Option<Speed> {
        let mut rates = Vec::from_iter(self.seconds.iter().map(|&seconds| self.rate(seconds)));
        rates.sort_by(f64::total_cmp);
        let (&slowest, &fastest) = (rates.first()?, rates.last()?);
        let median = rates[(rates.len() - 1) / 2].midpoint(rates[rates.len() / 2]);
        self.is_ok().then_some(Speed { median, slowest, fastest })
    }

    /// The puzzles a second of a turn, beyond the start-up and its one puzzle. If the turn is
    /// hardly longer than that, as for a program that does nothing, all of it counts.
    fn rate(&self, seconds: f64) -> f64 {
        match self.start_up.filter(|start_up| 1.25 * start_up < seconds && self.puzzles > 1) {
            Some(start_up) => (self.puzzles - 1) as f64 / (seconds - start_up),
            None => self.puzzles as f64 / seconds,
        }
    }

    pub fn start_up_millis(&self) -> Option<f64> {
        self.is_ok().then_some(1e3 * self.start_up?)
    }

    /// What was not checked of a peer that did not fail. Solutions do not show whether it looked
    /// for a second one.
    pub fn caveat(&self, goal: Goal) -> Option<&'static str> {
        let caveat = match (self.is_checked, goal == Goal::Uniqueness) {
            (true, false) => return None,
            (true, true) => "its verdicts on uniqueness are unchecked",
            (false, false) => "its answers are unchecked",
            (false, true) => "its answers are unchecked, and so are its verdicts on uniqueness",
        };
        (self.is_ok() && self.peer.is_some()).then_some(caveat)
    }
}
