//! Removing the clues that a puzzle can do without.

use std::iter;

use crate::grid::Symmetry;
use crate::logic::Level;
use crate::random::Random;
use crate::variant::board::Board;
use crate::variant::level::LevelFinder;
use crate::variant::puzzle::Variant;
use crate::variant::solver::{Halt, VariantSolver};

/// What shows that the solution is still the only one.
#[derive(Clone, Copy)]
pub enum UniquenessProof {
    /// A search, which may give up after so many dead ends. The clues then stay.
    Search(Option<u64>),
    /// The deductions up to the ceiling, which finish the puzzle.
    Deductions,
}

/// Tries the clues of a puzzle that has only this solution.
pub struct VariantDigger<'a> {
    pub solver: &'a mut VariantSolver,
    pub solution: &'a Board,
    /// Groups of clues go together.
    pub symmetry: Symmetry,
    pub(super) proof: UniquenessProof,
    /// Clues stay if the puzzle would be above this level without them.
    pub(super) ceiling: Option<(Level, LevelFinder)>,
    pub halt: Halt<'a>,
}

impl<'a> VariantDigger<'a> {
    /// One that removes all that can go, within the solver's timeout.
    pub fn new(
        solver: &'a mut VariantSolver,
        solution: &'a Board,
        symmetry: Symmetry,
        is_stopped: &'a dyn Fn() -> bool,
    ) -> Self {
        let halt = Halt::new(solver.timeout, is_stopped);
        Self {
            solver,
            solution,
            symmetry,
            proof: UniquenessProof::Search(None),
            ceiling: None,
            halt,
        }
    }

    /// Removes clues in a random order, down to the `fewest`. `None` if it is halted.
    pub fn dig(
        &mut self,
        mut puzzle: Variant,
        fewest: usize,
        random: &mut Random,
    ) -> Option<Variant> {
        let (mut groups, mut clues) = (self.groups(&puzzle), puzzle.givens.clue_count());
        random.shuffle(&mut groups);
        for group in groups {
            if clues >= fewest + group.len() && self.remove(&mut puzzle, &group)? {
                clues -= group.len();
            }
        }
        Some(puzzle)
    }

    /// The first clues that are not needed, if there are any. `None` if it is halted.
    pub fn spare(&mut self, mut puzzle: Variant) -> Option<Vec<usize>> {
        for group in self.groups(&puzzle) {
            if self.remove(&mut puzzle, &group)? {
                return Some(group);
            }
        }
        Some(Vec::new())
    }

    /// Removes some clues if the solution stays the only one, and tells whether it does.
    pub(super) fn remove(&mut self, puzzle: &mut Variant, group: &[usize]) -> Option<bool> {
        group.iter().for_each(|&cell| puzzle.givens.values[cell] = 0);
        let is_within = |(ceiling, finder): &mut (Level, LevelFinder)| {
            finder.level(&puzzle.givens, *ceiling, self.halt) <= *ceiling
        };
        let can_go = match self.proof {
            UniquenessProof::Search(patience) => {
                self.solver.can_differ(puzzle, (self.solution, group), patience, self.halt)
                    == Some(false)
                    && self.ceiling.as_mut().is_none_or(is_within)
            }
            UniquenessProof::Deductions => self.ceiling.as_mut().is_some_and(is_within),
        };
        if !can_go {
            group.iter().for_each(|&cell| puzzle.givens.values[cell] = self.solution.values[cell]);
        }
        (!self.halt.is_due()).then_some(can_go)
    }

    /// The clues that mirror each other, in reading order.
    fn groups(&self, puzzle: &Variant) -> Vec<Vec<usize>> {
        let (size, values) = (puzzle.rules.size(), puzzle.givens.values());
        let group = |first: usize| {
            let next =
                |&cell: &usize| Some(self.symmetry.image_on(size, cell)).filter(|&it| it != first);
            let mut group: Vec<_> =
                iter::successors(Some(first), next).filter(|&cell| values[cell] != 0).collect();
            group.sort_unstable();
            (group.first() == Some(&first)).then_some(group)
        };
        (0..values.len()).filter_map(group).collect()
    }
}
