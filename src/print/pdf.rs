//! The canvas that becomes a PDF.
//!
//! `krilla` would do this and the embedding of fonts, but even unoptimised it adds about 50 CPU
//! seconds to a release build of about 480.

use std::mem;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use rustybuzz::Face;

use super::canvas::{Canvas, Cap, Ink, LabelStyle, Pen, Weight};
use super::embed::FontSubset;
use super::flate::{checksum, deflate};
use super::font::{BOLD, REGULAR};
use super::path::{Path, Segment};
use super::shaping::ShapedText;
use super::text::needs_shaping;
use super::{Font, PrintError};
use crate::point::Point;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const RESOURCES: Ref = Ref::new(3);
const INFORMATION: Ref = Ref::new(4);
const FIRST_FREE: Ref = Ref::new(5);

/// A PDF that is drawn a page at a time.
pub struct PdfDocument<'a> {
    pdf: Pdf,
    next: Ref,
    extent: Point,
    /// The fonts for what the built-in ones lack.
    fallbacks: &'a [Font],
    /// The parsed form of each of those.
    faces: Vec<Face<'a>>,
    pub title: &'a ShapedText,
    subsets: Vec<FontSubset<'a>>,
    pages: Vec<Ref>,
    /// Names, each with a place in `pages`.
    bookmarks: Vec<(String, usize)>,
    page: Content,
    /// Why the first label that could not be shown was not.
    error: Option<PrintError>,
}

impl<'a> PdfDocument<'a> {
    pub fn new(extent: Point, title: &'a ShapedText, fallbacks: &'a [Font]) -> Self {
        let (subsets, pages, bookmarks, error) = Default::default();
        let faces = fallbacks.iter().map(Font::face).collect();
        let (pdf, next, page) = (Pdf::new(), FIRST_FREE, Content::new());
        Self { pdf, next, extent, fallbacks, faces, title, subsets, pages, bookmarks, page, error }
    }

    /// Lists the page being drawn in the reader's side panel.
    pub fn bookmark(&mut self, name: &str) {
        self.bookmarks.push((name.into(), self.pages.len()));
    }

    pub fn end_page(&mut self) {
        let (id, contents) = (self.next.bump(), self.next.bump());
        let drawing = mem::replace(&mut self.page, Content::new()).finish();
        self.pdf.stream(contents, &deflate(&drawing)).filter(Filter::FlateDecode);
        let sheet = Rect::new(0.0, 0.0, self.extent.x, self.extent.y);
        let mut page = self.pdf.page(id);
        page.parent(PAGE_TREE).media_box(sheet).trim_box(sheet).contents(contents);
        page.pair(Name(b"Resources"), RESOURCES);
        self.pages.push(id);
    }

    pub fn finish(mut self) -> Result<Vec<u8>, PrintError> {
        self.error.take().map_or(Ok(()), Err)?;
        self.write_fonts()?;
        let outline = self.write_bookmarks();
        self.pdf.catalog(CATALOG).pages(PAGE_TREE).outlines(outline);
        self.pdf.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        let producer = TextStr(env!("CARGO_PKG_NAME"));
        self.pdf.document_info(INFORMATION).title(TextStr(&self.title.text)).producer(producer);
        let identifier = checksum(self.pdf.as_bytes()).to_be_bytes().repeat(4);
        self.pdf.set_file_id((identifier.clone(), identifier));
        Ok(self.pdf.finish())
    }

    fn write_fonts(&mut self) -> Result<(), PrintError> {
        let ids: Vec<_> = self.subsets.iter().map(|_| self.next.bump()).collect();
        for (subset, &id) in self.subsets.drain(..).zip(&ids) {
            subset.write(&mut self.pdf, id, &mut self.next)?;
        }
        let mut resources = self.pdf.indirect(RESOURCES).dict();
        let mut fonts = resources.insert(Name(b"Font")).dict();
        for (place, &id) in ids.iter().enumerate() {
            fonts.pair(Name(font_name(place).as_bytes()), id);
        }
        Ok(())
    }

    fn write_bookmarks(&mut self) -> Ref {
        let root = self.next.bump();
        let ids: Vec<_> = self.bookmarks.iter().map(|_| self.next.bump()).collect();
        for (place, &(ref name, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.pdf.outline_item(ids[place]);
            item.title(TextStr(name)).parent(root).dest().page(self.pages[page]).fit();
            if let Some(&previous) = ids[..place].last() {
                item.prev(previous);
            }
            if let Some(&next) = ids.get(place + 1) {
                item.next(next);
            }
        }
        let mut outline = self.pdf.outline(root);
        if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
            outline.first(first).last(last).count(ids.len() as i32);
        }
        root
    }

    /// The place of `font` among the subsets. Only fonts that are used get one.
    fn place_of(&mut self, font: &Font) -> usize {
        self.subsets.iter().position(|subset| subset.font.is(font)).unwrap_or_else(|| {
            // The subset borrows its font for as long as the document lasts.
            let mut known = self.title.fonts.iter().chain(self.fallbacks).chain([&*REGULAR]);
            self.subsets.push(FontSubset::new(known.find(|it| it.is(font)).expect("it is known")));
            self.subsets.len() - 1
        })
    }

    /// The place of the font that shows `character`: `built_in`, if that has it.
    fn place_for(&mut self, character: char, built_in: usize) -> usize {
        if self.subsets[built_in].face.glyph_index(character).is_some() {
            return built_in;
        }
        let fallback = self.faces.iter().position(|face| face.glyph_index(character).is_some());
        fallback.map_or(built_in, |place| self.place_of(&self.fallbacks[place]))
    }

    fn show(&mut self, font: usize, codes: &[u8], start: Point, size: f32) {
        let (x, y) = flipped(start, self.extent);
        self.page.begin_text().set_font(Name(font_name(font).as_bytes()), rounded(size));
        self.page.next_line(x, y).show(Str(codes)).end_text();
    }

    fn trace(&mut self, path: &Path) {
        for &segment in &path.0 {
            let flipped = |point| flipped(point, self.extent);
            match segment {
                Segment::Move(to) => self.page.move_to(flipped(to).0, flipped(to).1),
                Segment::Line(to) => self.page.line_to(flipped(to).0, flipped(to).1),
                Segment::Curve(points) => {
                    let [a, b, to] = points.map(flipped);
                    self.page.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1)
                }
                Segment::Close => self.page.close_path(),
            };
        }
    }

    /// Does something with another ink for filling and writing.
    fn with_ink(&mut self, ink: Ink, draw: impl FnOnce(&mut Self)) {
        if ink == Ink::BLACK {
            return draw(self);
        }
        self.page.set_fill_gray(ink.0);
        draw(self);
        self.page.set_fill_gray(Ink::BLACK.0);
    }

    /// Writes a label in a script whose letters join or change their order.
    fn show_shaped(&mut self, text: &str, at: Point, style: LabelStyle) {
        match ShapedText::shape(text, self.fallbacks) {
            Ok(shaped) => {
                let anchor = style.anchor.within(0.0..shaped.width);
                self.shaped_text(&shaped, at.moved(-anchor * style.size, 0.0), style.size);
            }
            Err(error) => drop(self.error.get_or_insert(error)),
        }
    }

    /// Writes a label with one glyph for each character.
    fn show_plain(&mut self, text: &str, at: Point, style: LabelStyle) {
        let built_in = self.place_of(match style.weight {
            Weight::Regular => &REGULAR,
            Weight::Bold => &BOLD,
        });
        // Each run of one font: its place among the subsets, its start in ems, and its codes.
        let mut runs: Vec<(usize, f32, Vec<u8>)> = Vec::new();
        let (mut pen, mut ink) = (0.0, f32::MAX..0.0);
        for (place, character) in text.char_indices() {
            let font = self.place_for(character, built_in);
            let subset = &mut self.subsets[font];
            let Some(glyph) = subset.face.glyph_index(character) else {
                self.error.get_or_insert(PrintError::MissingCharacter(character));
                return;
            };
            let code = subset.code(glyph.0, &text[place..place + character.len_utf8()]);
            match runs.last_mut() {
                Some((last, _, codes)) if *last == font => codes.extend(code),
                _ => runs.push((font, pen, code.into())),
            }
            let ems = |units: f32| units / subset.face.units_per_em() as f32;
            // The ink is what must be centred: a 1 is not in the middle of its own width.
            let stored = subset.face.tables().glyf.and_then(|table| table.bbox(glyph));
            if let Some(bounds) = stored.or_else(|| subset.face.glyph_bounding_box(glyph)) {
                ink = ink.start.min(pen + ems(bounds.x_min.into()))..pen + ems(bounds.x_max.into());
            }
            pen += ems(subset.face.glyph_hor_advance(glyph).unwrap_or(0).into());
        }
        let anchor = style.anchor.within(ink);
        for (font, start, codes) in runs {
            self.show(font, &codes, at.moved((start - anchor) * style.size, 0.0), style.size);
        }
    }
}

impl Canvas for PdfDocument<'_> {
    fn fill(&mut self, path: &Path, ink: Ink) {
        self.with_ink(ink, |document| {
            document.trace(path);
            document.page.fill_nonzero();
        });
    }

    fn stroke(&mut self, path: &Path, pen: Pen) {
        self.page.set_stroke_gray(pen.ink.0).set_line_width(rounded(pen.width));
        self.page.set_dash_pattern(pen.dashes.into_iter().flatten().map(rounded), 0.0);
        self.page.set_line_join(LineJoinStyle::RoundJoin).set_line_cap(match pen.cap {
            Cap::Flat => LineCapStyle::ButtCap,
            Cap::Round => LineCapStyle::RoundCap,
            Cap::Square => LineCapStyle::ProjectingSquareCap,
        });
        self.trace(path);
        self.page.stroke();
    }

    fn label(&mut self, text: &str, at: Point, style: LabelStyle) {
        self.with_ink(style.ink, |document| match needs_shaping(text) {
            true => document.show_shaped(text, at, style),
            false => document.show_plain(text, at, style),
        });
    }

    fn shaped_text(&mut self, shaped: &ShapedText, start: Point, size: f32) {
        for cluster in shaped.glyphs.chunk_by(|a, b| a.source == b.source) {
            // Shaping splits, merges and reorders letters, so their text is given for copying.
            let text = &shaped.text[cluster[0].source.clone()];
            let mut span = self.page.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(text));
            drop(span);
            for glyph in cluster {
                let font = self.place_of(&shaped.fonts[glyph.font]);
                let code = self.subsets[font].code(glyph.id, text);
                self.show(font, &code, glyph.place(start, size), size);
            }
            self.page.end_marked_content();
        }
    }
}

/// A PDF measures from the bottom of the `page`.
fn flipped(point: Point, page: Point) -> (f32, f32) {
    (rounded(point.x), rounded(page.y - point.y))
}

fn font_name(place: usize) -> String {
    format!("F{place}")
}

/// Hundredths of a point are finer than any press.
fn rounded(length: f32) -> f32 {
    (100.0 * length).round() / 100.0
}
