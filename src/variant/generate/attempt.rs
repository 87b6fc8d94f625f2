//! One attempt at a puzzle: it draws cages on a full grid, and removes clues and needless
//! constraints.

use super::constraints::says_something;
use super::dig::{UniquenessProof, VariantDigger};
use super::generator::VariantGenerator;
use super::shapes;
use super::symmetric_cages::SymmetricCages;
use crate::grid::Symmetry;
use crate::logic::Level;
use crate::random::Random;
use crate::variant::board::Board;
use crate::variant::constraint::Constraint;
use crate::variant::level::LevelFinder;
use crate::variant::puzzle::Variant;
use crate::variant::rules::Rules;
use crate::variant::solver::{Halt, VariantSolver};

/// Unless the puzzle must be minimal, a clue stays if testing it takes more dead ends than this.
const DIGGING_PATIENCE: u64 = 200;
/// Up to this size, a search with constraints is soon finished. Above it, puzzles stay at or below
/// this level unless another is asked for, since deductions then prove them unique.
const SEARCHED_IN_FULL: usize = 9;
const LARGE_CEILING: Level = Level::Medium;

/// How often for each of its cells a killer has some cages drawn anew, before it is given up.
const REDRAWINGS: usize = 8;

pub struct Attempt<'a> {
    pub generator: &'a VariantGenerator,
    pub solution: &'a Board,
    pub solver: &'a mut VariantSolver,
    pub random: Random,
    pub halt: Halt<'a>,
    /// The constraints that were drawn on the solution.
    pub drawn: Vec<Constraint>,
}

impl Attempt<'_> {
    /// A puzzle under these rules, with the cages and the constraints that it is to have.
    pub fn make(mut self, rules: Rules) -> Option<Variant> {
        let (generator, values) = (self.generator, self.solution.values());
        let mut puzzle = Variant { givens: self.solution.clone(), rules };
        puzzle.rules.constraints = self.all_constraints(&self.drawn);
        if generator.killer && generator.newspaper {
            let cages =
                SymmetricCages::new(values, generator.level == Some(Level::Easy), &mut self.random);
            puzzle.rules.cages = cages.to_cages();
            if generator.clues.is_none() {
                return self.replace_givens(puzzle, cages);
            }
        } else if generator.killer {
            puzzle.rules.cages = shapes::cages(values, &mut self.random);
        }
        let puzzle = self.dig(puzzle)?;
        self.finish(puzzle)
    }

    /// A puzzle that has its givens, if it is as it should be once it is pruned.
    fn finish(&mut self, puzzle: Variant) -> Option<Variant> {
        let puzzle = if self.generator.markings.is_empty() { puzzle } else { self.prune(puzzle)? };
        let has_level = |level| self.level(&puzzle, level) == level;
        self.generator.level.is_none_or(has_level).then_some(puzzle)
    }

    fn dig(&mut self, puzzle: Variant) -> Option<Variant> {
        let generator = self.generator;
        let (range, most) = generator.clue_range();
        let (low, high) = range.clone().map_or((0, usize::MAX), |it| it.into_inner());
        let choices = (high.min(self.solution.values.len()) + 1).checked_sub(low)?;
        let is_drawn = range.is_some() && !generator.minimal;
        let fewest = if is_drawn { low + self.random.below(choices) } else { 0 };
        let (mut digger, random) = self.digger(&puzzle.rules, generator.symmetry);
        let puzzle = digger.dig(puzzle, fewest, random)?;
        (low..=most).contains(&puzzle.givens.clue_count()).then_some(puzzle)
    }

    /// Draws the cages of a killer anew around the givens that it needs until it needs none, and
    /// then anywhere until it is hard enough.
    fn replace_givens(&mut self, puzzle: Variant, mut cages: SymmetricCages) -> Option<Variant> {
        let (area, goal) = (self.solution.values.len(), self.generator.level?);
        let (mut digger, random) = self.digger(&puzzle.rules, Symmetry::None);
        let (mut best, mut reached) = (digger.dig(puzzle, 0, random)?, Level::Easy);
        // Small boards and extreme puzzles need larger cages than newspapers have.
        let keeps_pairs = goal < Level::Extreme && best.rules.size() >= 9;
        let halt = self.halt;
        for _ in (0..REDRAWINGS * area).take_while(|_| !halt.is_due()) {
            let before = given_cells(&best, &cages);
            // Deductions may stall far from where a given gets them going, so some turns go
            // anywhere.
            let is_anywhere = before.is_empty() || self.random.below(3) == 0;
            let cell = if is_anywhere {
                self.random.below(area)
            } else {
                before[self.random.below(before.len())]
            };
            let mut next_cages = cages.clone();
            let changed = next_cages.redraw_around(cell, &mut self.random);
            if changed.is_empty()
                || next_cages.lone_cells().count() > before.len()
                || keeps_pairs && next_cages.missing_pairs() > cages.missing_pairs()
            {
                continue;
            }
            let next = self.with_cages(best.clone(), &next_cages, &changed)?;
            let after = given_cells(&next, &next_cages).len();
            if after > before.len() {
                continue;
            } else if after == 0 {
                let level = self.level(&next, goal);
                if level < reached {
                    continue;
                } else if level == goal
                    && let Some(finished) = self.finish(next.clone())
                {
                    return Some(finished);
                }
                reached = level;
            }
            (best, cages) = (next, next_cages);
        }
        None
    }

    /// A killer in which some cells have `changed` their cages, with the givens that it then needs.
    /// One that had none gets either none or all of those cells, which is much quicker to find out.
    fn with_cages(
        &mut self,
        mut puzzle: Variant,
        cages: &SymmetricCages,
        changed: &[usize],
    ) -> Option<Variant> {
        let had_givens = puzzle.givens.clue_count() > 0;
        puzzle.rules.cages = cages.to_cages();
        // Given outright, the cells say all that their old cages did.
        changed.iter().for_each(|&cell| puzzle.set(cell, self.solution.values[cell]));
        let (mut digger, random) = self.digger(&puzzle.rules, Symmetry::None);
        match had_givens {
            true => digger.dig(puzzle, 0, random),
            false => digger.remove(&mut puzzle, changed).map(|_| puzzle),
        }
    }

    /// Drops what was drawn but says nothing, and for a minimal puzzle all that is not needed.
    /// It fails unless every kind is left, and the puzzle needs some of them.
    fn prune(&mut self, mut puzzle: Variant) -> Option<Variant> {
        let (mut plain, mut drawn) = (puzzle.clone(), self.drawn.clone());
        plain.rules.constraints = self.all_constraints(&[]);
        drawn.retain(|it| says_something(it, &plain, self.solution.values()));
        if self.generator.minimal {
            self.random.shuffle(&mut drawn);
            for at in (0..drawn.len()).rev() {
                let constraint = drawn.remove(at);
                puzzle.rules.constraints = self.all_constraints(&drawn);
                drawn.extend((!self.is_unique(&puzzle)?).then_some(constraint));
            }
        }
        puzzle.rules.constraints = self.all_constraints(&drawn);
        let mut markings = self.generator.markings.iter();
        let has_all =
            markings.all(|marking| drawn.iter().any(|it| marking.types().contains(&it.kind)));
        (has_all && !self.is_unique(&plain)? && self.is_unique(&puzzle)?).then_some(puzzle)
    }

    /// Those of the generator's rules with some `more`, as rules keep them.
    fn all_constraints(&self, more: &[Constraint]) -> Vec<Constraint> {
        let mut all = [&self.generator.rules.constraints, more].concat();
        all.sort_unstable();
        all.dedup();
        all
    }

    fn is_unique(&mut self, puzzle: &Variant) -> Option<bool> {
        self.solver.count_until(puzzle, 2, self.halt).ok().map(|count| count == 1)
    }

    fn level(&self, puzzle: &Variant, ceiling: Level) -> Level {
        LevelFinder::new(&puzzle.rules).level(&puzzle.givens, ceiling, self.halt)
    }

    /// With drawn constraints, the proof is chosen so that the clues which go do not depend on how
    /// the solver guesses. The exception is an extreme puzzle above 9x9.
    fn digger(&mut self, rules: &Rules, symmetry: Symmetry) -> (VariantDigger<'_>, &mut Random) {
        let Self { generator, solution, solver, random, halt, .. } = self;
        let is_exact = !generator.markings.is_empty() || generator.killer && generator.newspaper;
        let is_large = rules.size() > SEARCHED_IN_FULL;
        let ceiling = generator.level.or((is_exact && is_large).then_some(LARGE_CEILING));
        let ceiling = ceiling.filter(|&level| !generator.minimal && level < Level::Extreme);
        let proof = match ceiling {
            Some(_) if is_exact => UniquenessProof::Deductions,
            _ if generator.minimal || is_exact && !is_large => UniquenessProof::Search(None),
            _ => UniquenessProof::Search(Some(DIGGING_PATIENCE)),
        };
        let ceiling = ceiling.map(|level| (level, LevelFinder::new(rules)));
        (VariantDigger { solver, solution, symmetry, proof, ceiling, halt: *halt }, random)
    }
}

/// The cells of a killer that are given, outright or as a cage of one.
fn given_cells(puzzle: &Variant, cages: &SymmetricCages) -> Vec<usize> {
    let values = puzzle.givens.values();
    (0..values.len()).filter(|&cell| values[cell] != 0).chain(cages.lone_cells()).collect()
}
