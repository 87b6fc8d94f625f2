//! Drawing lines, with their bulbs, circles and heads.

use std::collections::BTreeSet;

use super::canvas::{Canvas, Ink, Pen};
use super::figure::Figure;
use super::line_style::LineStyle;
use super::marks::{End, LineMark};
use super::path::Path;
use crate::point::Point;

/// In cells: the radii of the shapes at the ends, and the length of an arrow's head.
const BULB: f32 = 0.36;
const CIRCLE: f32 = 0.4;
const DIAMOND: f32 = 0.48;
const HEAD: f32 = 0.17;

impl Figure<'_> {
    /// All the lines of a pattern are one path, so that they fork without a seam.
    pub fn draw_lines(&self, canvas: &mut dyn Canvas) {
        let lines = &self.content.marks.lines;
        for pattern in BTreeSet::from_iter(lines.iter().map(|line| line.pattern)) {
            let alike = lines.iter().filter(|line| line.pattern == pattern);
            pattern.draw(canvas, &alike.map(|line| self.course(line)).collect(), self.step);
        }
    }

    /// Bulbs come first, since other shapes may lie on them.
    pub fn draw_line_ends(&self, canvas: &mut dyn Canvas) {
        let ends = self.content.marks.lines.iter().flat_map(ends_of);
        for (_, [cell, _]) in ends.clone().filter(|end| end.0 == End::Bulb) {
            canvas.fill(&Path::circle(self.centre(cell), BULB * self.step), Ink::GREY);
        }
        for (end, cells @ [cell, next]) in ends {
            let (centre, radius) = (self.centre(cell), CIRCLE * self.step);
            let head =
                || Path::arrowhead(self.centre(next), self.tip(end, cells), HEAD * self.step);
            let corner = |(x, y): (f32, f32)| centre.moved(x * self.step, y * self.step);
            let path = match end {
                End::Plain | End::Bulb => continue,
                End::Circle => Path::circle(centre, radius),
                End::Target => Path::from_iter([Path::circle(centre, radius), head()]),
                End::Head => head(),
                End::Pill([first, last]) => {
                    Path::around(self.centre(first), self.centre(last), radius)
                }
                End::Diamond => {
                    let corners =
                        [(DIAMOND, 0.0), (0.0, DIAMOND), (-DIAMOND, 0.0), (0.0, -DIAMOND)];
                    let pen = Pen::solid(Ink::DARK, 2.0 * self.thin_pen().width);
                    canvas.stroke(&Path::polygon(corners.map(corner)), pen);
                    continue;
                }
            };
            LineStyle::Fine.draw(canvas, &path, self.step);
        }
    }

    fn course(&self, line: &LineMark) -> Path {
        let [start, finish] = ends_of(line).map(|(end, cells)| self.tip(end, cells));
        let between = line.cells[1..line.cells.len() - 1].iter().map(|&cell| self.centre(cell));
        Path::through([start].into_iter().chain(between).chain([finish]))
    }

    /// Where a line ends in a `cell`, coming from the `next`.
    fn tip(&self, end: End, [cell, next]: [usize; 2]) -> Point {
        let Figure { content, step, .. } = self;
        let (centre, next) = (self.centre(cell), self.centre(next));
        let is_ringed = || {
            let mut ends = content.marks.lines.iter().flat_map(ends_of);
            ends.any(|(end, [it, _])| it == cell && !matches!(end, End::Plain | End::Head))
        };
        let short = match end {
            End::Plain | End::Bulb => 0.0,
            End::Circle | End::Target => CIRCLE * step,
            End::Diamond => DIAMOND * step * step / centre.distance(next),
            End::Head if is_ringed() => CIRCLE * step,
            End::Head if content.digits.values()[cell] != 0 => {
                self.digit_radius(cell) + 0.03 * step
            }
            // Arrows that end in one cell keep their heads apart.
            End::Head => 0.06 * step,
            End::Pill(span) => {
                let ([low, high], rim) =
                    (span.map(|it| self.centre(it)), centre.toward(next, 1.0, 0.0));
                let axis = Point { x: rim.x.clamp(low.x, high.x), y: rim.y.clamp(low.y, high.y) };
                CIRCLE * step / rim.distance(axis)
            }
        };
        centre.toward(next, short, 0.0)
    }
}

/// Each end, with its cell and the one next to that.
fn ends_of(line: &LineMark) -> [(End, [usize; 2]); 2] {
    let (cells, last) = (&line.cells, line.cells.len() - 1);
    [(line.ends[0], [cells[0], cells[1]]), (line.ends[1], [cells[last], cells[last - 1]])]
}
