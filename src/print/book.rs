//! The pages of a book, and what is on each.

use super::canvas::{Anchor, Canvas, LabelStyle, Weight};
use super::card::{CAPTION_ROOM, Side};
use super::embed::FontSubset;
use super::page::{MARGIN, PageLayout};
use super::pdf::PdfDocument;
use super::svg::Picture;
use super::title::Title;
use super::{Card, Font, Paper, PerPage, PrintError};
use crate::point::Point;

/// How puzzles are to be printed. By default: four to an A4 page, titled "Sudoku", no answers.
///
/// The same cards and settings always give the same bytes.
///
/// ```
/// use ninefold::{Book, Card, Grid, Paper, PerPage};
///
/// let puzzle: Grid =
///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
/// let book = Book::new().title("Судоку", &[])?.paper(Paper::Letter).per_page(PerPage::Two);
/// let pdf = book.answers(true).to_pdf(&[Card::new(&puzzle)?])?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book {
    title: Option<Title>,
    paper: Paper,
    per_page: PerPage,
    answers: bool,
}

const DEFAULT_TITLE: &str = "Sudoku";
/// A title starts at the larger size, and shrinks until it fits.
const LARGEST_TITLE: f32 = 22.0;
const SMALLEST_TITLE: f32 = 9.0;
/// Far more than fits in any script. Shaping takes long on huge texts.
const MOST_TITLE_BYTES: usize = 4096;
/// The side of a board in a picture, and the space around it.
const PICTURE_BOARD: f32 = 432.0;
const PICTURE_MARGIN: f32 = 28.0;

impl Book {
    /// A book with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads every page with `text`, if it can be shown properly. Each character comes from the
    /// first of `fonts` that has it, or else from the built-in font.
    pub fn title(self, text: &str, fonts: &[Font]) -> Result<Self, PrintError> {
        if text.len() > MOST_TITLE_BYTES {
            return Err(PrintError::TitleTooLong);
        }
        let title = Title::shape(text, fonts)?;
        // The narrowest paper is the measure, so the order of the settings does not matter.
        if title.width * SMALLEST_TITLE > Paper::A4.extent().x - 2.0 * MARGIN {
            return Err(PrintError::TitleTooLong);
        }
        FontSubset::check(&title)?;
        Ok(Self { title: Some(title), ..self })
    }

    /// Sets the size of the pages.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the number of puzzles on a page.
    #[must_use]
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page, ..self }
    }

    /// Whether the solutions follow the puzzles, with the givens bold and shaded.
    #[must_use]
    pub fn answers(self, answers: bool) -> Self {
        Self { answers, ..self }
    }

    /// The number of pages that so many puzzles fill, answers included.
    pub fn page_count(&self, puzzles: usize) -> usize {
        let pages = |(_, layout): (Side, PageLayout)| puzzles.div_ceil(layout.corners.len());
        self.parts().map(pages).sum::<usize>().max(1)
    }

    /// The book as a PDF with its fonts embedded, the cards numbered from 1. With no cards it has
    /// one empty page.
    pub fn to_pdf(&self, cards: &[Card]) -> Result<Vec<u8>, PrintError> {
        let title = self.title.clone().map_or_else(|| Title::shape(DEFAULT_TITLE, &[]), Ok)?;
        let mut document = PdfDocument::new(self.paper.extent());
        for (side, layout) in self.parts() {
            let per_page = layout.corners.len();
            for (first, cards) in (1..).step_by(per_page).zip(cards.chunks(per_page)) {
                if first == 1 {
                    document.bookmark(if side == Side::Answer { "Answers" } else { "Puzzles" });
                }
                for (number, (card, &corner)) in (first..).zip(cards.iter().zip(&layout.corners)) {
                    let name = format!("Puzzle {number}");
                    card.draw_caption(&mut document, &name, corner, layout.size);
                    card.draw_board(&mut document, side, corner, layout.size);
                }
                self.end_page(&mut document, &title, side);
            }
        }
        if cards.is_empty() {
            self.end_page(&mut document, &title, Side::Puzzle);
        }
        document.finish(&title.text)
    }

    /// One card as an SVG picture, under the title if one was set, and beside its answer if
    /// answers were asked for. The paper and the number to a page do not apply.
    pub fn to_svg(&self, card: &Card) -> String {
        let (size, margin) = (PICTURE_BOARD, PICTURE_MARGIN);
        let title = self.title.as_ref().filter(|title| !title.text.is_empty());
        let head = if title.is_some() { 1.5 * LARGEST_TITLE } else { 0.0 };
        let mut corner = Point { x: margin, y: head + CAPTION_ROOM * size };
        let width = margin + self.parts().count() as f32 * (size + margin);
        let extent = Point { x: width, y: corner.y + size + margin };
        let mut picture = Picture::new(extent, title.map_or(DEFAULT_TITLE, |title| &title.text));
        if let Some(title) = title {
            let middle = Point { x: width / 2.0, y: head + 4.0 };
            draw_title(&mut picture, title, middle, width - 2.0 * margin);
        }
        for (side, _) in self.parts() {
            let name = if side == Side::Answer { "Answer" } else { "Puzzle" };
            card.draw_caption(&mut picture, name, corner, size);
            card.draw_board(&mut picture, side, corner, size);
            corner = corner.moved(size + margin, 0.0);
        }
        picture.finish()
    }

    /// The puzzles, and then perhaps the answers.
    fn parts(&self) -> impl Iterator<Item = (Side, PageLayout)> {
        let answers = self.answers.then_some((Side::Answer, self.per_page.answers()));
        let parts = [(Side::Puzzle, self.per_page.puzzles())].into_iter().chain(answers);
        parts.map(|(side, shape)| (side, PageLayout::new(self.paper, shape)))
    }

    /// Adds the head and the foot.
    fn end_page<'a>(&self, document: &mut PdfDocument<'a>, title: &'a Title, side: Side) {
        let page = self.paper.extent();
        let head = Point { x: page.x / 2.0, y: MARGIN + LARGEST_TITLE };
        let style = |size| LabelStyle { size, weight: Weight::Regular, anchor: Anchor::Middle };
        draw_title(document, title, head, page.x - 2.0 * MARGIN);
        if side == Side::Answer {
            document.label("Answers", head.moved(0.0, 21.0), style(12.0));
        }
        let foot = Point { y: page.y - MARGIN, ..head };
        document.label(&document.page_number().to_string(), foot, style(10.0));
        document.end_page();
    }
}

/// Centres the title on a baseline through `middle`, no wider than `room`.
fn draw_title<'a>(canvas: &mut impl Canvas<'a>, title: &'a Title, middle: Point, room: f32) {
    let size = (room / title.width.abs()).min(LARGEST_TITLE);
    canvas.title(title, middle.moved(-title.width * size / 2.0, 0.0), size);
}
