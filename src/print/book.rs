//! The pages of a book, and what is on each.

use std::collections::BTreeSet;

use super::canvas::{Anchor, Canvas, LabelStyle, Weight};
use super::captions::Captions;
use super::card::{CAPTION_ROOM, PICTURE_BOARD, Side};
use super::embed::FontSubset;
use super::page::{Frame, PageLayout, SMALLEST_BOARD};
use super::pdf::PdfDocument;
use super::svg::Picture;
use super::title::Title;
use super::{Card, Font, Paper, PerPage, PrintError};
use crate::logic::Language;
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
    gutter: f32,
    sections: bool,
    first_number: Option<u32>,
    first_page: Option<u32>,
    language: Language,
    caption_fonts: Vec<Font>,
}

/// One page's cards, each with its number.
struct Sheet<'a> {
    side: Side,
    cards: Vec<(usize, &'a Card)>,
}

/// A title starts at the larger size, and shrinks until it fits.
const LARGEST_TITLE: f32 = 22.0;
const SMALLEST_TITLE: f32 = 9.0;
/// Far more than fits in any script. Shaping takes long on huge texts.
const MOST_TITLE_BYTES: usize = 4096;
/// The space around a board in a picture.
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
        // The paper may be set later, so `to_pdf` measures again.
        check_width(&title, Frame::new(Paper::A4, 0.0, 1))?;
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

    /// Adds so many points to the margin at the spine: the left one of odd pages, and the right one
    /// of even pages.
    #[must_use]
    pub fn gutter(self, points: f32) -> Self {
        Self { gutter: points.max(0.0), ..self }
    }

    /// Whether each level starts a new page, under its name. Cards of mixed levels are sorted,
    /// easiest first.
    #[must_use]
    pub fn sections(self, sections: bool) -> Self {
        Self { sections, ..self }
    }

    /// Numbers the puzzles from `number`, rather than from 1.
    #[must_use]
    pub fn first_number(self, number: u32) -> Self {
        Self { first_number: Some(number), ..self }
    }

    /// Numbers the pages from `number`, rather than from 1.
    #[must_use]
    pub fn first_page(self, number: u32) -> Self {
        Self { first_page: Some(number), ..self }
    }

    /// Sets the language of the captions and of the default title. For a PDF, `fonts` must have the
    /// characters that the built-in font lacks, as it does all of Chinese.
    #[must_use]
    pub fn language(self, language: Language, fonts: &[Font]) -> Self {
        Self { language, caption_fonts: fonts.to_vec(), ..self }
    }

    /// The number of pages that so many classic puzzles of one level fill, answers included.
    pub fn page_count(&self, puzzles: usize) -> usize {
        self.sides().map(|side| puzzles.div_ceil(self.capacity(side, 9))).sum::<usize>().max(1)
    }

    /// The number of pages that these cards fill.
    #[cfg(feature = "cli")]
    pub(crate) fn pages_of(&self, cards: &[Card]) -> usize {
        self.leaves(cards).len()
    }

    /// The book as a PDF with its fonts embedded. With no cards it has one empty page.
    pub fn to_pdf(&self, cards: &[Card]) -> Result<Vec<u8>, PrintError> {
        let (captions, fonts) = (Captions::of(self.language), &self.caption_fonts);
        FontSubset::check(&Title::shape(&captions.on_pages(), fonts)?)?;
        let title = self.title.clone().map_or_else(|| Title::shape(captions.title, fonts), Ok)?;
        if self.layout(Side::Puzzle, 1, 9).size < SMALLEST_BOARD {
            return Err(PrintError::NoRoom);
        }
        check_width(&title, self.frame(1))?;

        let cells = largest(cards);
        let (mut document, mut part) = (PdfDocument::new(self.paper.extent(), fonts), None);
        for (page, leaf) in (self.first_page.unwrap_or(1) as usize..).zip(self.leaves(cards)) {
            let heading = match (leaf.side, leaf.cards.first()) {
                (Side::Answer, _) => Some(captions.answers.to_owned()),
                (_, first) => {
                    first.filter(|_| self.sections).map(|it| captions.class(it.1.class()))
                }
            };
            if part.replace(heading.clone()).as_ref() != Some(&heading) {
                document.bookmark(heading.as_deref().unwrap_or(captions.puzzles));
            }
            let PageLayout { size, corners } = self.layout(leaf.side, page, cells);
            for ((number, card), corner) in leaf.cards.into_iter().zip(corners) {
                let caption: [&str; 2] = [&captions.number(number), &captions.class(card.class())];
                Card::draw_caption(&mut document, caption, corner, size);
                card.draw_board(&mut document, leaf.side, corner, size);
            }
            self.end_page(&mut document, &title, heading.as_deref(), page);
        }
        document.finish(&title.text)
    }

    /// One card as an SVG picture, under the title if one was set, and beside its answer if
    /// answers were asked for. What concerns pages and numbers does not apply.
    pub fn to_svg(&self, card: &Card) -> String {
        let (size, margin, captions) = (PICTURE_BOARD, PICTURE_MARGIN, Captions::of(self.language));
        let title = self.title.as_ref().filter(|title| !title.text.is_empty());
        let head = if title.is_some() { 1.5 * LARGEST_TITLE } else { 0.0 };
        let mut corner = Point { x: margin, y: head + CAPTION_ROOM * size };
        let width = margin + self.sides().count() as f32 * (size + margin);
        let extent = Point { x: width, y: corner.y + size + margin };
        let mut picture = Picture::new(extent, title.map_or(captions.title, |title| &title.text));
        if let Some(title) = title {
            let middle = Point { x: width / 2.0, y: head + 4.0 };
            draw_title(&mut picture, title, middle, width - 2.0 * margin);
        }
        for side in self.sides() {
            let name = if side == Side::Answer { captions.answer } else { captions.puzzle };
            Card::draw_caption(&mut picture, [name, &captions.class(card.class())], corner, size);
            card.draw_board(&mut picture, side, corner, size);
            corner = corner.moved(size + margin, 0.0);
        }
        picture.finish()
    }

    /// The puzzles, and then perhaps the answers.
    fn sides(&self) -> impl Iterator<Item = Side> {
        [Side::Puzzle].into_iter().chain(self.answers.then_some(Side::Answer))
    }

    fn frame(&self, page: usize) -> Frame {
        Frame::new(self.paper, self.gutter, page)
    }

    /// The places on a page, for boards of up to so many `cells` a side.
    fn layout(&self, side: Side, page: usize, cells: usize) -> PageLayout {
        match side {
            Side::Puzzle => self.per_page.puzzles(self.frame(page)),
            Side::Answer => self.per_page.answers(self.frame(page), cells),
        }
    }

    fn capacity(&self, side: Side, cells: usize) -> usize {
        self.layout(side, 1, cells).corners.len()
    }

    /// The pages, of which there is at least one.
    fn leaves<'a>(&self, cards: &'a [Card]) -> Vec<Sheet<'a>> {
        let (cells, mut cards) = (largest(cards), Vec::from_iter(cards));
        let runs = cards.chunk_by(|a, b| a.class() == b.class()).count();
        if self.sections && runs > BTreeSet::from_iter(cards.iter().map(|it| it.class())).len() {
            cards.sort_by_key(|card| card.class());
        }
        let numbered: Vec<_> = (self.first_number.unwrap_or(1) as usize..).zip(cards).collect();
        let mut leaves = Vec::new();
        for side in self.sides() {
            let runs_on = !self.sections || side == Side::Answer;
            for section in numbered.chunk_by(|a, b| runs_on || a.1.class() == b.1.class()) {
                let pages = section.chunks(self.capacity(side, cells));
                leaves.extend(pages.map(|cards| Sheet { side, cards: cards.to_vec() }));
            }
        }
        if leaves.is_empty() {
            leaves.push(Sheet { side: Side::Puzzle, cards: Vec::new() });
        }
        leaves
    }

    /// Adds the head and the foot.
    fn end_page<'a>(
        &self,
        document: &mut PdfDocument<'a>,
        title: &'a Title,
        heading: Option<&str>,
        page: usize,
    ) {
        let Frame { corner, extent } = self.frame(page);
        let head = corner.moved(extent.x / 2.0, LARGEST_TITLE);
        let style = |size| LabelStyle { size, weight: Weight::Regular, anchor: Anchor::Middle };
        draw_title(document, title, head, extent.x);
        if let Some(heading) = heading {
            document.label(heading, head.moved(0.0, 21.0), style(12.0));
        }
        document.label(&page.to_string(), corner.moved(extent.x / 2.0, extent.y), style(10.0));
        document.end_page();
    }
}

/// The most cells on a side of any card, or nine.
fn largest(cards: &[Card]) -> usize {
    cards.iter().map(Card::size).fold(9, usize::max)
}

fn check_width(title: &Title, frame: Frame) -> Result<(), PrintError> {
    if title.width * SMALLEST_TITLE > frame.extent.x {
        Err(PrintError::TitleTooLong)
    } else {
        Ok(())
    }
}

/// Centres the title on a baseline through `middle`, no wider than `room`.
fn draw_title<'a>(canvas: &mut impl Canvas<'a>, title: &'a Title, middle: Point, room: f32) {
    let size = (room / title.width.abs()).min(LARGEST_TITLE);
    canvas.title(title, middle.moved(-title.width * size / 2.0, 0.0), size);
}
