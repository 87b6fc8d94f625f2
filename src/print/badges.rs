//! Drawing dots, signs, sums and the clues outside a board.

use super::canvas::{Anchor, Canvas, DIGIT_HEIGHT, Ink, LabelStyle, Pen, Weight};
use super::figure::Figure;
use super::marks::{Badge, BadgeKind};
use super::path::Path;
use super::text;
use crate::point::Point;

/// The size of a clue outside the board, as a part of a cell's side.
const CLUE_SIZE: f32 = 0.44;
/// From one baseline of a badge to the next, in ems.
const LEADING: f32 = 0.86;

impl Figure<'_> {
    pub fn draw_badges(&self, canvas: &mut dyn Canvas, is_wanted: fn(BadgeKind) -> bool) {
        for badge in self.content.marks.badges.iter().filter(|badge| is_wanted(badge.shape)) {
            self.draw_badge(canvas, badge);
        }
    }

    fn draw_badge(&self, canvas: &mut dyn Canvas, badge: &Badge) {
        let (step, is_outside) = (self.step, self.content.is_outside(badge.at));
        let size = if is_outside { CLUE_SIZE * step } else { self.small_text() };
        let widths = badge.text.lines().map(|line| text::width(line, Weight::Regular));
        let width = widths.fold(0.0, f32::max) * size;
        let height = (DIGIT_HEIGHT + LEADING * badge.text.matches('\n').count() as f32) * size;
        let mut centre = self.at(badge.at);
        if matches!(badge.shape, BadgeKind::Sum) {
            centre = centre.moved(width / 2.0, height / 2.0);
        }
        let radius = centre.distance(centre.moved(width / 2.0, height / 2.0)) + 0.1 * size;
        let backing = Path::rectangle(centre, width + 0.2 * size, height + 0.3 * size);
        let (pen, mut style) = (self.thin_pen(), LabelStyle::new(size, Anchor::Middle));
        let mut outlined = |path: Path, ink, pen| {
            canvas.fill(&path, ink);
            canvas.stroke(&path, pen);
        };
        let rim = Pen { ink: Ink::GREY, ..pen };
        match badge.shape {
            BadgeKind::Even => {
                outlined(Path::rectangle(centre, 0.72 * step, 0.72 * step), Ink::SHADE, rim)
            }
            BadgeKind::Odd => outlined(Path::circle(centre, 0.38 * step), Ink::SHADE, rim),
            BadgeKind::Dot(ink) => {
                let radius = if badge.text.is_empty() { 0.115 * step } else { radius };
                outlined(Path::circle(centre, radius), ink, pen);
                if ink == Ink::BLACK {
                    style = LabelStyle { ink: Ink::WHITE, ..style.bold() };
                }
            }
            BadgeKind::Ring => {
                let least = if is_outside { 0.36 } else { 0.22 } * step;
                outlined(Path::circle(centre, radius.max(least)), Ink::WHITE, pen);
            }
            BadgeKind::Square => {
                let side = height + 0.45 * size;
                let width = side.max(width + 0.3 * size);
                outlined(Path::rectangle(centre, width, side), Ink::WHITE, pen);
            }
            BadgeKind::Note | BadgeKind::Sum => {
                let cell = badge.at.y as usize * self.content.marks.size + badge.at.x as usize;
                canvas.fill(&backing, if self.is_shaded(cell) { Ink::SHADE } else { Ink::WHITE });
            }
            BadgeKind::Bare if is_outside => {}
            BadgeKind::Bare => {
                style = LabelStyle { size: size.max(0.33 * step), ..style.bold() };
                canvas.fill(&Path::circle(centre, 0.58 * style.size), Ink::WHITE);
            }
            BadgeKind::Chevron(smaller) => self.draw_chevron(canvas, badge.at, smaller),
            BadgeKind::Pointer(cell) => {
                let [tail, tip] =
                    [0.34, 0.64].map(|far| centre.toward(self.at(cell), far * step, 0.0));
                let arrow = [Path::through([tail, tip]), Path::arrowhead(tail, tip, 0.12 * step)];
                canvas.stroke(&Path::from_iter(arrow), pen);
            }
        }
        let first = (DIGIT_HEIGHT * (size + style.size) - height) / 2.0;
        for (number, line) in badge.text.lines().enumerate() {
            canvas.label(line, centre.moved(0.0, first + number as f32 * LEADING * size), style);
        }
    }

    /// A sign across the side of the cell whose middle is `smaller`.
    fn draw_chevron(&self, canvas: &mut dyn Canvas, at: Point, smaller: Point) {
        let (x, y) = (smaller.x - at.x, smaller.y - at.y);
        let (x, y) = if x.abs() > y.abs() { (x, 0.0) } else { (0.0, y) };
        let (from, tip) = (self.at(at.moved(-x, -y)), self.at(at.moved(0.2 * x, 0.2 * y)));
        canvas.fill(&Path::circle(self.at(at), 0.19 * self.step), Ink::WHITE);
        let pen = Pen::solid(Ink::BLACK, (0.05 * self.step).max(self.thin_pen().width));
        canvas.stroke(&Path::arrowhead(from, tip, 0.19 * self.step), pen);
    }
}
