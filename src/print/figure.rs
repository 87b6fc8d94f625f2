//! Drawing a board of any size, or a part of one, in layers.

use std::ops::Range;

use super::canvas::{
    Anchor, Canvas, Cap, DIGIT_HEIGHT, Ink, LabelStyle, Pen, SMALLEST_TEXT, THINNEST_LINE, Weight,
};
use super::marks::{Marks, Shape};
use super::path::Path;
use super::text;
use crate::grid::{Candidates, Cell};
use crate::point::Point;
use crate::variant::{Board, Rules};

/// The size of sums and other small text, as a part of a cell's side. It grows up to the second so
/// as to stay legible.
const SMALL_TEXT: Range<f32> = 0.27..0.33;
/// The side of a cell below which lines and dots run together.
const LEAST_MARKED_STEP: f32 = 16.0;
/// How far a clue outside the board reaches from its middle, in cells.
const CLUE_REACH: f32 = 0.4;

/// What a figure shows.
#[derive(Clone, Copy)]
pub struct Content<'p> {
    pub rules: &'p Rules,
    pub marks: &'p Marks,
    pub digits: &'p Board,
    /// In an answer, the digits that stand out.
    pub givens: Option<&'p Board>,
    pub pencil_marks: Option<&'p Candidates>,
    /// The cells at the top left and the bottom right of the part that is shown.
    pub window: [usize; 2],
}

impl<'p> Content<'p> {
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
        self.draw(
            canvas,
            corner.moved((side - extent.x * step) / 2.0, (side - extent.y * step) / 2.0),
            step,
        );
    }
}

/// A board at its place on a page.
pub struct Figure<'p> {
    pub content: Content<'p>,
    /// The top left corner of the whole board.
    origin: Point,
    /// The side of a cell.
    pub step: f32,
}

impl Figure<'_> {
    fn draw(&self, canvas: &mut dyn Canvas) {
        let Content { marks, digits, .. } = self.content;
        let cells = 0..digits.values().len();
        for cell in cells.clone().filter(|&cell| self.is_shaded(cell)) {
            canvas.fill(&Path::rectangle(self.centre(cell), self.step, self.step), Ink::SHADE);
        }
        self.draw_badges(canvas, |shape| matches!(shape, Shape::Even | Shape::Odd));
        self.draw_diagonals(canvas);
        self.draw_lines(canvas);
        let filled = cells.filter(|&cell| digits.values()[cell] != 0);
        filled.clone().for_each(|cell| self.clear_around_digit(canvas, cell));
        self.draw_line_ends(canvas);
        for cage in &marks.cages {
            let pieces =
                cage.outline(marks.size).into_iter().map(|ends| ends.map(|it| self.at(it)));
            canvas.stroke(
                &pieces.map(Path::through).collect(),
                Pen { cap: Cap::Square, ..self.thin_pen() },
            );
        }
        self.draw_badges(canvas, |shape| matches!(shape, Shape::Note | Shape::Sum));
        self.draw_rulings(canvas);
        self.draw_badges(canvas, |it| {
            !matches!(it, Shape::Even | Shape::Odd | Shape::Note | Shape::Sum)
        });
        self.content.pencil_marks.inspect(|it| self.draw_pencil_marks(canvas, it));
        filled.for_each(|cell| self.draw_digit(canvas, cell));
    }

    fn is_given(&self, cell: usize) -> bool {
        self.content.givens.is_some_and(|givens| givens.values()[cell] != 0)
    }

    pub fn is_shaded(&self, cell: usize) -> bool {
        self.is_given(cell) || self.content.marks.shaded.contains(&cell)
    }

    fn draw_diagonals(&self, canvas: &mut dyn Canvas) {
        for cells in &self.content.marks.diagonals {
            let (first, last) = (self.centre(cells[0]), self.centre(cells[cells.len() - 1]));
            let beyond = -0.5 / (cells.len() - 1) as f32;
            let path = Path::through([first.between(last, beyond), last.between(first, beyond)]);
            let pen = Pen::solid(Ink::DARK, 1.5 * self.thin_pen().width);
            canvas.stroke(&path, Pen { dashes: Some([0.0, 2.4 * pen.width]), ..pen });
        }
    }

    /// Rubs out the lines that would run through a digit.
    fn clear_around_digit(&self, canvas: &mut dyn Canvas, cell: usize) {
        let marks = self.content.marks;
        let mut lines = marks.lines.iter().map(|line| &line.cells).chain(&marks.diagonals);
        if lines.any(|cells| cells.contains(&cell)) {
            let has_parity =
                marks.badges.iter().any(|it| it.at.distance(marks.centre(cell)) == 0.0);
            let ink = if has_parity || self.is_shaded(cell) { Ink::SHADE } else { Ink::WHITE };
            canvas.fill(&Path::circle(self.digit_centre(cell), self.digit_radius(cell)), ink);
        }
    }

    /// That of the room which the digit in a cell takes, if it has one.
    pub fn digit_radius(&self, cell: usize) -> f32 {
        let corner = Point { x: text::width(&self.symbol(cell), Weight::Regular), y: DIGIT_HEIGHT };
        0.54 * corner.distance(Point { x: 0.0, y: 0.0 }) * self.content.digit_size() * self.step
    }

    fn symbol(&self, cell: usize) -> String {
        let digits = self.content.digits;
        digits.symbol(digits.values()[cell], b'.').to_string()
    }

    /// Among cages, digits sit a little low, clear of the sums.
    fn digit_centre(&self, cell: usize) -> Point {
        let drop = if self.content.marks.cages.is_empty() { 0.0 } else { 0.05 };
        self.centre(cell).moved(0.0, drop * self.step)
    }

    fn draw_digit(&self, canvas: &mut dyn Canvas, cell: usize) {
        let style = LabelStyle::new(self.content.digit_size() * self.step, Anchor::Middle);
        let at = self.digit_centre(cell).moved(0.0, DIGIT_HEIGHT * style.size / 2.0);
        canvas.label(
            &self.symbol(cell),
            at,
            if self.is_given(cell) { style.bold() } else { style },
        );
    }

    /// Puts each pencil mark of a classic puzzle in its own ninth of a cell, clear of the lines.
    fn draw_pencil_marks(&self, canvas: &mut dyn Canvas, marks: &Candidates) {
        let style = LabelStyle::new(self.small_text(), Anchor::Middle);
        for cell in Cell::all().filter(|&cell| marks[cell].len() > 1) {
            for mark in marks[cell] {
                let [across, down] = [mark.index() % 3, mark.index() / 3]
                    .map(|it| 0.28 * (it as f32 - 1.0) * self.step);
                let at =
                    self.centre(cell.index()).moved(across, down + DIGIT_HEIGHT * style.size / 2.0);
                canvas.label(&mark.to_string(), at, style);
            }
        }
    }

    fn draw_rulings(&self, canvas: &mut dyn Canvas) {
        let thin = Pen { cap: Cap::Square, ..self.thin_pen() };
        let wall = Pen { width: (4.0 * self.hairline()).max(2.4 * THINNEST_LINE), ..thin };
        let rulings = Vec::from_iter([false, true].into_iter().flat_map(|it| self.rulings(it)));
        for (are_walls, pen) in [(false, thin), (true, wall)] {
            let lines = rulings.iter().filter(|it| it.0 == are_walls).map(|it| Path::through(it.1));
            let path = Path::from_iter(lines);
            if !path.0.is_empty() {
                canvas.stroke(&path, pen);
            }
        }
    }

    /// The lines of the grid in one direction, each as long as it stays a wall between regions or
    /// stays none.
    fn rulings(&self, are_upright: bool) -> Vec<(bool, [Point; 2])> {
        let (rules, size) = (self.content.rules, self.content.rules.size());
        let turned = |along, across| if are_upright { (across, along) } else { (along, across) };
        let [first, last] = self.content.window.map(|cell| turned(cell % size, cell / size));
        let (places, mut rulings) = (Vec::from_iter(first.0..=last.0), Vec::new());
        for line in first.1..=last.1 + 1 {
            let region = |(column, row)| rules.region(row * size + column);
            let is_wall =
                |it| line % size == 0 || region(turned(it, line - 1)) != region(turned(it, line));
            let point = |along| {
                let (x, y) = turned(along, line);
                self.at(Point { x: x as f32, y: y as f32 })
            };
            let runs = places.chunk_by(|&a, &b| is_wall(a) == is_wall(b));
            rulings.extend(
                runs.map(|run| (is_wall(run[0]), [point(run[0]), point(run[0] + run.len())])),
            );
        }
        rulings
    }

    /// The width of a thin line, if a press could hold any.
    fn hairline(&self) -> f32 {
        self.step * (self.content.rules.size() as f32 / 9.0).min(1.0) / 58.0
    }

    pub fn thin_pen(&self) -> Pen {
        Pen::solid(Ink::BLACK, self.hairline().max(THINNEST_LINE))
    }

    pub fn small_text(&self) -> f32 {
        SMALLEST_TEXT.clamp(SMALL_TEXT.start * self.step, SMALL_TEXT.end * self.step)
    }

    /// Where a place on the board is on the page.
    pub fn at(&self, place: Point) -> Point {
        self.origin.moved(place.x * self.step, place.y * self.step)
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.at(self.content.marks.centre(cell))
    }
}
