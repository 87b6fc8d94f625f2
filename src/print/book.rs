//! The settings of a book, and putting its pages together.

use super::canvas::{Anchor, Canvas, LabelStyle};
use super::embed::FontSubset;
use super::entry::{BookEntry, CardSide};
use super::page::Frame;
use super::pdf::PdfDocument;
use super::shaping::ShapedText;
use super::sheets::{Pagination, Sheet};
use super::wording::Wording;
use super::{Card, Font, Paper, PerPage, PrintError, front, picture, sections, text};
use crate::logic::Language;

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
    title: Option<ShapedText>,
    paper: Paper,
    per_page: Option<PerPage>,
    answers: bool,
    answers_per_page: Option<usize>,
    front: bool,
    gutter: f32,
    sections: bool,
    first_number: Option<u32>,
    first_page: Option<u32>,
    language: Language,
    caption_fonts: Vec<Font>,
}

/// A finished PDF, and what the program says of it.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct PrintedBook {
    pub pdf: Vec<u8>,
    pub pages: usize,
    /// How many boards have text under 7 points, though each has a page to itself.
    pub cramped: usize,
}

/// The title at the head of a page shrinks from the first of these sizes until it fits.
pub const LARGEST_TITLE: f32 = 22.0;
const SMALLEST_TITLE: f32 = 9.0;
const HEADING_SIZE: f32 = 12.0;
/// Far more than fits in any script. Shaping takes long on huge texts.
const MOST_TITLE_BYTES: usize = 4096;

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
        let title = ShapedText::shape(text, fonts)?;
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

    /// Sets the most puzzles on a page. By default that is four, or one above 12x12.
    #[must_use]
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Whether the solutions follow the puzzles, with the givens bold and shaded.
    #[must_use]
    pub fn answers(self, answers: bool) -> Self {
        Self { answers, ..self }
    }

    /// Puts so many answers on a page, however small that makes them. By default it holds as many
    /// as have digits of 7 points, or of 16 with [`PerPage::One`].
    #[must_use]
    pub fn answers_per_page(self, count: usize) -> Self {
        Self { answers_per_page: Some(count.max(1)), ..self }
    }

    /// Whether the book opens with a title page, and then explains each rule that it uses.
    #[must_use]
    pub fn front(self, front: bool) -> Self {
        Self { front, ..self }
    }

    /// Adds so many points to the margin at the spine: the left one of odd pages, and the right one
    /// of even pages.
    #[must_use]
    pub fn gutter(self, points: f32) -> Self {
        Self { gutter: points.max(0.0), ..self }
    }

    /// Whether each level starts a new page, under its name. The cards are then sorted by their
    /// kind, and from the easiest level up.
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

    /// Sets the language of the captions, the rules and the default title. For a PDF, `fonts` must
    /// have the characters that the built-in font lacks, such as all Chinese ones.
    #[must_use]
    pub fn language(self, language: Language, fonts: &[Font]) -> Self {
        Self { language, caption_fonts: fonts.to_vec(), ..self }
    }

    /// The number of pages that so many classic puzzles of one level fill, answers included.
    pub fn page_count(&self, puzzles: usize) -> usize {
        let pagination = self.pagination();
        let pages = |&side: &CardSide| puzzles.div_ceil(pagination.classic_capacity(side));
        self.sides().iter().map(pages).sum::<usize>().max(1) + 2 * usize::from(self.front)
    }

    /// The book as a PDF with its fonts embedded. With no cards it has one empty page.
    pub fn to_pdf(&self, cards: &[Card]) -> Result<Vec<u8>, PrintError> {
        self.print(cards).map(|printed| printed.pdf)
    }

    pub(crate) fn print(&self, cards: &[Card]) -> Result<PrintedBook, PrintError> {
        let (wording, fonts) = (Wording::of(self.language), &self.caption_fonts);
        FontSubset::check(&ShapedText::shape(&wording.on_pages(), fonts)?)?;
        let title =
            self.title.clone().map_or_else(|| ShapedText::shape(wording.title, fonts), Ok)?;
        let entries = self.entries(cards);
        let sheets = self.pagination().sheets(&entries, self.sides())?;
        check_width(&title, self.frame(1))?;

        let mut document = PdfDocument::new(self.paper.extent(), &title, fonts);
        let first = self.first_page.unwrap_or(1) as usize;
        let start =
            if self.front { self.draw_front(&mut document, &entries, &sheets) } else { first };
        let mut part = None;
        for (page, sheet) in (start..).zip(&sheets) {
            let heading = self.heading(sheet);
            if part.replace(heading.clone()).as_ref() != Some(&heading) {
                document.bookmark(heading.as_deref().unwrap_or(wording.puzzles));
            }
            sheet.draw(&mut document, self.frame(page), wording);
            self.end_page(&mut document, heading.as_deref(), page);
        }
        let cramped = sheets.iter().filter(|sheet| sheet.is_cramped).count();
        Ok(PrintedBook { pdf: document.finish()?, pages: start - first + sheets.len(), cramped })
    }

    /// One card as an SVG picture with its rules, under the title if one was set, and beside its
    /// answer if answers were asked for. What concerns pages and numbers does not apply.
    pub fn to_svg(&self, card: &Card) -> String {
        let wording = Wording::of(self.language);
        let title = self.title.as_ref().filter(|title| !title.text.is_empty());
        picture::captioned(&BookEntry::new(card, wording), self.sides(), title, wording)
    }

    fn sides(&self) -> &'static [CardSide] {
        if self.answers { &[CardSide::Puzzle, CardSide::Answer] } else { &[CardSide::Puzzle] }
    }

    fn frame(&self, page: usize) -> Frame {
        Frame::new(self.paper, self.gutter, page)
    }

    fn pagination(&self) -> Pagination {
        Pagination::new(self.frame(1), self.per_page, self.answers_per_page, self.sections)
    }

    /// The cards in the order of the book, with their numbers.
    fn entries<'a>(&self, cards: &'a [Card]) -> Vec<BookEntry<'a>> {
        let wording = Wording::of(self.language);
        let mut entries = Vec::from_iter(cards.iter().map(|card| BookEntry::new(card, wording)));
        if self.sections {
            sections::sort(&mut entries);
        }
        let numbers = self.first_number.unwrap_or(1) as usize..;
        entries.iter_mut().zip(numbers).for_each(|(entry, number)| entry.number = number);
        entries
    }

    fn heading(&self, sheet: &Sheet) -> Option<String> {
        match sheet.side {
            CardSide::Answer => Some(Wording::of(self.language).answers.into()),
            CardSide::Puzzle => {
                sheet.entries.first().filter(|_| self.sections).map(BookEntry::description)
            }
        }
    }

    /// Draws the pages before the puzzles. Returns the number of the next.
    fn draw_front(
        &self,
        document: &mut PdfDocument,
        entries: &[BookEntry],
        sheets: &[Sheet],
    ) -> usize {
        let (first, title) = (self.first_page.unwrap_or(1) as usize, document.title);
        let wording = Wording::of(self.language);
        let pages = front::rule_pages(entries, wording, self.frame(first).body().extent);
        let start = first + 1 + pages.len();
        let headings = sheets.iter().map(|it| self.heading(it).unwrap_or(wording.puzzles.into()));
        let mut contents = Vec::from_iter(headings.zip(start..));
        contents.dedup_by(|a, b| a.0 == b.0);
        contents.insert(0, (wording.rules.into(), first + 1));
        let count = wording.count(entries.len());
        front::draw_title_page(document, self.frame(first), title, &count, &contents);
        document.end_page();
        document.bookmark(wording.rules);
        for (page, rules) in (first + 1..).zip(pages) {
            front::draw_rules(document, self.frame(page).body(), &rules);
            self.end_page(document, Some(wording.rules), page);
        }
        start
    }

    /// Adds the head and the foot.
    fn end_page(&self, document: &mut PdfDocument, heading: Option<&str>, page: usize) {
        let Frame { corner, extent } = self.frame(page);
        let head = corner.moved(extent.x / 2.0, LARGEST_TITLE);
        let style = |size| LabelStyle::new(size, Anchor::Middle);
        let title = document.title;
        title.draw(document, head, extent.x, LARGEST_TITLE);
        if let Some(heading) = heading {
            let heading = text::shortened(heading, extent.x / HEADING_SIZE);
            document.label(&heading, head.moved(0.0, 21.0), style(HEADING_SIZE));
        }
        document.label(&page.to_string(), corner.moved(extent.x / 2.0, extent.y), style(10.0));
        document.end_page();
    }
}

fn check_width(title: &ShapedText, frame: Frame) -> Result<(), PrintError> {
    let fits = title.width * SMALLEST_TITLE <= frame.extent.x;
    if fits { Ok(()) } else { Err(PrintError::TitleTooLong) }
}
