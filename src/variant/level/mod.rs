//! How hard a puzzle of any size and rule is for a person.
//!
//! A level is a set of deductions, which are applied until none finds anything. Each finds at least
//! as much where there are fewer candidates, so their order does not matter. Each set also treats
//! all rotations, reflections and digits alike. So no disguise can change the level.

mod implied;
mod layout;
mod notes;
mod patterns;
mod sum;

use self::layout::LevelLayout;
use self::notes::Notes;
use super::board::Board;
use super::puzzle::Variant;
use super::rules::Rules;
use super::solver::{Halt, VariantSolver};
use crate::logic::{Level, RateError, Rater};
use crate::solver::Status;

impl Variant {
    /// The lowest level whose deductions finish the puzzle, which must have one solution.
    ///
    /// | Level | Adds |
    /// |---|---|
    /// | Easy | Singles, and what one cage or constraint rules out alone |
    /// | Medium | Locked candidates, pairs, and the sums of single houses |
    /// | Hard | Triples, fish, leftovers, and the sums of several houses |
    /// | Expert | Trials that the easy deductions refute |
    /// | Extreme | Anything more |
    ///
    /// A 9x9 puzzle under the classic rules has the level of its [`Rating`](crate::Rating).
    ///
    /// ```
    /// use ninefold::{Level, Rules, VariantGenerator};
    ///
    /// let generator = VariantGenerator::new(Rules::new(6)?, 1).jigsaw(true).level(Level::Medium);
    /// let (puzzle, _) = (0..).find_map(|attempt| generator.attempt(attempt)).unwrap();
    /// assert_eq!(puzzle.level()?, Level::Medium);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn level(&self) -> Result<Level, RateError> {
        let status = VariantSolver::new().solve(self).status();
        let level = (status == Status::Unique).then(|| self.level_until(Halt::NEVER));
        level.flatten().ok_or(RateError { status })
    }

    /// The level of a puzzle that is known to be unique. `None` if it is halted.
    pub(crate) fn level_until(&self, halt: Halt) -> Option<Level> {
        let level = LevelFinder::new(&self.rules).level(&self.givens, Level::Extreme, halt);
        (level < Level::Extreme || !halt.is_due()).then_some(level)
    }
}

/// Finds the levels of puzzles that share their rules.
pub enum LevelFinder {
    Classic(Box<Rater>),
    Variant(LevelLayout),
}

impl LevelFinder {
    pub fn new(rules: &Rules) -> Self {
        match rules.is_classic() {
            true => Self::Classic(Box::default()),
            false => Self::Variant(LevelLayout::new(rules)),
        }
    }

    /// The level of unique `givens`. It is extreme if they lie above the `ceiling`, or it is
    /// halted.
    pub fn level(&mut self, givens: &Board, ceiling: Level, halt: Halt) -> Level {
        let level = match self {
            Self::Classic(rater) => givens.to_grid().map(|grid| rater.level(&grid, ceiling)),
            Self::Variant(layout) => lowest_level(Notes::new(layout, givens, halt), ceiling),
        };
        level.unwrap_or(Level::Extreme)
    }
}

/// Takes up each level's deductions once those below it are stuck.
fn lowest_level(mut notes: Notes, ceiling: Level) -> Option<Level> {
    notes.place_singles()?;
    for level in Level::ALL.into_iter().filter(|&it| it <= ceiling.min(Level::Expert)) {
        while !notes.is_solved() && advance(&mut notes, level)? {}
        if notes.is_solved() {
            return Some(level);
        }
    }
    None
}

/// Applies the lowest deductions up to `level` that find anything, and tells whether any do.
fn advance(notes: &mut Notes, level: Level) -> Option<bool> {
    let before = notes.changes;
    for step in Level::ALL.into_iter().filter(|&it| it <= level) {
        match step {
            _ if notes.changes > before => break,
            Level::Medium | Level::Hard => notes.apply_patterns(step)?,
            Level::Expert => notes.make_trials()?,
            Level::Easy | Level::Extreme => {}
        }
        notes.place_singles()?;
    }
    Some(notes.changes > before)
}
