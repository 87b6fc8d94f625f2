//! One puzzle, and how it is drawn.

use super::canvas::{Anchor, Canvas, DIGIT_HEIGHT, LabelStyle, Weight};
use super::figure::Figure;
use super::svg::Picture;
use crate::grid::{Candidates, Cell, Digit, Grid};
use crate::logic::{Difficulty, Level, RateError, Rater};
use crate::point::Point;
use crate::solver::{Outcome, Puzzle, Solver, Status};
use crate::variant::{Board, Variant, VariantOutcome, VariantSolver};

/// A puzzle that is fit to print: it has one solution, and if it is classic a level. [`Book`](super::Book) has an
/// example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card(Face);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Face {
    Classic(Classic),
    /// With its solution.
    Variant(Box<(Variant, Board)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Classic {
    givens: Grid,
    /// Pencil marks, if they say more than the givens.
    marks: Option<Box<Candidates>>,
    solution: Grid,
    level: Level,
}

/// What a caption says of a card, and what sorts it into a section.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Level(Level),
    /// The size and the name of a variant, which has no level.
    Variant(usize, String),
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
        Self::with_outcome(puzzle, &Solver::new().solve(puzzle), &mut Rater::new())
    }

    /// As [`Card::new`], for a puzzle that has been through the solver.
    pub(crate) fn with_outcome(
        puzzle: &impl Puzzle,
        outcome: &Outcome,
        rater: &mut Rater,
    ) -> Result<Self, RateError> {
        let (Status::Unique, Some(&solution)) = (outcome.status(), outcome.solution()) else {
            return Err(RateError { status: outcome.status() });
        };
        let marks = puzzle.candidates();
        let givens = marks.givens();
        let marks = (marks != Candidates::from(&givens)).then(|| Box::new(marks));
        // How far a puzzle lies above this would take long to find, and would not be shown.
        let below_extreme = Difficulty::MIN..=*Level::Expert.range().end();
        let rating = rater.rate_until(puzzle, below_extreme, &|| false);
        let level = rating.map_or(Level::Extreme, |rating| rating.level());
        Ok(Self(Face::Classic(Classic { givens, marks, solution, level })))
    }

    /// Solves a puzzle of another size or with other rules, which its caption names.
    pub fn of_variant(puzzle: &Variant) -> Result<Self, RateError> {
        Self::with_variant_outcome(puzzle, &VariantSolver::new().solve(puzzle))
    }

    pub(crate) fn with_variant_outcome(
        puzzle: &Variant,
        outcome: &VariantOutcome,
    ) -> Result<Self, RateError> {
        match (outcome.status(), outcome.solution()) {
            (Status::Unique, Some(solution)) => {
                Ok(Self(Face::Variant((puzzle.clone(), solution.clone()).into())))
            }
            (status, _) => Err(RateError { status }),
        }
    }

    /// The level in its caption. A variant is not rated, and has the lowest here.
    pub fn level(&self) -> Level {
        if let Class::Level(level) = self.class() { level } else { Level::Easy }
    }

    pub(super) fn class(&self) -> Class {
        match &self.0 {
            Face::Classic(classic) => Class::Level(classic.level),
            Face::Variant(it) => Class::Variant(it.0.rules().size(), it.0.rules().to_string()),
        }
    }

    /// How many cells a side has.
    pub(crate) fn size(&self) -> usize {
        if let Face::Variant(it) = &self.0 { it.0.rules().size() } else { 9 }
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
        match &self.0 {
            Face::Classic(classic) => classic.draw(canvas, side, corner, size),
            Face::Variant(it) => {
                let (puzzle, solution) = &**it;
                Figure { puzzle, corner, side: size }
                    .draw(canvas, (side == Side::Answer).then_some(solution));
            }
        }
    }
}

impl Classic {
    fn draw<'a>(&self, canvas: &mut impl Canvas<'a>, side: Side, corner: Point, size: f32) {
        let step = size / 9.0;
        let corner_of =
            |cell: Cell| corner.moved(cell.column() as f32 * step, cell.row() as f32 * step);
        if side == Side::Answer {
            self.givens.clues().for_each(|(cell, _)| canvas.shade(corner_of(cell), step));
        }
        draw_lines(canvas, corner, size);
        for cell in Cell::all() {
            let square = (corner_of(cell), step);
            let given = self.givens.get(cell);
            let shown = if side == Side::Answer { self.solution.get(cell) } else { given };
            if let Some(digit) = shown {
                let stands_out = side == Side::Answer && given.is_some();
                draw_digit(
                    canvas,
                    digit,
                    square,
                    if stands_out { Weight::Bold } else { Weight::Regular },
                );
            } else if let Some(marks) = &self.marks {
                marks[cell].iter().for_each(|mark| draw_mark(canvas, mark, square));
            }
        }
    }
}

fn draw_lines<'a>(canvas: &mut impl Canvas<'a>, corner: Point, size: f32) {
    let across_and_down = |line: u8| {
        let far = size * f32::from(line) / 9.0;
        let (left, top) = (corner.moved(0.0, far), corner.moved(far, 0.0));
        [[left, left.moved(size, 0.0)], [top, top.moved(0.0, size)]]
    };
    // A press cannot hold a line much under a quarter of a point.
    let thin = (size / 520.0).max(0.35);
    canvas.lines([1, 2, 4, 5, 7, 8].into_iter().flat_map(across_and_down), thin);
    canvas.lines([0, 3, 6, 9].into_iter().flat_map(across_and_down), 4.0 * thin);
}

/// Centres a digit in the square with this corner and side.
fn draw_digit<'a>(
    canvas: &mut impl Canvas<'a>,
    digit: Digit,
    (corner, side): (Point, f32),
    weight: Weight,
) {
    let size = 0.66 * side;
    let at = corner.moved(side / 2.0, (side + DIGIT_HEIGHT * size) / 2.0);
    canvas.label(&digit.to_string(), at, LabelStyle { size, weight, anchor: Anchor::Middle });
}

/// Puts a pencil mark in its own ninth of a cell, clear of the lines.
fn draw_mark<'a>(canvas: &mut impl Canvas<'a>, mark: Digit, (corner, side): (Point, f32)) {
    let offset = |place: usize| side * (0.03 + 0.28 * place as f32);
    let corner = corner.moved(offset(mark.index() % 3), offset(mark.index() / 3));
    draw_digit(canvas, mark, (corner, 0.38 * side), Weight::Regular);
}
