//! What puzzles are to be like, and the full grid from which each starts.

use std::ops::RangeInclusive;

use super::attempt::Attempt;
use super::marking::Marking;
use super::{constraints, shapes};
use crate::grid::Symmetry;
use crate::logic::Level;
use crate::random::{Random, mix};
use crate::variant::board::Board;
use crate::variant::constraint::LARGEST_SIZE;
use crate::variant::error::{Defect, VariantError};
use crate::variant::puzzle::Variant;
use crate::variant::rule::Rule;
use crate::variant::rules::Rules;
use crate::variant::solver::{Halt, VariantSolver};
use crate::variant::symbols::Symbols;

/// Up to this size, regions are drawn first and then filled. Above it few could be, so a filled
/// grid's regions are changed to fit.
const FREELY_DRAWN: usize = 9;
/// The dead ends after which filling a grid starts again, and how often it does.
const FILLING_PATIENCE: u64 = 300;
const FILLINGS: usize = 20;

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
    pub(super) rules: Rules,
    seed: u64,
    jigsaw: bool,
    pub(super) killer: bool,
    /// In rising order, and each once.
    pub(super) markings: Vec<Marking>,
    pub(super) newspaper: bool,
    pub(super) minimal: bool,
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) level: Option<Level>,
    symbols: Symbols,
}

impl VariantGenerator {
    /// A generator of puzzles under these rules, with few clues in no pattern.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let (jigsaw, killer, minimal, symmetry, clues, level, symbols) = Default::default();
        let (markings, newspaper) = Default::default();
        Self {
            rules,
            seed,
            jigsaw,
            killer,
            markings,
            newspaper,
            minimal,
            symmetry,
            clues,
            level,
            symbols,
        }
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

    /// Draws constraints of one more kind on each puzzle, which may be up to 16x16. The puzzle
    /// needs them: without them it has several solutions.
    ///
    /// ```
    /// use ninefold::{Marking, Rules, VariantGenerator};
    ///
    /// let generator = VariantGenerator::new(Rules::new(6)?, 1).with(Marking::Thermo);
    /// let (puzzle, _) = (0..).find_map(|attempt| generator.attempt(attempt)).unwrap();
    /// assert!(puzzle.rules().constraints().unwrap().starts_with(".Thermo~"));
    /// # Ok::<(), ninefold::VariantError>(())
    /// ```
    #[must_use]
    pub fn with(mut self, marking: Marking) -> Self {
        if let Err(place) = self.markings.binary_search(&marking) {
            self.markings.insert(place, marking);
        }
        self
    }

    /// Makes puzzles of this level that look like published ones. Their clues have half-turn
    /// symmetry and are about as many, unless [`symmetry`](Self::symmetry) follows or
    /// [`clues`](Self::clues) says otherwise. A killer has no clues, and small, symmetric cages.
    #[must_use]
    pub fn newspaper(self, level: Level) -> Self {
        Self { newspaper: true, ..self.level(level).symmetry(Symmetry::Rotate180) }
    }

    /// Whether the puzzle must need every clue, and every constraint that is drawn. Otherwise a
    /// clue may stay if testing it would take long.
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

    /// Makes only puzzles of this [level](Variant::level). Unless they must be minimal, a clue
    /// stays if the puzzle would be harder without it.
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

    /// Writes the digits in these symbols. It fails if there are fewer symbols than digits.
    pub fn symbols(self, symbols: Symbols) -> Result<Self, VariantError> {
        let size = self.rules.size();
        if symbols.len() < size {
            return Err(Defect::FewSymbols(size).into());
        }
        Ok(Self { symbols, ..self })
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

    pub(crate) fn has_constraints(&self) -> bool {
        !self.markings.is_empty() || self.rules.has_constraints()
    }

    /// The numbers of clues to aim for, if there are any, and the most that a puzzle may have.
    pub(super) fn clue_range(&self) -> (Option<RangeInclusive<usize>>, usize) {
        let has_few = self.shapes().1 || self.has_constraints() || self.minimal;
        match (self.clues.clone(), self.level.filter(|_| self.newspaper && !has_few)) {
            (Some(range), _) => (Some(range.clone()), *range.end()),
            (None, Some(level)) => {
                // A large board keeps the clues that it cannot do without.
                let range = self.published_clues(level);
                let most = if self.rules.size() > 9 { usize::MAX } else { *range.end() };
                (Some(range), most)
            }
            (None, None) => (None, usize::MAX),
        }
    }

    /// As in public collections of 9x9 puzzles with one further rule, and of plain 16x16 puzzles.
    fn published_clues(&self, level: Level) -> RangeInclusive<usize> {
        let rules = &self.rules;
        // A knight rules out about twice as much as another rule.
        let further = rules.named().count()
            + usize::from(rules.has(Rule::AntiKnight))
            + usize::from(self.shapes().0);
        let (percentages, further) = match (rules.size(), further) {
            (10.., _) => ([(44, 48), (39, 45), (38, 42)], further),
            (_, 0) => ([(38, 48), (28, 38), (22, 34)], 0),
            _ => ([(30, 41), (25, 30), (22, 29)], further - 1),
        };
        let (low, high): (usize, usize) = percentages[level.min(Level::Hard) as usize];
        let area = rules.size().pow(2);
        (area * low.saturating_sub(5 * further) + 50) / 100..=(area * high).div_ceil(100)
    }

    /// Refuses what is soon seen to be impossible.
    pub(crate) fn check(&self) -> Result<(), VariantError> {
        let (size, mut solver) = (self.rules.size(), VariantSolver::new());
        if size > LARGEST_SIZE && self.has_constraints() {
            return Err(Defect::LargeWithConstraints(size).into());
        }
        // Two digits that are never given can be swapped, but for cages and constraints.
        let fewest = if self.shapes().1 || self.has_constraints() { 0 } else { size - 1 };
        let is_empty =
            |it: &RangeInclusive<_>| fewest.max(*it.start()) > (size * size).min(*it.end());
        if self.clues.as_ref().is_some_and(is_empty) {
            return Err(Defect::Clues { size, fewest }.into());
        }
        let is_always_easy = self.rules == Rules::new(4)?
            && self.shapes() == (false, false)
            && !self.has_constraints();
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
        if self.rules.size() > LARGEST_SIZE && self.has_constraints() {
            return None;
        }
        let mut random = Random::new(self.own_seed(), number);
        let Variant { givens, rules } = self.fill(solver, &mut random, halt)?;
        let solution = givens.in_symbols(self.symbols);
        let (markings, has_cages) = (&self.markings, self.shapes().1);
        let drawn = constraints::draw(markings, &rules, solution.values(), has_cages, &mut random);
        let attempt = Attempt { generator: self, solution: &solution, solver, random, halt, drawn };
        Some((attempt.make(rules)?, solution))
    }

    /// Each set of markings and each newspaper style starts from grids of its own, so that a book
    /// made with one seed has no answer twice.
    fn own_seed(&self) -> u64 {
        let markings = self.markings.iter().map(|&marking| marking as u64);
        let style = self.level.filter(|_| self.newspaper).map(|level| 64 + level as u64);
        let cages = 128 * u64::from(self.killer);
        markings.chain(style).fold(self.seed, |seed, choice| mix(mix(seed) ^ (choice + cages)))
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
                shapes::trade_cells(&mut puzzle.rules.regions, None, random);
            }
            let dice = Random::new(random.below_large(u64::MAX), 0);
            solver.draw(&puzzle, dice, patience, halt).flatten()
        })?;
        if self.jigsaw && !is_free {
            shapes::trade_cells(&mut puzzle.rules.regions, Some(&puzzle.givens.values), random);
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
