//! One puzzle, with all that a book needs to know of it.

use super::content::BoardContent;
use super::marks::Marks;
use super::picture;
use super::text::on_one_line;
use crate::grid::Candidates;
use crate::logic::{Language, Level, RateError, Rater};
use crate::solver::{Puzzle, Solver, Status};
use crate::variant::{Board, Variant, VariantSolver};

/// A puzzle that is fit to print: it has one solution, and a level. [`Book`](super::Book) has an
/// example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub(super) puzzle: Variant,
    /// Pencil marks, if they say more than the givens.
    marks: Option<Box<Candidates>>,
    solution: Board,
    level: Level,
    pub(super) own_level: Option<String>,
}

impl Card {
    /// Solves and rates a grid or a board of pencil marks, which must have one solution.
    pub fn new(puzzle: &impl Puzzle) -> Result<Self, RateError> {
        let outcome = Solver::new().solve(puzzle);
        let (Status::Unique, Some(solution)) = (outcome.status(), outcome.solution()) else {
            return Err(RateError { status: outcome.status() });
        };
        let level = Rater::new().level(puzzle, Level::Extreme);
        Ok(Self::of_solved((&puzzle.to_givens()).into(), puzzle.as_marks(), solution.into(), level))
    }

    /// The same for a puzzle of another size or with other rules, which its caption names.
    pub fn of_variant(puzzle: &Variant) -> Result<Self, RateError> {
        let (level, outcome) = (puzzle.level()?, VariantSolver::new().solve(puzzle));
        let solution = outcome.solution().ok_or(RateError { status: outcome.status() })?;
        Ok(Self::of_solved(puzzle.clone(), None, solution.clone(), level))
    }

    pub(crate) fn of_solved(
        puzzle: Variant,
        marks: Option<&Candidates>,
        solution: Board,
        level: Level,
    ) -> Self {
        let marks = marks.filter(|&marks| *marks != Candidates::from(&marks.givens()));
        Self { puzzle, marks: marks.copied().map(Box::new), solution, level, own_level: None }
    }

    /// Gives it a level of your own, such as `Fiendish` or `3`, for its caption and its section.
    /// An empty name changes nothing.
    #[must_use]
    pub fn own_level(self, name: &str) -> Self {
        let name = Some(on_one_line(name)).filter(|name| !name.is_empty());
        Self { own_level: name.or(self.own_level), ..self }
    }

    /// Its level, which its caption has unless it was given one of your own.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The bare grid as an SVG picture, without a caption or a margin, for layout software. The
    /// rules that a grid cannot show stand beneath it, in English.
    pub fn puzzle_svg(&self) -> String {
        self.puzzle_svg_in(Language::English)
    }

    pub(crate) fn puzzle_svg_in(&self, language: Language) -> String {
        picture::bare("Puzzle", self.puzzle(&Marks::of(&self.puzzle)), language)
    }

    /// The same for the solution, with the givens bold and shaded.
    pub fn answer_svg(&self) -> String {
        picture::bare("Answer", self.answer(&Marks::none(self.size())), Language::English)
    }

    /// How many cells a side has.
    pub(super) fn size(&self) -> usize {
        self.puzzle.rules().size()
    }

    pub(super) fn puzzle<'a>(&'a self, marks: &'a Marks) -> BoardContent<'a> {
        let content = BoardContent::new(self.puzzle.rules(), marks, self.puzzle.givens());
        BoardContent { pencil_marks: self.marks.as_deref(), ..content }
    }

    pub(super) fn answer<'a>(&'a self, marks: &'a Marks) -> BoardContent<'a> {
        let content = BoardContent::new(self.puzzle.rules(), marks, &self.solution);
        BoardContent { givens: Some(self.puzzle.givens()), ..content }
    }
}
