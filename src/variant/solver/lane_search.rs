//! A search of one puzzle that follows sixteen branches at once, one in each lane of a vector.
//!
//! A sweep applies every house and every propagator to all lanes. A lane in which that finds
//! no single makes a guess, and leaves the other branch on a stack. One that meets a dead end takes
//! the top of that stack. So no lane waits for another, and the steps are the same on every CPU.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::choice::SlotRanking;
use super::lane_rules::LaneRules;
use super::search::{Event, Preference, SearchEffort};
use super::sums::Sums;
use super::tables::SlotTables;
use crate::bits::bits;
use crate::variant::constraint::RulePart;
use crate::variant::propagator::{LANES, LaneBoards, StoredDigits, empty_lanes, if_empty};
use crate::variant::rules::Rules;

const ALL_LANES: u32 = (1 << LANES) - 1;
/// The first guesses are made before any slot has blame. So until it has a solution, the search
/// starts again after so many dead ends, and then each time that they have grown by this factor.
const FIRST_RESTART: u64 = 64;
const RESTART_FACTOR: u64 = 8;

#[derive(Clone, Default)]
pub struct LaneSearch {
    /// The parts of the constraints, and the rules that they come from.
    pub parts: Vec<RulePart>,
    source: Option<Rules>,
    rules: LaneRules,
    /// Whether the `rules` are those of the `source`.
    is_ready: bool,
    choice: SlotRanking,
    area: usize,
    /// How many cells were open at the start.
    open: usize,
    /// The cells of each lane, and the same before the sweep.
    cells: Vec<StoredDigits>,
    before: Vec<StoredDigits>,
    scratch: Vec<[StoredDigits; 2]>,
    /// How many guesses led to each lane.
    depths: [u16; LANES],
    /// A bit for each lane that is being searched, and for each whose solution has yet to be shown.
    busy: u32,
    solved: u32,
    shown: usize,
    /// The boards that wait for a lane, each followed by its depth.
    stack: Vec<u16>,
    /// The stack at the start, and the dead ends at which the search goes back to it.
    first_stack: Vec<u16>,
    restart: u64,
}

impl LaneSearch {
    pub fn set_rules(&mut self, rules: &Rules) {
        let rules = Some(rules).filter(|rules| rules.has_constraints());
        if self.source.as_ref() != rules {
            (self.source, self.is_ready) = (rules.cloned(), false);
            self.parts.clear();
            rules.inspect(|rules| rules.lower(&mut self.parts));
        }
    }

    /// Starts with an empty stack, under the constraints and the houses and sums of the first
    /// search.
    pub fn start(&mut self, tables: &SlotTables, sums: &Sums, open: usize) {
        if !self.is_ready || !sums.all().is_empty() {
            self.rules = LaneRules::new(tables, sums, &self.parts);
        }
        self.is_ready = self.source.is_some();
        self.choice.start(&self.rules);
        self.cells.resize(256, StoredDigits::default());
        self.before.resize(tables.area(), StoredDigits::default());
        (self.area, self.open, self.busy, self.solved) = (tables.area(), open, 0, 0);
        self.stack.clear();
        self.first_stack.clear();
    }

    /// Adds a board, whose first `slots` are its cells. It may be `without` a digit of a cell.
    pub fn add(&mut self, slots: &[u32], without: Option<(usize, usize)>, depth: usize) {
        let start = self.stack.len();
        self.stack.extend(slots.iter().zip(&self.rules.digits).map(|(&it, all)| it as u16 & all));
        without.inspect(|&(cell, digit)| self.stack[start + cell] &= !(1 << digit));
        self.stack.push(depth as u16);
    }

    /// After a pause, the board that comes next.
    pub fn next_board(&self) -> &[u16] {
        &self.stack[self.stack.len() - self.area - 1..][..self.area]
    }

    pub fn drop_next_board(&mut self) {
        self.stack.truncate(self.stack.len() - self.area - 1);
    }

    /// The digit of a cell in the solution that was just found.
    pub fn solution(&self, cell: usize) -> u16 {
        self.cells[cell].0[self.shown % LANES]
    }

    /// Goes on to the next solution, unless the dead ends come to `most` first.
    pub fn advance(
        &mut self,
        most: u64,
        preference: &mut Preference,
        effort: &mut SearchEffort,
    ) -> Event {
        if self.first_stack.is_empty() {
            self.first_stack.clone_from(&self.stack);
            self.restart = effort.dead_ends + FIRST_RESTART;
        }
        while self.solved == 0 {
            if self.busy == 0 && self.stack.is_empty() {
                return Event::Exhausted;
            } else if effort.dead_ends >= most {
                bits(std::mem::take(&mut self.busy)).for_each(|lane| self.push(lane));
                return Event::Paused;
            } else if effort.dead_ends >= self.restart {
                self.stack.clone_from(&self.first_stack);
                (self.busy, self.restart) = (0, self.restart.saturating_mul(RESTART_FACTOR));
            }
            bits(!self.busy & ALL_LANES).for_each(|lane| self.fill(lane));
            let stuck = dispatch!(Level::new(), simd => self.sweep(simd, effort));
            bits(stuck).for_each(|lane| self.guess(lane, preference, effort));
        }
        self.restart = u64::MAX;
        self.shown = self.solved.trailing_zeros() as usize;
        self.solved &= self.solved - 1;
        Event::Solution
    }

    /// Frees the lanes that fail. It returns those that need a guess, whose slots it has chosen.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, effort: &mut SearchEffort) -> u32 {
        let Ok(cells) = <&mut [StoredDigits; 256]>::try_from(&mut self.cells[..]) else { return 0 };
        self.before.copy_from_slice(&cells[..self.area]);
        let boards = &mut LaneBoards { simd, cells, scratch: &mut self.scratch };
        let alive = self.rules.narrow(boards, self.busy, &mut self.choice);
        effort.dead_ends += u64::from((self.busy & !alive).count_ones());
        self.busy = alive;
        // Only a new single is worth another sweep, once there has been a guess.
        let (mut lost, only_singles) =
            (boards.splat(0), boards.splat(if effort.guesses > 0 { !0 } else { 0 }));
        for (now, before) in boards.cells.iter().zip(&self.before) {
            let (now, before) = (now.load(simd), before.load(simd));
            lost |= (now ^ before) & if_empty(now & (now - 1) & only_singles);
        }
        let stuck = alive & empty_lanes(lost);
        if stuck != 0 {
            self.choice.choose(&self.rules, boards, stuck);
        }
        stuck
    }

    fn guess(&mut self, lane: usize, preference: &mut Preference, effort: &mut SearchEffort) {
        let digits = |cell: usize| self.cells[cell].0[lane % LANES];
        if effort.guesses == 0 {
            let open = (0..self.area).filter(|&cell| !digits(cell).is_power_of_two()).count();
            effort.propagated += std::mem::take(&mut self.open).saturating_sub(open);
        }
        let Some((cell, digit)) = self.choice.candidate(lane, &self.rules, digits, preference)
        else {
            (self.busy, self.solved) = (self.busy ^ 1 << lane, self.solved | 1 << lane);
            return;
        };
        self.cells[cell].0[lane] &= !(1 << digit);
        self.push(lane);
        self.cells[cell].0[lane] = 1 << digit;
        self.depths[lane] += 1;
        (effort.guesses, effort.depth) =
            (effort.guesses + 1, effort.depth.max(self.depths[lane].into()));
    }

    fn push(&mut self, lane: usize) {
        self.stack.extend(self.cells[..self.area].iter().map(|cell| cell.0[lane % LANES]));
        self.stack.push(self.depths[lane]);
    }

    /// Gives an idle lane the top of the stack, if there is one.
    fn fill(&mut self, lane: usize) {
        let Some(depth) = self.stack.pop() else { return };
        let board = self.stack.drain(self.stack.len() - self.area..);
        for (cell, &digits) in self.cells.iter_mut().zip(board.as_slice()) {
            cell.0[lane % LANES] = digits;
        }
        (self.depths[lane], self.busy) = (depth, self.busy | 1 << lane);
    }
}
