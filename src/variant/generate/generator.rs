//! One attempt: a full grid, its regions and cages, and then as few clues as are wanted.

use std::ops::RangeInclusive;

use super::dig::Digger;
use super::shapes;
use crate::grid::Symmetry;
use crate::logic::Level;
use crate::random::Random;
use crate::variant::board::Board;
use crate::variant::error::{Defect, VariantError};
use crate::variant::level::Ladder;
use crate::variant::puzzle::Variant;
use crate::variant::rules::Rules;
use crate::variant::solver::{Halt, VariantSolver};
use crate::variant::symbols::Symbols;

/// Up to this size, regions are drawn first and then filled. Above it few could be, so a filled
/// grid's regions are changed to fit.
const FREELY_DRAWN: usize = 9;
/// The dead ends after which filling a grid starts again, and how often it does.
const FILLING_PATIENCE: u64 = 300;
const FILLINGS: usize = 20;
/// The dead ends after which a clue stays, unless the puzzle must be minimal.
const DIGGING_PATIENCE: u64 = 200;

/// Makes [`Variant`]s that have one solution. A seed gives the same ones on any machine.
///
/// ```
/// use ninefold::{Rules, VariantGenerator, VariantSolver};
///
/// let generator = VariantGenerator::new(Rules::new(6)?, 42).killer(true);
/// let (puzzle, solution) = (0..).find_map(|attempt| generator.attempt(attempt)).unwrap();
/// assert_eq!(VariantSolver::new().count(&puzzle, 2), Some(1));
/// assert_eq!(puzzle.mistake(&solution), None);
/// # Ok::<(), ninefold::VariantError>(())
/// ```
#[derive(Clone, Debug)]
pub struct VariantGenerator {
    rules: Rules,
    seed: u64,
    jigsaw: bool,
    killer: bool,
    minimal: bool,
    symmetry: Symmetry,
    clues: Option<RangeInclusive<usize>>,
    level: Option<Level>,
    symbols: Symbols,
}

impl VariantGenerator {
    /// A generator of puzzles under these rules, with few clues in no pattern.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let (jigsaw, killer, minimal, symmetry, clues, level, symbols) = Default::default();
        Self { rules, seed, jigsaw, killer, minimal, symmetry, clues, level, symbols }
    }

    /// Whether each puzzle gets connected regions of its own.
    #[must_use]
    pub fn jigsaw(self, jigsaw: bool) -> Self {
        Self { jigsaw, ..self }
    }

    /// Whether each puzzle gets connected cages of its own, which cover it.
    #[must_use]
    pub fn killer(self, killer: bool) -> Self {
        Self { killer, ..self }
    }

    /// Whether every clue must be needed. Otherwise one stays if it takes long to tell.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Gives the pattern of the clues this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Draws the number of clues from this range.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Makes only puzzles of this [level](Variant::level). Unless they must be minimal, a clue stays
    /// if the puzzle would be harder without it.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    pub(crate) fn chosen_level(&self) -> Option<Level> {
        self.level
    }

    pub(crate) fn chosen_symbols(&self) -> Symbols {
        self.symbols
    }

    /// Writes the digits in these symbols, if they are enough.
    pub fn symbols(self, symbols: Symbols) -> Result<Self, VariantError> {
        let size = self.rules.size();
        Ok((symbols.len() >= size)
            .then_some(Self { symbols, ..self })
            .ok_or(Defect::FewSymbols(size))?)
    }

    /// The puzzle and the solution that the attempt with this number gives, if it succeeds.
    /// Attempts are independent, so threads can share them out. Small puzzles may repeat.
    pub fn attempt(&self, number: u64) -> Option<(Variant, Board)> {
        self.attempt_with(number, &mut VariantSolver::new(), Halt::NEVER)
    }

    /// The rules that all its puzzles share.
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether its puzzles have regions, and whether they have cages.
    pub(crate) fn shapes(&self) -> (bool, bool) {
        (self.jigsaw || self.rules.has_regions(), self.killer || self.rules.has_cages())
    }

    /// Refuses what is soon seen to be impossible.
    pub(crate) fn check(&self) -> Result<(), VariantError> {
        let (size, mut solver) = (self.rules.size(), VariantSolver::new());
        // Two digits that are never given can be swapped, but for cages.
        let fewest = if self.shapes().1 { 0 } else { size - 1 };
        let is_empty =
            |it: &RangeInclusive<_>| fewest.max(*it.start()) > (size * size).min(*it.end());
        if self.clues.as_ref().is_some_and(is_empty) {
            return Err(Defect::Clues(size).into());
        }
        let is_always_easy = self.rules == Rules::new(4)? && self.shapes() == (false, false);
        if is_always_easy && self.level > Some(Level::Easy) {
            return Err(Defect::AlwaysEasy.into());
        }
        if self.rules.box_shape().0 == 1 && !self.shapes().0 {
            return Err(Defect::NoBoxes(size).into());
        }
        let empty = Variant { givens: Board::empty(size), rules: self.rules.clone() };
        let (patience, halt) = (Some(10 * FILLING_PATIENCE), Halt::NEVER);
        match solver.draw(&with_first_row(empty), Random::new(0, 0), patience, halt) {
            Some(None) if !self.jigsaw => Err(Defect::NoGrid(size).into()),
            _ => Ok(()),
        }
    }

    pub(crate) fn attempt_with(
        &self,
        number: u64,
        solver: &mut VariantSolver,
        halt: Halt,
    ) -> Option<(Variant, Board)> {
        let random = &mut Random::new(self.seed, number);
        let mut puzzle = self.fill(solver, random, halt)?;
        puzzle.givens.symbols = self.symbols;
        if self.killer {
            puzzle.rules.cages = shapes::cages(puzzle.givens.values(), random);
        }
        let (solution, symmetry) = (puzzle.givens.clone(), self.symmetry);
        let (low, high) = self.clues.clone().map_or((0, usize::MAX), RangeInclusive::into_inner);
        let choices = (high.min(solution.values.len()) + 1).checked_sub(low)?;
        let is_drawn = self.clues.is_some() && !self.minimal;
        let fewest = if is_drawn { low + random.below(choices) } else { 0 };
        let patience = (!self.minimal).then_some(DIGGING_PATIENCE);
        let mut goal = self.level.map(|level| (level, Ladder::new(&puzzle.rules)));
        let ceiling = goal.as_mut().filter(|it| !self.minimal && it.0 < Level::Extreme);
        let ceiling = ceiling.map(|(level, ladder)| (*level, ladder));
        let mut digger = Digger { solver, solution: &solution, symmetry, patience, ceiling, halt };
        let puzzle = digger.dig(puzzle, fewest, random)?;
        let is_wanted = (low..=high).contains(&puzzle.givens.clue_count())
            && goal.is_none_or(|(it, mut ladder)| ladder.level(&puzzle.givens, it, halt) == it);
        is_wanted.then_some((puzzle, solution))
    }

    /// A full grid, with the regions that it is to have.
    fn fill(&self, solver: &mut VariantSolver, random: &mut Random, halt: Halt) -> Option<Variant> {
        let size = self.rules.size();
        let mut puzzle = Variant { givens: Board::empty(size), rules: self.rules.clone() };
        let is_free = self.jigsaw && size <= FREELY_DRAWN;
        if self.jigsaw {
            puzzle.rules.regions = shapes::plain_regions(size, self.rules.box_shape().0);
        }
        let patiences = [Some(FILLING_PATIENCE); FILLINGS].into_iter();
        let mut fillings = patiences.chain((!is_free).then_some(None));
        puzzle.givens.values = fillings.find_map(|patience| {
            if is_free {
                shapes::stir(&mut puzzle.rules.regions, None, random);
            }
            let dice = Random::new(random.below_large(u64::MAX), 0);
            solver.draw(&puzzle, dice, patience, halt).flatten()
        })?;
        if self.jigsaw && !is_free {
            shapes::stir(&mut puzzle.rules.regions, Some(&puzzle.givens.values), random);
        }
        Some(puzzle)
    }
}

/// An empty puzzle with its first row in order, which loses no grid but by the names of its digits.
fn with_first_row(mut empty: Variant) -> Variant {
    let digits = (1..=empty.givens.size)
        .filter(|_| !empty.rules.has_cages() && empty.rules.allow_relabelling());
    empty.givens.values.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit);
    empty
}
