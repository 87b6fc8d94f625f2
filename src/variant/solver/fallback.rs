//! The methods that take turns with a search which stalls: clauses, and the odds of a killer.

use super::Halt;
use super::clauses::Clauses;
use super::learning::LearningSolver;
use super::sat::BatSat;
use super::search::{Event, SlotSearch};
use crate::random::Random;

/// The dead ends in a row after which clauses take over.
const STALL: u64 = 4096;
/// Clauses are poor at sums, so there they wait for this many dead ends, and get a short turn.
const STALL_WITH_SUMS: u64 = 256 * STALL;
const TURN_OF_CLAUSES: u64 = STALL_WITH_SUMS / 64;
/// The dead ends in one turn of the odds. One of every `TURNS` turns goes to the clauses instead.
const TURN_OF_ODDS: u64 = 1000;
const TURNS: u64 = 16;

pub enum TurnResult {
    Solution(Vec<u8>),
    None,
    Stopped,
}

/// What is kept between the turns of one search.
pub struct SearchFallback<'a> {
    halt: Halt<'a>,
    clauses: Option<Clauses<'a>>,
    /// The blame of each cell after the last turn of the odds.
    blame: Option<Vec<u32>>,
    /// How many turns had no answer.
    turns: u64,
    /// Tests set this, so that its turns come sooner.
    fixed_patience: Option<u64>,
}

impl<'a> SearchFallback<'a> {
    pub fn new(halt: Halt<'a>, fixed_patience: Option<u64>) -> Self {
        Self { halt, clauses: None, blame: None, turns: 0, fixed_patience }
    }

    /// The dead ends that a search may meet before the next turn. The odds help soon or not at all,
    /// so their turns grow rarer.
    pub fn patience(&self, search: &SlotSearch) -> u64 {
        self.fixed_patience.unwrap_or(match search.has_more_than_houses() {
            false => STALL,
            true if !Clauses::can_hold(&search.lanes.parts) => u64::MAX,
            true if !has_odds(search) => STALL_WITH_SUMS,
            true if search.tables.size > 9 => (self.turns + 1) * STALL,
            true => (self.turns + 1) * 16 * STALL,
        })
    }

    /// Looks for a solution that a paused search has yet to find, and that is not the `known` one.
    /// It keeps to the options of these `cells`, if any are given.
    pub fn take_turn(&mut self, search: &SlotSearch, cells: &[u32], known: &[u8]) -> TurnResult {
        let answer = match has_odds(search) && self.turns % TURNS != TURNS - 1 {
            true => self.follow_odds(search, cells, known),
            false => self.ask_clauses(search, cells, known),
        };
        self.turns += u64::from(matches!(answer, TurnResult::Stopped));
        answer
    }

    fn follow_odds(&mut self, search: &SlotSearch, cells: &[u32], known: &[u8]) -> TurnResult {
        let mut search = search.by_odds(cells, Random::new(0, self.turns));
        search.blame = self.blame.take().unwrap_or(search.blame);
        let answer = loop {
            match search.advance(TURN_OF_ODDS) {
                Event::Solution if search.values().eq(known.iter().copied()) => {}
                Event::Solution => break TurnResult::Solution(search.values().collect()),
                Event::Exhausted => break TurnResult::None,
                Event::Paused => break TurnResult::Stopped,
            }
        };
        self.blame = Some(search.blame);
        answer
    }

    fn ask_clauses(&mut self, search: &SlotSearch, cells: &[u32], known: &[u8]) -> TurnResult {
        let has_sums = search.has_more_than_houses();
        let clauses = self.clauses.get_or_insert_with(|| match search.is_random() && !has_sums {
            true => Clauses::new(search, Box::new(BatSat::new(self.halt))),
            false => Clauses::new(search, Box::new(LearningSolver::new(self.halt))),
        });
        clauses.exclude(known);
        clauses.solve(cells, if has_sums { TURN_OF_CLAUSES } else { u64::MAX })
    }
}

fn has_odds(search: &SlotSearch) -> bool {
    search.can_switch_method() && search.lanes.parts.is_empty()
}
