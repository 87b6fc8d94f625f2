//! Where things go on a page. Lengths are in points.

use std::cmp::Reverse;

use super::Paper;
use super::canvas::SMALLEST_TEXT;
use super::entry::CAPTION_ROOM;
use super::legend::Legend;
use crate::point::Point;

/// How many puzzles share a page of a [`Book`](super::Book). It holds fewer where they would not be
/// legible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// One, in large print.
    One,
    /// Two, one above the other.
    Two,
    /// Two rows of two.
    #[default]
    Four,
    /// Three rows of two.
    Six,
}

/// The room for the title below the top margin, and for the page number above the bottom one.
const HEAD: f32 = 48.0;
const FOOT: f32 = 24.0;
/// The least space between two puzzles side by side, and between two answers.
const PUZZLE_SPACING: f32 = 26.0;
const ANSWER_SPACING: f32 = 14.0;
/// The least space between a board and the caption below it.
const LEADING: f32 = 6.0;
/// The side of a classic board with digits of 7 points, below which nobody could pencil one in.
pub const SMALLEST_BOARD: f32 = 96.0;
/// The side of a board that just has room for its number above it.
const SMALLEST_ANSWER: f32 = 54.0;

/// The part of a page that is printed on.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: Point,
    pub extent: Point,
}

impl Frame {
    /// The frame of the page with this number. An odd one has the spine, and `gutter`, on its left.
    pub fn new(paper: Paper, gutter: f32, page: usize) -> Self {
        let sheet = paper.extent();
        // Three quarters of an inch suit a binder. A trade paperback can spare only a half.
        let margin = if sheet.x < 8.0 * 72.0 { 36.0 } else { 54.0 };
        let corner = Point { x: margin + gutter * (page % 2) as f32, y: margin };
        Self { corner, extent: sheet.moved(-2.0 * margin - gutter, -2.0 * margin) }
    }

    /// What lies between the head and the foot.
    pub fn body(self) -> Self {
        Self { corner: self.corner.moved(0.0, HEAD), extent: self.extent.moved(0.0, -HEAD - FOOT) }
    }

    fn divide(self, columns: usize, rows: usize, spacing: f32) -> Division {
        let Point { x: width, y: height } = self.body().extent;
        let slot =
            Point { x: (width + spacing) / columns as f32 - spacing, y: height / rows as f32 };
        Division { columns, capacity: columns * rows, slot, spacing }
    }

    /// The ways to hold so many puzzles or fewer, the fullest first.
    pub fn for_puzzles(self, most: PerPage) -> Vec<Division> {
        use PerPage::*;
        let shapes = [(Six, 2, 3), (Four, 2, 2), (Two, 1, 2), (One, 1, 1)];
        let shapes = shapes.into_iter().skip_while(|shape| shape.0 != most);
        shapes.map(|(_, columns, rows)| self.divide(columns, rows, PUZZLE_SPACING)).collect()
    }

    /// The ways to hold answers, the fullest first. If a number is `wanted`, there is at most one.
    pub fn for_answers(self, wanted: Option<usize>) -> Vec<Division> {
        let most = |length: f32| 1..=(length / SMALLEST_ANSWER) as usize;
        let shapes =
            most(self.extent.x).flat_map(|it| most(self.extent.y).map(move |rows| (it, rows)));
        let all = shapes.map(|(columns, rows)| self.divide(columns, rows, ANSWER_SPACING));
        let mut all = Vec::from_iter(all.filter(|it| it.largest_board() >= SMALLEST_ANSWER));
        all.sort_by(|a, b| b.largest_board().total_cmp(&a.largest_board()));
        if let Some(capacity) = wanted {
            let best = all.into_iter().find(|it| it.capacity >= capacity);
            return Vec::from_iter(best.map(|it| Division { capacity, ..it }));
        }
        all.sort_by_key(|it| Reverse(it.capacity));
        all.dedup_by_key(|it| it.capacity);
        all
    }
}

/// The body of a page, cut into equal slots.
#[derive(Clone, Copy)]
pub struct Division {
    columns: usize,
    pub capacity: usize,
    slot: Point,
    /// The least space between two columns.
    spacing: f32,
}

/// How the boards of a page share their slots with their rules.
#[derive(Clone, Copy)]
pub struct Arrangement {
    division: Division,
    /// The side of each board.
    pub side: f32,
    /// The width and the greatest height of the rules, and the size of their type.
    pub rules: Point,
    pub text_size: f32,
    is_beside: bool,
}

impl Division {
    pub fn largest_board(self) -> f32 {
        self.slot.x.min((self.slot.y - LEADING) / (1.0 + CAPTION_ROOM))
    }

    /// Boards as large as they can be, without rules.
    pub fn bare(self) -> Arrangement {
        let (side, rules) = (self.largest_board(), Point { x: 0.0, y: 0.0 });
        Arrangement { division: self, side, rules, text_size: SMALLEST_TEXT, is_beside: false }
    }

    /// The largest boards that leave room for any of these legends, beneath or else beside them.
    pub fn with_rules(self, legends: &[&Legend]) -> Option<Arrangement> {
        let largest = self.largest_board();
        if legends.iter().all(|legend| legend.is_empty()) {
            return Some(self.bare());
        }
        let sides = (0..).map(|step| largest - 2.0 * step as f32);
        sides.take_while(|&side| side >= SMALLEST_BOARD).find_map(|side| {
            let text_size = (0.032 * side).clamp(SMALLEST_TEXT, 13.0);
            let beside = (self.slot.x - side - 1.5 * text_size).min(30.0 * text_size);
            // A column wider than its board looks untidy, so it waits until the board has shrunk.
            let wide = if side < 0.8 * largest { self.slot.x } else { side };
            let columns = [(side, false), (beside, true), (wide, false)];
            let mut columns = columns.into_iter().filter(|it| it.0 >= 14.0 * text_size);
            columns.find_map(|(width, is_beside)| {
                let heights = legends.iter().map(|it| it.height(width, text_size));
                let rules = Point { x: width, y: heights.fold(0.0, f32::max) };
                let arrangement = Arrangement { division: self, side, rules, text_size, is_beside };
                (arrangement.extent().y + LEADING <= self.slot.y + 0.01).then_some(arrangement)
            })
        })
    }
}

impl Arrangement {
    /// That of a caption, a board and its rules together.
    fn extent(self) -> Point {
        let (rules, caption) = (self.rules_offset(), CAPTION_ROOM * self.side);
        let foot = if self.rules.y > 0.0 { rules.y + self.rules.y } else { 0.0 };
        Point { x: self.side.max(rules.x + self.rules.x), y: caption + self.side.max(foot) }
    }

    /// The way from the corner of a board to that of its rules.
    pub fn rules_offset(self) -> Point {
        match self.is_beside {
            true => Point { x: self.side + 1.5 * self.text_size, y: 0.0 },
            false => Point { x: 0.0, y: self.side + 0.8 * self.text_size },
        }
    }

    /// The top left corner of the board at this place in reading order. The columns are centred.
    pub fn corner(self, frame: Frame, place: usize) -> Point {
        let (Division { columns, slot, spacing, .. }, extent) = (self.division, self.extent());
        let spacing = (spacing + slot.x - extent.x).min(2.0 * spacing);
        let left = (frame.extent.x + spacing - columns as f32 * (extent.x + spacing)) / 2.0;
        let top = (slot.y - extent.y) / 2.0 + CAPTION_ROOM * self.side;
        let (column, row) = ((place % columns) as f32, (place / columns) as f32);
        frame.body().corner.moved(left + column * (extent.x + spacing), top + row * slot.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_and_captions_keep_clear_of_each_other_and_the_margins() {
        let papers = ["a4", "letter", "a5", "6x9in", "11x8.5in"].map(|it| it.parse().unwrap());
        for frame in
            papers.into_iter().flat_map(|paper| [1, 2].map(|page| Frame::new(paper, 18.0, page)))
        {
            let (start, end) = (frame.corner, frame.corner.moved(frame.extent.x, frame.extent.y));
            for division in [frame.for_puzzles(PerPage::Six), frame.for_answers(None)].concat() {
                let (bare, size) = (division.bare(), division.largest_board());
                let corners =
                    Vec::from_iter((0..division.capacity).map(|it| bare.corner(frame, it)));
                let height = (1.0 + CAPTION_ROOM) * size;
                for (place, a) in corners.iter().enumerate() {
                    assert!(a.x > start.x - 0.01 && a.x + size < end.x + 0.01);
                    assert!(a.y + size - height >= start.y + HEAD && a.y + size <= end.y - FOOT);
                    let is_clear = |b: &Point| (a.x - b.x).abs() > size || a.y - b.y > height;
                    assert!(corners[..place].iter().all(is_clear), "{size}");
                }
            }
        }
    }
}
