//! The ways that take turns with a search which thrashes: clauses, and the odds of a killer.

use super::Halt;
use super::clauses::Clauses;
use super::learning::Learner;
use super::sat::BatSat;
use super::search::{Event, Search};
use crate::random::Random;

/// The dead ends in a row after which clauses take over.
const THRASHING: u64 = 4096;
/// They are poor at sums. So there they only get a turn after so many, and one of so many.
const THRASHING_WITH_SUMS: u64 = 256 * THRASHING;
const TURN_OF_CLAUSES: u64 = THRASHING_WITH_SUMS / 64;
/// The odds get a turn of so many dead ends, and the clauses one in so many of those turns.
const TURN_OF_ODDS: u64 = 1000;
const TURNS: u64 = 16;

pub enum Answer {
    Solution(Vec<u8>),
    None,
    Stopped,
}

/// It serves one search.
pub struct Rescue<'a> {
    halt: Halt<'a>,
    clauses: Option<Clauses<'a>>,
    /// What the odds' last turn has learnt of the cells.
    blame: Option<Vec<u32>>,
    /// How many turns had no answer.
    turns: u64,
    /// Tests set this, so that its turns come sooner.
    fixed_patience: Option<u64>,
}

impl<'a> Rescue<'a> {
    pub fn new(halt: Halt<'a>, fixed_patience: Option<u64>) -> Self {
        Self { halt, clauses: None, blame: None, turns: 0, fixed_patience }
    }

    /// The dead ends that a search may meet before the next turn. The odds help soon or not at all, so
    /// their turns grow rarer.
    pub fn patience(&self, search: &Search) -> u64 {
        self.fixed_patience.unwrap_or(match search.has_more_than_houses() {
            false => THRASHING,
            true if !Clauses::can_hold(&search.lanes.parts) => u64::MAX,
            true if !has_odds(search) => THRASHING_WITH_SUMS,
            true if search.network.size > 9 => (self.turns + 1) * THRASHING,
            true => (self.turns + 1) * 16 * THRASHING,
        })
    }

    /// Looks for a solution that a paused search has yet to find, and that is not the `known` one. It
    /// keeps to the options of these `cells`, if any are given.
    pub fn take_turn(&mut self, search: &Search, cells: &[u32], known: &[u8]) -> Answer {
        let answer = match has_odds(search) && self.turns % TURNS != TURNS - 1 {
            true => self.follow_odds(search, cells, known),
            false => self.ask_clauses(search, cells, known),
        };
        self.turns += u64::from(matches!(answer, Answer::Stopped));
        answer
    }

    fn follow_odds(&mut self, search: &Search, cells: &[u32], known: &[u8]) -> Answer {
        let mut search = search.by_odds(cells, Random::new(0, self.turns));
        search.blame = self.blame.take().unwrap_or(search.blame);
        let answer = loop {
            match search.advance(TURN_OF_ODDS) {
                Event::Solution if search.values().eq(known.iter().copied()) => {}
                Event::Solution => break Answer::Solution(search.values().collect()),
                Event::Exhausted => break Answer::None,
                Event::Paused => break Answer::Stopped,
            }
        };
        self.blame = Some(search.blame);
        answer
    }

    fn ask_clauses(&mut self, search: &Search, cells: &[u32], known: &[u8]) -> Answer {
        let has_sums = search.has_more_than_houses();
        let clauses = self.clauses.get_or_insert_with(|| match search.is_random() && !has_sums {
            true => Clauses::new(search, Box::new(BatSat::new(self.halt))),
            false => Clauses::new(search, Box::new(Learner::new(self.halt))),
        });
        clauses.exclude(known);
        clauses.solve(cells, if has_sums { TURN_OF_CLAUSES } else { u64::MAX })
    }
}

fn has_odds(search: &Search) -> bool {
    search.may_change_its_way() && search.lanes.parts.is_empty()
}
