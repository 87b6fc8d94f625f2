//! One attempt, from a full grid on: its cages and constraints, and then as few clues as are wanted.

use super::constraints::{self, says_something};
use super::dig::{Digger, Proof};
use super::generator::VariantGenerator;
use super::shapes;
use super::symmetric_cages::SymmetricCages;
use crate::grid::Symmetry;
use crate::logic::Level;
use crate::random::Random;
use crate::variant::board::Board;
use crate::variant::constraint::Constraint;
use crate::variant::level::Ladder;
use crate::variant::puzzle::Variant;
use crate::variant::rules::Rules;
use crate::variant::solver::{Halt, VariantSolver};

/// The dead ends after which a clue stays, where the search need not be finished.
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
}

impl Attempt<'_> {
    /// A puzzle under these rules, with the cages and the constraints that it is to have.
    pub fn make(mut self, rules: Rules) -> Option<Variant> {
        let (generator, values) = (self.generator, self.solution.values());
        let mut puzzle = Variant { givens: self.solution.clone(), rules };
        let drawn =
            constraints::draw(&generator.markings, values, generator.shapes().1, &mut self.random);
        puzzle.rules.constraints = self.all_constraints(&drawn);
        let puzzle = if !generator.killer {
            self.dig(puzzle)?
        } else if !generator.newspaper {
            puzzle.rules.cages = shapes::cages(values, &mut self.random);
            self.dig(puzzle)?
        } else {
            let cages = SymmetricCages::new(values, &mut self.random);
            puzzle.rules.cages = cages.to_cages();
            if generator.clues.is_some() {
                self.dig(puzzle)
            } else {
                self.replace_givens(puzzle, cages)
            }?
        };
        let puzzle =
            if generator.markings.is_empty() { puzzle } else { self.prune(puzzle, drawn)? };
        generator.level.is_none_or(|level| self.level(&puzzle, level) == level).then_some(puzzle)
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

    /// Draws the cages anew around the givens that a killer needs, until it needs none and is hard
    /// enough.
    fn replace_givens(&mut self, puzzle: Variant, mut cages: SymmetricCages) -> Option<Variant> {
        let (area, goal) = (self.solution.values.len(), self.generator.level?);
        let flaws = |puzzle: &Variant, cages: &SymmetricCages| {
            Vec::from_iter(
                (0..area).filter(|&it| puzzle.givens.values[it] != 0).chain(cages.lone_cells()),
            )
        };
        let mut best = self.dig_freely(puzzle, false)?;
        let mut level = None;
        for _ in 0..REDRAWINGS * area {
            let before = flaws(&best, &cages);
            if before.is_empty() && *level.get_or_insert_with(|| self.level(&best, goal)) == goal {
                return Some(best);
            }
            let flaw = before.get(self.random.below(before.len())).copied();
            let cell = flaw.unwrap_or_else(|| self.random.below(area));
            let (mut next, mut next_cages) = (best.clone(), cages.clone());
            let changed = next_cages.redraw_around(cell, &mut self.random);
            // Small cages seldom make an extreme puzzle.
            let has_drifted =
                goal < Level::Extreme && next_cages.missing_pairs() > cages.missing_pairs();
            if changed.is_empty() || has_drifted {
                continue;
            }
            // Given outright, the cells say all that their old cages did.
            changed.into_iter().for_each(|cell| next.set(cell, self.solution.values[cell]));
            next.rules.cages = next_cages.to_cages();
            let next = self.dig_freely(next, before.is_empty())?;
            let next_level = level.map(|_| self.level(&next, goal));
            if flaws(&next, &next_cages).len() <= before.len() && next_level >= level {
                (best, cages, level) = (next, next_cages, next_level);
            }
        }
        None
    }

    /// Removes clues in no pattern, or else `all_or_none`.
    fn dig_freely(&mut self, mut puzzle: Variant, all_or_none: bool) -> Option<Variant> {
        let (mut digger, random) = self.digger(&puzzle.rules, Symmetry::None);
        if !all_or_none {
            return digger.dig(puzzle, 0, random);
        }
        let givens = Vec::from_iter(
            (0..puzzle.givens.values.len()).filter(|&it| puzzle.givens.values[it] != 0),
        );
        digger.remove(&mut puzzle, &givens).map(|_| puzzle)
    }

    /// Drops what was `drawn` but says nothing, and for a minimal puzzle all that is not needed.
    /// It fails unless every kind is left, and the puzzle needs some of them.
    fn prune(&mut self, mut puzzle: Variant, mut drawn: Vec<Constraint>) -> Option<Variant> {
        let mut plain = puzzle.clone();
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
        Ladder::new(&puzzle.rules).level(&puzzle.givens, ceiling, self.halt)
    }

    /// With constraints, what it removes depends on how the solver searches only if an extreme
    /// puzzle above 9x9 is wanted.
    fn digger(&mut self, rules: &Rules, symmetry: Symmetry) -> (Digger<'_>, &mut Random) {
        let Self { generator, solution, solver, random, halt } = self;
        let is_exact = !generator.markings.is_empty() || generator.killer && generator.newspaper;
        let is_large = rules.size() > SEARCHED_IN_FULL;
        let ceiling = generator.level.or((is_exact && is_large).then_some(LARGE_CEILING));
        let ceiling = ceiling.filter(|&level| !generator.minimal && level < Level::Extreme);
        let proof = match ceiling {
            Some(_) if is_exact => Proof::Deductions,
            _ if generator.minimal || is_exact && !is_large => Proof::Search(None),
            _ => Proof::Search(Some(DIGGING_PATIENCE)),
        };
        let ceiling = ceiling.map(|level| (level, Ladder::new(rules)));
        (Digger { solver, solution, symmetry, proof, ceiling, halt: *halt }, random)
    }
}
