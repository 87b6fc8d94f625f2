//! The loop that solves a puzzle step by step, and records what the steps are worth.

use std::ops::RangeInclusive;

use super::families::Families;
use super::{Difficulty, Level, Rating, singles};
use crate::grid::Grid;
use crate::logic::Position;
use crate::logic::forcing::{NEVER, NestedSearch, Stop};
use crate::solver::{Puzzle, Solver, Status};
use crate::trial::{self, Lanes};

/// One thread's rater. It keeps its working memory, so use one for many puzzles.
///
/// ```
/// use ninefold::{Grid, Level, Rater, Technique};
///
/// let puzzle: Grid = "\
///     ..9.4...8\
///     15.2.7...\
///     3..5.....\
///     ..3..2...\
///     .647...8.\
///     .....59..\
///     ........2\
///     ...9.154.\
///     795......"
///     .parse()?;
/// let rating = Rater::new().rate(&puzzle)?;
/// assert_eq!(rating.value(), Some("3.2".parse()?));
/// assert_eq!(rating.level(), Level::Hard);
/// assert_eq!(rating.hardest(), Some(Technique::XWing));
/// for (technique, steps) in rating.techniques() {
///     println!("{technique}: {steps}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Rater {
    solver: Solver,
    chains: NestedSearch,
    is_nested: bool,
    lanes: Lanes,
}

/// A puzzle has no rating unless it has exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a puzzle with exactly one solution has a rating, and this one's status is {status}")]
#[non_exhaustive]
pub struct RateError {
    /// What the solver says of the puzzle.
    pub status: Status,
}

impl Rater {
    /// A rater, which allocates as the puzzles call for it.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rater that goes on into nested chains, and so gives every puzzle a value. That takes
    /// up to a second or so for a puzzle that needs them, and can take far longer for pencil marks.
    ///
    /// ```
    /// use ninefold::{Grid, Rater};
    ///
    /// let puzzle: Grid =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// assert_eq!(Rater::new().rate(&puzzle)?.value(), None);
    /// assert_eq!(Rater::new().nested().rate(&puzzle)?.value(), Some("10.5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn nested(mut self) -> Self {
        self.set_nested(true);
        self
    }

    pub(crate) fn set_nested(&mut self, is_nested: bool) {
        self.is_nested = is_nested;
    }

    /// Rates a grid or a board of pencil marks.
    pub fn rate(&mut self, puzzle: &impl Puzzle) -> Result<Rating, RateError> {
        self.check(puzzle)?;
        Ok(self.solve(
            start(puzzle),
            Difficulty::MAX,
            Position::is_solved,
            self.is_nested.then_some(NEVER),
        ))
    }

    /// Rates a puzzle if it [lies within](Rating::is_within) `range`. It stops as soon as the
    /// puzzle proves too hard, which saves most of the time. It goes on into nested chains if only
    /// they can tell.
    ///
    /// ```
    /// use ninefold::{Grid, Level, Rater};
    ///
    /// let puzzle: Grid =
    ///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    ///         .parse()?;
    /// let mut rater = Rater::new();
    /// assert!(rater.rate_within(&puzzle, Level::Easy.range())?.is_some());
    /// assert!(rater.rate_within(&puzzle, Level::Hard.range())?.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate_within(
        &mut self,
        puzzle: &impl Puzzle,
        range: RangeInclusive<Difficulty>,
    ) -> Result<Option<Rating>, RateError> {
        self.check(puzzle)?;
        Ok(self.rate_until(puzzle, range, NEVER))
    }

    /// As [`rate_within`](Self::rate_within), for a grid that is known to have one solution, say
    /// from [`Solver::solve_batch`]. For any other grid the result means nothing.
    pub fn rate_unique(
        &mut self,
        puzzle: &Grid,
        range: RangeInclusive<Difficulty>,
    ) -> Option<Rating> {
        // On any other grid the nesting would never end.
        if self.nests_for(&range) {
            self.check(puzzle).ok()?;
        }
        self.rate_until(puzzle, range, NEVER)
    }

    /// The same for a puzzle in any form. It gives up once `stop` says so, with any result.
    pub(crate) fn rate_until(
        &mut self,
        puzzle: &impl Puzzle,
        range: RangeInclusive<Difficulty>,
        stop: Stop,
    ) -> Option<Rating> {
        let nesting = self.nests_for(&range).then_some(stop);
        let is_done = |now: &Position| now.is_solved() || stop();
        let rating = self.solve(start(puzzle), *range.end(), is_done, nesting);
        rating.is_within(&range).then_some(rating)
    }

    /// Rates a unique puzzle if that shows it to be at most `ceiling` without nested chains.
    pub(crate) fn rate_up_to(
        &mut self,
        puzzle: &impl Puzzle,
        ceiling: Difficulty,
    ) -> Option<Rating> {
        let rating = self.solve(start(puzzle), ceiling, Position::is_solved, None);
        rating.is_within(&(Difficulty::MIN..=ceiling)).then_some(rating)
    }

    /// Whether a puzzle is unique, and has no rating without nested chains.
    pub(crate) fn needs_nested_chains(&mut self, puzzle: &impl Puzzle) -> bool {
        self.check(puzzle).is_ok()
            && self.rate_up_to(puzzle, Difficulty::MAX).is_some_and(|it| it.value().is_none())
    }

    /// The level of a unique puzzle, which is extreme if it lies above the `ceiling`. How far it
    /// lies above expert would take long to find.
    pub(crate) fn level(&mut self, puzzle: &impl Puzzle, ceiling: Level) -> Level {
        let rating = self.rate_up_to(puzzle, *ceiling.min(Level::Expert).range().end());
        rating.map_or(Level::Extreme, |rating| rating.level())
    }

    /// Whether nested chains were asked for, or `range` ends among their values.
    fn nests_for(&self, range: &RangeInclusive<Difficulty>) -> bool {
        self.is_nested
            || *range.start() > Difficulty::LEAST_NESTED
            || (Difficulty::LEAST_NESTED..Difficulty::MAX).contains(range.end())
    }

    /// Rates a unique puzzle only up to its first placement, which settles the pearl and the
    /// diamond.
    pub(crate) fn rate_opening(&mut self, puzzle: &impl Puzzle, stop: Stop) -> Rating {
        let start = start(puzzle);
        let is_done = |now: &Position| now.is_solved() || now.open() != start.open() || stop();
        self.solve(start, Difficulty::MAX, is_done, self.is_nested.then_some(stop))
    }

    /// Denis Berthier's depth of trial and error. At 0, naked and hidden singles solve the puzzle.
    /// At any other, they do so if each candidate goes whose assumption the depth below leads to a
    /// contradiction. It is the same for all of a puzzle's disguises.
    ///
    /// ```
    /// use ninefold::{Grid, Rater};
    ///
    /// let puzzle: Grid =
    ///     "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
    ///         .parse()?;
    /// let mut rater = Rater::new();
    /// assert_eq!((rater.trial_depth(&puzzle)?, rater.backdoor(&puzzle)?), (2, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trial_depth(&mut self, puzzle: &impl Puzzle) -> Result<u8, RateError> {
        self.measure(puzzle, trial::depth)
    }

    /// The fewest digits of the solution to add so that singles finish the puzzle.
    pub fn backdoor(&mut self, puzzle: &impl Puzzle) -> Result<u8, RateError> {
        self.measure(puzzle, trial::backdoor)
    }

    fn measure(&mut self, puzzle: &impl Puzzle, measure: trial::Measure) -> Result<u8, RateError> {
        let solution = self.check(puzzle)?;
        Ok(measure(&mut self.lanes, puzzle.candidates(), &solution, NEVER)
            .expect("nothing stops it"))
    }

    /// The solution, if it is unique.
    fn check(&mut self, puzzle: &impl Puzzle) -> Result<Grid, RateError> {
        let outcome = self.solver.solve(puzzle);
        match (outcome.status(), outcome.solution()) {
            (Status::Unique, Some(&solution)) => Ok(solution),
            (status, _) => Err(RateError { status }),
        }
    }

    /// Gives up at the first step above `ceiling`, just as when the techniques run out.
    fn solve(
        &mut self,
        mut position: Position,
        ceiling: Difficulty,
        is_done: impl Fn(&Position) -> bool,
        nesting: Option<Stop>,
    ) -> Rating {
        let (mut rating, mut families) = (Rating::BLANK, Families::new(&mut self.chains, nesting));
        loop {
            singles::exhaust(&mut position, &mut rating);
            if is_done(&position) {
                return rating;
            }
            match families.next_step(&position, ceiling) {
                Some((step, value)) if value <= ceiling => {
                    rating.add(step.technique, value, 1, step.placement.is_some());
                    step.apply_to(&mut position);
                }
                _ => {
                    rating.give_up();
                    return rating;
                }
            }
        }
    }
}

fn start(puzzle: &impl Puzzle) -> Position {
    puzzle.as_marks().map_or_else(|| Position::new(&puzzle.to_givens()), Position::from_marks)
}
