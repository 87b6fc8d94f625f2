//! Removing clues while the solution stays unique, from many puzzles at once.
//!
//! Each round asks the solver one question about every puzzle, which keeps its lanes full. Most
//! removals need no question: if the other clues force the digit directly, it can go.

use super::clues::IndexedClues;
use crate::grid::{Candidates, Cell, CellSet, Digit, DigitSet, Grid, Symmetry};
use crate::random::Random;
use crate::solver::{Goal, Outcome, Solver, Status};

/// The groups of cells that a symmetry keeps together.
#[derive(Clone, Debug)]
pub struct Groups {
    pub all: Vec<CellSet>,
    /// The size of the large ones. Any others are single cells.
    pub size: usize,
}

impl Groups {
    pub fn of(symmetry: Symmetry) -> Self {
        let all: Vec<_> = symmetry.groups().collect();
        Self { size: all.iter().map(|group| group.len()).max().unwrap_or(1), all }
    }

    /// The cells that are groups of their own among larger ones.
    fn singles(&self) -> CellSet {
        self.all.iter().filter(|group| group.len() < self.size).copied().flatten().collect()
    }

    /// Whether some groups hold exactly so many cells.
    pub fn add_up_to(&self, cells: usize) -> bool {
        cells % self.size <= self.singles().len()
    }
}

/// A puzzle with one solution, from which clues are being removed.
#[derive(Clone)]
pub struct ClueRemoval {
    marks: Candidates,
    givens: Grid,
    clues: IndexedClues,
    original: CellSet,
    /// The groups that are yet to be tried, the last first.
    order: [u8; 81],
    untried: usize,
    /// The number of clues at which to stop. Without one, the result is minimal.
    target: Option<usize>,
    /// The cells that the solver is being asked about.
    pending: CellSet,
}

impl ClueRemoval {
    /// Draws the order in which the groups of `givens` are tried.
    pub fn new(givens: &Grid, groups: &Groups, target: Option<usize>, random: &mut Random) -> Self {
        let (clues, mut order, mut untried) = (IndexedClues::of(givens), [0; 81], 0);
        for (number, &group) in (0..).zip(&groups.all) {
            order[untried] = number;
            untried += usize::from(!(group & clues.cells()).is_empty());
        }
        random.shuffle(&mut order[..untried]);
        let (marks, original, pending) = (givens.into(), clues.cells(), CellSet::EMPTY);
        Self { marks, givens: *givens, clues, original, order, untried, target, pending }
    }

    /// Lets pencil marks, whose givens these are, help to keep the solution unique.
    pub fn with_marks(self, marks: Candidates) -> Self {
        Self { marks, ..self }
    }

    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The clues that have gone.
    pub fn removed(&self) -> CellSet {
        self.original - self.clues.cells()
    }

    /// Removes groups until it comes to one that needs the solver, and leaves that pending.
    fn advance(&mut self, groups: &Groups, singles: CellSet) -> bool {
        while self.untried > 0 && self.target.is_none_or(|it| self.clues.cells().len() > it) {
            self.untried -= 1;
            self.pending = groups.all[usize::from(self.order[self.untried])] & self.clues.cells();
            if !self.keeps_target_in_reach(groups, singles) {
                continue;
            }
            let mut is_forced = true;
            for cell in self.pending {
                self.clues.toggle(cell, self.digit(cell));
                is_forced &= self.clues.forces(cell, self.digit(cell));
            }
            if !is_forced {
                return true;
            }
            self.remove_pending();
        }
        false
    }

    /// Whether, without the pending group, the untried ones can still add up to the target.
    fn keeps_target_in_reach(&self, groups: &Groups, singles: CellSet) -> bool {
        let Some(target) = self.target.filter(|_| groups.size > 1) else { return true };
        let untried = self.order[..self.untried].iter().map(|&it| groups.all[usize::from(it)]);
        let mut singles = untried.filter(|group| group.is_subset(singles));
        match (self.clues.cells() - self.pending).len().checked_sub(target) {
            Some(excess) => (0..excess % groups.size).all(|_| singles.next().is_some()),
            None => false,
        }
    }

    /// The puzzle to put to the solver. For a single cell it is enough to look for a solution
    /// with another digit there.
    fn trial(&self, goal: Goal, trial: &mut Candidates) {
        *trial = self.marks;
        for cell in self.pending {
            trial[cell] = if goal == Goal::Uniqueness { DigitSet::ALL } else { !self.marks[cell] };
        }
    }

    fn remove_pending(&mut self) {
        for cell in self.pending {
            self.marks[cell] = DigitSet::ALL;
            self.givens.set(cell, None);
        }
    }

    fn keep_pending(&mut self) {
        for cell in self.pending {
            self.clues.toggle(cell, self.digit(cell));
        }
    }

    #[inline]
    fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.givens.values()[cell.index()]) - 1)
    }
}

/// One thread's solver, and room for a round of questions.
#[derive(Clone, Debug)]
pub struct ClueRemover {
    pub solver: Solver,
    /// The removals that are not finished.
    active: Vec<usize>,
    trials: Vec<Candidates>,
    outcomes: Vec<Outcome>,
}

impl ClueRemover {
    pub fn new(solver: Solver) -> Self {
        Self { solver, active: Vec::new(), trials: Vec::new(), outcomes: Vec::new() }
    }

    /// Takes every removal to its end.
    pub fn finish(&mut self, removals: &mut [ClueRemoval], groups: &Groups) {
        let goal = if groups.size == 1 { Goal::FirstSolution } else { Goal::Uniqueness };
        let singles = groups.singles();
        self.active.extend(0..removals.len());
        self.trials.resize(removals.len(), Candidates::ALL);
        while !self.active.is_empty() {
            self.active.retain(|&index| removals[index].advance(groups, singles));
            self.trials.truncate(self.active.len());
            for (&index, trial) in self.active.iter().zip(&mut self.trials) {
                removals[index].trial(goal, trial);
            }
            self.solver.solve_batch(&self.trials, goal, &mut self.outcomes);
            for (&index, outcome) in self.active.iter().zip(&self.outcomes) {
                match outcome.status() {
                    Status::Solved | Status::Multiple => removals[index].keep_pending(),
                    _ => removals[index].remove_pending(),
                }
            }
        }
    }
}
