//! One puzzle, and how it is drawn.

use super::canvas::{Anchor, Canvas, LabelStyle, Weight};
use super::figure::Figure;
use super::svg::Picture;
use crate::grid::Candidates;
use crate::logic::{Level, RateError, Rater};
use crate::point::Point;
use crate::solver::{Puzzle, Solver, Status};
use crate::variant::{Board, Variant, VariantSolver};

/// A puzzle that is fit to print: it has one solution, and a level. [`Book`](super::Book) has an
/// example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    puzzle: Variant,
    /// Pencil marks, if they say more than the givens.
    marks: Option<Box<Candidates>>,
    solution: Board,
    level: Level,
}

/// What a caption says of a card, and what sorts it into a section.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    /// The size and the name of a puzzle that is not classic.
    pub kind: Option<(usize, String)>,
    pub level: Level,
}

/// Which side of a card is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Puzzle,
    Answer,
}

/// The height of the caption above a board, as a part of the board's side.
pub const CAPTION_ROOM: f32 = 0.1;

/// The side of a board in a picture.
pub const PICTURE_BOARD: f32 = 432.0;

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
        Self { puzzle, marks: marks.copied().map(Box::new), solution, level }
    }

    /// The level in its caption.
    pub fn level(&self) -> Level {
        self.level
    }

    pub(super) fn class(&self) -> Class {
        let rules = Some(self.puzzle.rules()).filter(|rules| !rules.is_classic());
        Class { kind: rules.map(|rules| (rules.size(), rules.to_string())), level: self.level }
    }

    /// How many cells a side has.
    pub(crate) fn size(&self) -> usize {
        self.puzzle.rules().size()
    }

    /// The bare grid as an SVG picture, without a caption or a margin, for layout software.
    pub fn puzzle_svg(&self) -> String {
        self.bare(Side::Puzzle, "Puzzle")
    }

    /// The same for the solution, with the givens bold and shaded.
    pub fn answer_svg(&self) -> String {
        self.bare(Side::Answer, "Answer")
    }

    fn bare(&self, side: Side, name: &str) -> String {
        // Half of the outer line lies beyond the board.
        let corner = Point { x: 2.0, y: 2.0 };
        let extent = corner.moved(PICTURE_BOARD + corner.x, PICTURE_BOARD + corner.y);
        let mut picture = Picture::new(extent, name);
        self.draw_board(&mut picture, side, corner, PICTURE_BOARD);
        picture.finish()
    }

    /// Writes a name and a level above a board whose top left corner is `corner`.
    pub(super) fn draw_caption<'a>(
        canvas: &mut impl Canvas<'a>,
        [name, level]: [&str; 2],
        corner: Point,
        size: f32,
    ) {
        let text_size = (0.046 * size).clamp(8.0, 15.0);
        let start = corner.moved(0.0, -0.6 * text_size);
        let style = |weight, anchor| LabelStyle { size: text_size, weight, anchor };
        canvas.label(name, start, style(Weight::Bold, Anchor::Start));
        // The name of a variant may be long. A letter is at most some 0.55 of its size wide.
        let room = size - 0.65 * text_size * (name.chars().count() + 1) as f32;
        let fitting = if level.len() > 8 { room / (0.55 * level.len() as f32) } else { text_size };
        let style =
            LabelStyle { size: text_size.min(fitting), ..style(Weight::Regular, Anchor::End) };
        canvas.label(level, start.moved(size, 0.0), style);
    }

    pub(super) fn draw_board<'a>(
        &self,
        canvas: &mut impl Canvas<'a>,
        side: Side,
        corner: Point,
        size: f32,
    ) {
        let figure = Figure { puzzle: &self.puzzle, corner, side: size };
        self.marks
            .iter()
            .filter(|_| side == Side::Puzzle)
            .for_each(|it| figure.draw_marks(canvas, it));
        figure.draw(canvas, (side == Side::Answer).then_some(&self.solution));
    }
}
