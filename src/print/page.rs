//! Where things go on a page. Lengths are in points.

use super::Paper;
use super::card::CAPTION_ROOM;
use crate::point::Point;

/// How many puzzles share a page of a [`Book`](super::Book).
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
/// The least space between two boards side by side.
const SPACING: f32 = 26.0;
/// The least space between a board and the caption below it.
const LEADING: f32 = 6.0;
/// The side of a board with digits of 7 points, below which nobody could pencil one in.
pub const SMALLEST_BOARD: f32 = 95.0;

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

    /// Boards in so many columns and rows, as large as they can be, and centred.
    fn divide(self, (columns, rows): (usize, usize)) -> PageLayout {
        let (across, down) = (columns as f32, rows as f32);
        let row_height = (self.extent.y - HEAD - FOOT) / down;
        let widest = (self.extent.x + SPACING) / across - SPACING;
        let size = widest.min((row_height - LEADING) / (1.0 + CAPTION_ROOM));
        let spacing = (SPACING + widest - size).min(2.0 * SPACING);
        let left = (self.extent.x + spacing - across * (size + spacing)) / 2.0;
        let top = HEAD + (row_height - size + CAPTION_ROOM * size) / 2.0;
        let corner = |place: usize| {
            let (column, row) = ((place % columns) as f32, (place / columns) as f32);
            self.corner.moved(left + column * (size + spacing), top + row * row_height)
        };
        PageLayout { size, corners: (0..columns * rows).map(corner).collect() }
    }
}

impl PerPage {
    pub(super) fn puzzles(self, frame: Frame) -> PageLayout {
        frame.divide(match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        })
    }

    /// As many answers as stay legible to whoever wants puzzles of this size. In large print their
    /// digits have 16 points, if the paper allows.
    pub(super) fn answers(self, frame: Frame, cells: usize) -> PageLayout {
        let least = match self {
            Self::One => 218.2_f32,
            Self::Two => 160.0,
            Self::Four | Self::Six => 118.0,
        };
        let least = (least * (cells as f32 / 9.0)).min(self.puzzles(frame).size);
        let layouts = [(3, 4), (2, 3), (2, 2), (1, 2)].map(|shape| frame.divide(shape));
        layouts.into_iter().find(|it| it.size >= least).unwrap_or_else(|| frame.divide((1, 1)))
    }
}

/// The places of the boards on a page.
pub struct PageLayout {
    /// The side of each.
    pub size: f32,
    /// Their top left corners, in reading order.
    pub corners: Vec<Point>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_and_captions_keep_clear_of_each_other_and_the_margins() {
        let counts = [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six];
        let papers = ["a4", "letter", "a5", "6x9in", "11x8.5in"].map(|it| it.parse().unwrap());
        for frame in
            papers.into_iter().flat_map(|paper| [1, 2].map(|page| Frame::new(paper, 18.0, page)))
        {
            let (start, end) = (frame.corner, frame.corner.moved(frame.extent.x, frame.extent.y));
            for PageLayout { size, corners } in
                counts.into_iter().flat_map(|it| [it.puzzles(frame), it.answers(frame, 9)])
            {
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
