//! The candidates of a puzzle, the easy deductions, and trials.
//!
//! What returns `None` has met a contradiction, or was halted.

use std::collections::VecDeque;

use super::layout::{DistinctGroup, LevelLayout};
use super::sum::ExactSum;
use crate::bits::bits;
use crate::variant::board::Board;
use crate::variant::propagator::{OneBoard, Propagator};
use crate::variant::solver::Halt;

pub struct Notes<'a> {
    pub layout: &'a LevelLayout,
    /// A bit for each digit that a cell may have.
    pub candidates: Vec<u32>,
    /// How often candidates were removed.
    pub changes: u64,
    /// The groups whose cells have changed, and after their numbers those of the propagators. Cages
    /// and propagators take longest, so they come last.
    stale: VecDeque<usize>,
    is_stale: Vec<bool>,
    /// Where the propagators work, if there are any.
    board: Option<OneBoard>,
    pub halt: Halt<'a>,
}

impl<'a> Notes<'a> {
    pub fn new(layout: &'a LevelLayout, givens: &Board, halt: Halt<'a>) -> Self {
        let all = (1 << layout.size) - 1;
        let digits = |&value: &u8| if value == 0 { all } else { 1 << (value - 1) };
        let mut candidates = Vec::from_iter(givens.values().iter().map(digits));
        layout.digits.iter().for_each(|&(cell, digits)| candidates[cell] &= u32::from(digits));
        let count = layout.groups.len() + layout.propagators.len();
        let (stale, is_stale) = ((0..count).collect(), vec![true; count]);
        Self { layout, candidates, changes: 0, stale, is_stale, board: None, halt }
    }

    pub fn is_solved(&self) -> bool {
        self.candidates.iter().all(|it| it.is_power_of_two())
    }

    /// Leaves a cell only the `allowed` candidates.
    pub fn keep(&mut self, cell: usize, allowed: u32) -> Option<()> {
        if self.candidates[cell] & !allowed != 0 {
            self.candidates[cell] &= allowed;
            self.changes += 1;
            let LevelLayout { groups, groups_of, propagators_of, .. } = self.layout;
            let propagators = propagators_of[cell].iter().map(|at| groups.len() + at);
            for item in groups_of[cell].iter().copied().chain(propagators) {
                match (std::mem::replace(&mut self.is_stale[item], true), groups.get(item)) {
                    (true, _) => {}
                    (false, Some(DistinctGroup { sum: None, .. })) => self.stale.push_front(item),
                    (false, _) => self.stale.push_back(item),
                }
            }
        }
        (self.candidates[cell] != 0).then_some(())
    }

    /// Removes the candidates that cannot make a sum, and returns the digits that it needs.
    pub fn keep_to(&mut self, sum: &ExactSum) -> Option<u32> {
        let fillings = sum.fill(&self.candidates)?;
        fillings.terms.iter().try_for_each(|term| self.keep(term.cell, term.possible))?;
        Some(fillings.required)
    }

    /// Applies singles, cages and constraints until they find nothing.
    pub fn place_singles(&mut self) -> Option<()> {
        let groups = &self.layout.groups;
        while let Some(item) = self.stale.pop_front() {
            self.is_stale[item] = false;
            let Some(DistinctGroup { cells, sum }) = groups.get(item) else {
                self.apply(&self.layout.propagators[item - groups.len()])?;
                continue;
            };
            self.place_singles_in(cells)?;
            sum.iter().try_for_each(|sum| self.keep_to(sum).map(drop))?;
        }
        Some(())
    }

    fn apply(&mut self, propagator: &Propagator) -> Option<()> {
        (self.run(propagator, OneBoard::set) == 0).then_some(())?;
        let mut cells = propagator.cells.iter().map(|&cell| usize::from(cell));
        cells.try_for_each(|cell| self.keep(cell, self.board.as_ref()?.get(cell).into()))
    }

    /// The digits without which the cells of a propagator cannot be filled.
    pub fn required_by(&mut self, propagator: &Propagator) -> u32 {
        self.run(propagator, OneBoard::set_each_without_one) & ((1 << self.layout.size) - 1)
    }

    fn run(&mut self, propagator: &Propagator, load: fn(&mut OneBoard, usize, u16)) -> u32 {
        let board = self.board.get_or_insert_default();
        for cell in propagator.cells.iter().map(|&cell| usize::from(cell)) {
            load(board, cell, self.candidates[cell] as u16);
        }
        board.narrow(propagator)
    }

    pub fn place_singles_in(&mut self, cells: &[usize]) -> Option<()> {
        let (mut once, mut twice, mut placed, mut is_repeated) = (0_u32, 0, 0, false);
        for candidates in cells.iter().map(|&cell| self.candidates[cell]) {
            let digit = if candidates.is_power_of_two() { candidates } else { 0 };
            (is_repeated, placed) = (is_repeated | (placed & digit != 0), placed | digit);
            (twice, once) = (twice | once & candidates, once | candidates);
        }
        let is_house = cells.len() == self.layout.size;
        if is_repeated || is_house && once.count_ones() < cells.len() as u32 {
            return None;
        }
        let hidden = if is_house { once & !twice } else { 0 };
        cells.iter().try_for_each(|&cell| match self.candidates[cell] {
            single if single.is_power_of_two() => Some(()),
            several if several & hidden == 0 => self.keep(cell, !placed),
            several => self.keep(cell, Some(several & hidden).filter(|it| it.is_power_of_two())?),
        })
    }

    /// Removes each candidate from which the easy deductions lead to a contradiction.
    pub fn make_trials(&mut self) -> Option<()> {
        // What a trial places without a contradiction can lead to none itself.
        let mut survivors = vec![0; self.candidates.len()];
        for cell in 0..self.candidates.len() {
            for digit in bits(self.candidates[cell]).map(|digit| 1 << digit) {
                if self.halt.is_due() {
                    return None;
                }
                if self.candidates[cell] & !survivors[cell] & digit == 0 {
                    continue;
                }
                match self.try_out(cell, digit) {
                    Some(reached) => {
                        let placed = survivors.iter_mut().zip(reached);
                        placed.filter(|it| it.1.is_power_of_two()).for_each(|(all, it)| *all |= it);
                    }
                    None => self.keep(cell, !digit).and_then(|()| self.place_singles())?,
                }
            }
        }
        Some(())
    }

    /// The candidates that would be left with a digit in a cell.
    fn try_out(&mut self, cell: usize, digit: u32) -> Option<Vec<u32>> {
        let (before, changes) = (self.candidates.clone(), self.changes);
        let result = self.keep(cell, digit).and_then(|()| self.place_singles());
        self.stale.drain(..).for_each(|group| self.is_stale[group] = false);
        self.changes = changes;
        let reached = std::mem::replace(&mut self.candidates, before);
        result.map(|()| reached)
    }
}
