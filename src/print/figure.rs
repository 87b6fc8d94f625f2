//! Drawing a board of any size, or a part of one, in layers.

use super::canvas::{
    Anchor, Canvas, Cap, DIGIT_HEIGHT, Ink, LabelStyle, Pen, SMALLEST_TEXT, THINNEST_LINE, Weight,
};
use super::content::{BoardContent, SMALL_TEXT};
use super::marks::BadgeKind;
use super::path::Path;
use super::text;
use crate::grid::{Candidates, Cell};
use crate::point::Point;

/// A board at its place on a page.
pub struct Figure<'p> {
    pub content: BoardContent<'p>,
    /// The top left corner of the whole board.
    pub origin: Point,
    /// The side of a cell.
    pub step: f32,
}

impl Figure<'_> {
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let BoardContent { marks, digits, .. } = self.content;
        let cells = 0..digits.values().len();
        for cell in cells.clone().filter(|&cell| self.is_shaded(cell)) {
            canvas.fill(&Path::rectangle(self.centre(cell), self.step, self.step), Ink::SHADE);
        }
        self.draw_badges(canvas, |shape| matches!(shape, BadgeKind::Even | BadgeKind::Odd));
        self.draw_diagonals(canvas);
        self.draw_lines(canvas);
        let filled = cells.filter(|&cell| digits.values()[cell] != 0);
        filled.clone().for_each(|cell| self.clear_around_digit(canvas, cell));
        self.draw_line_ends(canvas);
        for cage in &marks.cages {
            let piece = |ends: [Point; 2]| Path::through(ends.map(|it| self.at(it)));
            let outline = cage.pieces(marks.size).into_iter().map(piece).collect();
            canvas.stroke(&outline, Pen { cap: Cap::Square, ..self.thin_pen() });
        }
        self.draw_badges(canvas, |shape| matches!(shape, BadgeKind::Note | BadgeKind::Sum));
        self.draw_grid(canvas);
        self.draw_badges(canvas, |it| {
            !matches!(it, BadgeKind::Even | BadgeKind::Odd | BadgeKind::Note | BadgeKind::Sum)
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
            let pen = Pen::solid(Ink::BLACK, 1.5 * self.thin_pen().width);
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

    /// The radius of the room that the digit in a cell takes.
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
        let style = if self.is_given(cell) { style.bold() } else { style };
        canvas.label(&self.symbol(cell), at, style);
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

    fn draw_grid(&self, canvas: &mut dyn Canvas) {
        let thin = Pen { cap: Cap::Square, ..self.thin_pen() };
        // In a small answer, walls three times as wide as the other lines would crowd the digits.
        let least = (0.12 * self.step).clamp(2.2 * THINNEST_LINE, 3.0 * THINNEST_LINE);
        let wall = Pen { width: (4.0 * self.hairline()).max(least), ..thin };
        let all = Vec::from_iter([false, true].into_iter().flat_map(|it| self.grid_lines(it)));
        for (are_walls, pen) in [(false, thin), (true, wall)] {
            let lines = all.iter().filter(|it| it.0 == are_walls).map(|it| Path::through(it.1));
            let path = Path::from_iter(lines);
            if !path.0.is_empty() {
                canvas.stroke(&path, pen);
            }
        }
    }

    /// The lines of the grid in one direction, each as long as it stays a wall between regions or
    /// stays none.
    fn grid_lines(&self, are_upright: bool) -> Vec<(bool, [Point; 2])> {
        let (rules, size) = (self.content.rules, self.content.rules.size());
        let turned = |along, across| if are_upright { (across, along) } else { (along, across) };
        let [first, last] = self.content.window.map(|cell| turned(cell % size, cell / size));
        let (places, mut lines) = (Vec::from_iter(first.0..=last.0), Vec::new());
        for line in first.1..=last.1 + 1 {
            let region = |(column, row)| rules.region(row * size + column);
            let is_wall =
                |it| line % size == 0 || region(turned(it, line - 1)) != region(turned(it, line));
            let point = |along| {
                let (x, y) = turned(along, line);
                self.at(Point { x: x as f32, y: y as f32 })
            };
            let runs = places.chunk_by(|&a, &b| is_wall(a) == is_wall(b));
            let ends = |run: &[usize]| [point(run[0]), point(run[0] + run.len())];
            lines.extend(runs.map(|run| (is_wall(run[0]), ends(run))));
        }
        lines
    }

    /// The width of a thin line, before it is raised to what a press can print.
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
