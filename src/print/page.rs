//! Where things go on a page. Lengths are in points.

use super::card::CAPTION_ROOM;
use crate::point::Point;

/// The size of a [`Book`](super::Book)'s pages, which are upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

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

/// Three quarters of an inch on every side leave room for trimming and binding.
pub const MARGIN: f32 = 54.0;
/// The room for the title below the top margin, and for the page number above the bottom one.
const HEAD: f32 = 48.0;
const FOOT: f32 = 24.0;
/// The least space between two boards side by side.
const GUTTER: f32 = 26.0;
/// The least space between a board and the caption below it.
const LEADING: f32 = 6.0;

impl Paper {
    /// The bottom right corner.
    pub(super) fn extent(self) -> Point {
        match self {
            Self::A4 => Point { x: 595.28, y: 841.89 },
            Self::Letter => Point { x: 612.0, y: 792.0 },
        }
    }
}

impl PerPage {
    /// The columns and rows of a page of puzzles.
    pub(super) fn puzzles(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        }
    }

    /// The same for answers. Whoever wants large puzzles wants legible answers.
    pub(super) fn answers(self) -> (usize, usize) {
        match self {
            Self::One | Self::Two => (2, 3),
            Self::Four | Self::Six => (3, 4),
        }
    }
}

/// The places of the boards on a page.
pub struct PageLayout {
    /// The side of each.
    pub size: f32,
    /// Their top left corners, in reading order.
    pub corners: Vec<Point>,
}

impl PageLayout {
    /// Makes the boards as large as they can be, and centres them.
    pub fn new(paper: Paper, (columns, rows): (usize, usize)) -> Self {
        let page = paper.extent();
        let (across, down) = (columns as f32, rows as f32);
        let row_height = (page.y - 2.0 * MARGIN - HEAD - FOOT) / down;
        let widest = (page.x - 2.0 * MARGIN + GUTTER) / across - GUTTER;
        let size = widest.min((row_height - LEADING) / (1.0 + CAPTION_ROOM));
        let gutter = (GUTTER + widest - size).min(2.0 * GUTTER);
        let left = (page.x + gutter - across * (size + gutter)) / 2.0;
        let top = MARGIN + HEAD + (row_height - size + CAPTION_ROOM * size) / 2.0;
        let corner = |place: usize| Point {
            x: left + (place % columns) as f32 * (size + gutter),
            y: top + (place / columns) as f32 * row_height,
        };
        Self { size, corners: (0..columns * rows).map(corner).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_and_captions_keep_clear_of_each_other_and_the_margins() {
        let counts = [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six];
        for paper in [Paper::A4, Paper::Letter] {
            for shape in counts.into_iter().flat_map(|count| [count.puzzles(), count.answers()]) {
                let (PageLayout { size, corners }, page) =
                    (PageLayout::new(paper, shape), paper.extent());
                let height = (1.0 + CAPTION_ROOM) * size;
                for (place, a) in corners.iter().enumerate() {
                    assert!(a.x > MARGIN - 0.01 && a.x + size < page.x - MARGIN + 0.01);
                    assert!(a.y + size - height >= MARGIN + HEAD);
                    assert!(a.y + size <= page.y - MARGIN - FOOT);
                    let is_clear = |b: &Point| (a.x - b.x).abs() > size || a.y - b.y > height;
                    assert!(corners[..place].iter().all(is_clear), "{paper:?} {shape:?}");
                }
            }
        }
    }
}
