//! What is timed, and how it did.

use crate::named::named_enum;
use crate::{Backend, Goal};

/// Something to time.
pub trait Entrant {
    /// Solves so many of the puzzles, from the first on, and returns the seconds that this took.
    /// With `checks`, it must look at the answers.
    fn turn(&mut self, puzzles: usize, checks: bool) -> Result<f64, String>;

    /// Whether a turn takes some time before its first puzzle.
    fn has_start_up(&self) -> bool;

    fn description(&self) -> Description;
}

named_enum! {
    /// What a time covers.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Measure {
        /// Puzzles in memory to outcomes in memory.
        SolvingAlone = "solving alone",
        /// A whole process, less its start-up.
        EndToEnd = "end to end",
        /// Whatever a peer timed itself.
        OwnTiming = "own timing",
    }
}

pub struct Description {
    /// Its name, unless it is ours.
    pub peer: Option<String>,
    pub measure: Measure,
    pub backend: Option<Backend>,
    pub threads: Option<usize>,
    /// Whether its solutions were seen, and right.
    pub is_checked: bool,
}

/// An entrant's timed turns.
pub struct Turns {
    /// How many puzzles each has.
    pub puzzles: usize,
    /// The seconds of a turn with one puzzle, for a process.
    pub start_up: Option<f64>,
    pub seconds: Vec<f64>,
}

impl Turns {
    /// The puzzles a second of a turn, beyond the start-up and its one puzzle. If they are lost in
    /// that, as for a program that does nothing, the whole turn counts.
    fn rate(&self, seconds: f64) -> f64 {
        match self.start_up.filter(|start_up| 1.25 * start_up < seconds && self.puzzles > 1) {
            Some(start_up) => (self.puzzles - 1) as f64 / (seconds - start_up),
            None => self.puzzles as f64 / seconds,
        }
    }
}

/// How one entrant did on one workload.
pub struct Timing {
    pub entrant: Description,
    /// Or why it failed.
    pub turns: Result<Turns, String>,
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
        self.entrant.peer.as_deref().unwrap_or("ninefold")
    }

    pub fn is_peer(&self) -> bool {
        self.entrant.peer.is_some()
    }

    pub fn rate(&self) -> Option<Speed> {
        let turns = self.turns.as_ref().ok()?;
        let mut rates = Vec::from_iter(turns.seconds.iter().map(|&seconds| turns.rate(seconds)));
        rates.sort_by(f64::total_cmp);
        let (&slowest, &fastest) = (rates.first()?, rates.last()?);
        let median = rates[(rates.len() - 1) / 2].midpoint(rates[rates.len() / 2]);
        Some(Speed { median, slowest, fastest })
    }

    pub fn start_up_millis(&self) -> Option<f64> {
        Some(1e3 * self.turns.as_ref().ok()?.start_up?)
    }

    /// What was not checked of an entrant that did not fail. Solutions do not show whether a peer
    /// looked for a second one.
    pub fn caveat(&self, goal: Goal) -> Option<&'static str> {
        if self.turns.is_err() || !self.is_peer() {
            return None;
        }
        match (self.entrant.is_checked, goal == Goal::Uniqueness) {
            (true, false) => None,
            (true, true) => Some("its verdicts on uniqueness are unchecked"),
            (false, false) => Some("its answers are unchecked"),
            (false, true) => {
                Some("its answers are unchecked, and so are its verdicts on uniqueness")
            }
        }
    }

    pub fn is_our_program(&self) -> bool {
        !self.is_peer() && self.entrant.measure == Measure::EndToEnd
    }
}
