//! What a figure shows, and the room that it needs.

use std::ops::Range;

use super::canvas::{Canvas, SMALLEST_TEXT};
use super::figure::Figure;
use super::marks::Marks;
use crate::grid::Candidates;
use crate::point::Point;
use crate::variant::{Board, Rules};

/// The size of sums and other small text, as a part of a cell's side. It grows up to the second so
/// as to stay legible.
pub const SMALL_TEXT: Range<f32> = 0.27..0.33;
/// The side of a cell below which lines and dots run together.
const LEAST_MARKED_STEP: f32 = 16.0;
/// How far a clue outside the board reaches from its middle, in cells.
const CLUE_REACH: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct BoardContent<'p> {
    pub rules: &'p Rules,
    pub marks: &'p Marks,
    pub digits: &'p Board,
    /// In an answer, the digits that stand out.
    pub givens: Option<&'p Board>,
    pub pencil_marks: Option<&'p Candidates>,
    /// The cells at the top left and the bottom right of the part that is shown.
    pub window: [usize; 2],
}

impl<'p> BoardContent<'p> {
    pub fn new(rules: &'p Rules, marks: &'p Marks, digits: &'p Board) -> Self {
        let window = [0, digits.values().len() - 1];
        Self { rules, marks, digits, givens: None, pencil_marks: None, window }
    }

    /// The corners of all that is drawn, in cells.
    fn bounds(&self) -> [Point; 2] {
        let [first, last] = self.window.map(|cell| self.marks.centre(cell));
        let clues = self.marks.badges.iter().filter(|it| self.is_outside(it.at));
        clues.fold([first.moved(-0.5, -0.5), last.moved(0.5, 0.5)], |[low, high], clue| {
            let Point { x, y } = clue.at;
            let low = Point { x: low.x.min(x - CLUE_REACH), y: low.y.min(y - CLUE_REACH) };
            [low, Point { x: high.x.max(x + CLUE_REACH), y: high.y.max(y + CLUE_REACH) }]
        })
    }

    /// Its width and its height, in cells.
    pub fn extent(&self) -> Point {
        let [low, high] = self.bounds();
        high.moved(-low.x, -low.y)
    }

    pub fn is_outside(&self, place: Point) -> bool {
        place.x.min(place.y) < 0.0 || place.x.max(place.y) > self.rules.size() as f32
    }

    pub fn is_marked(&self) -> bool {
        let Marks { lines, cages, badges, .. } = self.marks;
        !(lines.is_empty() && cages.is_empty() && badges.is_empty())
    }

    /// The size of a digit, as a part of a cell's side.
    pub fn digit_size(&self) -> f32 {
        match self.digits.symbols().are_numbers() || !self.marks.cages.is_empty() {
            true => 0.52,
            false if self.is_marked() => 0.58,
            false => 0.66,
        }
    }

    /// The least side of a cell at which all is legible.
    pub fn least_step(&self) -> f32 {
        let has_small_text =
            self.marks.badges.iter().any(|it| !it.text.is_empty() && !self.is_outside(it.at));
        match has_small_text || self.pencil_marks.is_some() {
            true => SMALLEST_TEXT / SMALL_TEXT.end,
            false if self.is_marked() => LEAST_MARKED_STEP,
            false => SMALLEST_TEXT / self.digit_size(),
        }
    }

    /// Draws it from its top left `corner`, with cells whose side is `step`.
    pub fn draw(self, canvas: &mut dyn Canvas, corner: Point, step: f32) {
        let [low, _] = self.bounds();
        Figure { content: self, origin: corner.moved(-low.x * step, -low.y * step), step }
            .draw(canvas);
    }

    /// Draws it in the middle of a square.
    pub fn draw_within(self, canvas: &mut dyn Canvas, corner: Point, side: f32) {
        let extent = self.extent();
        let step = side / extent.x.max(extent.y);
        let corner = corner.moved((side - extent.x * step) / 2.0, (side - extent.y * step) / 2.0);
        self.draw(canvas, corner, step);
    }
}
