//! The candidates of a puzzle, the easy deductions, and trials.
//!
//! What returns `None` has met a contradiction, or was halted.

use std::collections::VecDeque;

use super::layout::{Group, Layout};
use super::sum::Sum;
use crate::bits::bits;
use crate::variant::board::Board;
use crate::variant::solver::Halt;

pub struct Notes<'a> {
    pub layout: &'a Layout,
    /// A bit for each digit that a cell may have.
    pub candidates: Vec<u32>,
    /// How often candidates were removed.
    pub changes: u64,
    /// The groups whose cells have changed. Cages take longest, so they come last.
    stale: VecDeque<usize>,
    is_stale: Vec<bool>,
    pub halt: Halt<'a>,
}

impl<'a> Notes<'a> {
    pub fn new(layout: &'a Layout, givens: &Board, halt: Halt<'a>) -> Self {
        let all = (1 << layout.size) - 1;
        let digits = |&value: &u8| if value == 0 { all } else { 1 << (value - 1) };
        let (candidates, groups) =
            (givens.values().iter().map(digits).collect(), layout.groups.len());
        let (stale, is_stale) = ((0..groups).collect(), vec![true; groups]);
        Self { layout, candidates, changes: 0, stale, is_stale, halt }
    }

    pub fn is_solved(&self) -> bool {
        self.candidates.iter().all(|it| it.is_power_of_two())
    }

    /// Leaves a cell only the `allowed` candidates.
    pub fn keep(&mut self, cell: usize, allowed: u32) -> Option<()> {
        if self.candidates[cell] & !allowed != 0 {
            self.candidates[cell] &= allowed;
            self.changes += 1;
            for &group in &self.layout.groups_of[cell] {
                match std::mem::replace(&mut self.is_stale[group], true) {
                    true => {}
                    false if self.layout.groups[group].sum.is_some() => self.stale.push_back(group),
                    false => self.stale.push_front(group),
                }
            }
        }
        (self.candidates[cell] != 0).then_some(())
    }

    /// Removes the candidates that cannot make a sum, and returns the digits that it needs.
    pub fn keep_to(&mut self, sum: &Sum) -> Option<u32> {
        let fillings = sum.fill(&self.candidates)?;
        fillings.terms.iter().try_for_each(|term| self.keep(term.cell, term.possible))?;
        Some(fillings.required)
    }

    /// Applies singles and cages until they find nothing.
    pub fn place_singles(&mut self) -> Option<()> {
        while let Some(group) = self.stale.pop_front() {
            self.is_stale[group] = false;
            let Group { cells, sum } = &self.layout.groups[group];
            self.place_singles_in(cells)?;
            sum.iter().try_for_each(|sum| self.keep_to(sum).map(drop))?;
        }
        Some(())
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

    /// Removes each candidate from which singles and cages lead to a contradiction.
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
