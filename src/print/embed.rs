//! Putting the glyphs that a PDF uses into it.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use rustybuzz::Face;
use rustybuzz::ttf_parser::GlyphId;
use subsetter::GlyphRemapper;

use super::flate::{checksum, deflate};
use super::shaping::ShapedText;
use super::{Font, PrintError};

/// Codes in the pages are the numbers of the subset's glyphs.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The part of one font that has been used.
pub struct FontSubset<'a> {
    pub font: &'a Font,
    pub face: Face<'a>,
    glyphs: GlyphRemapper,
    /// The text of each glyph, for searching and copying.
    meanings: UnicodeCmap,
}

impl<'a> FontSubset<'a> {
    pub fn new(font: &'a Font) -> Self {
        let meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        Self { font, face: font.face(), glyphs: GlyphRemapper::new(), meanings }
    }

    /// Tries out the fonts of a text, so that a damaged one is refused before any work is done.
    pub fn check(shaped: &ShapedText) -> Result<(), PrintError> {
        shaped.fonts.iter().enumerate().try_for_each(|(place, font)| {
            let mut subset = FontSubset::new(font);
            for glyph in shaped.glyphs.iter().filter(|glyph| glyph.font == place) {
                subset.code(glyph.id, &shaped.text[glyph.source.clone()]);
            }
            subset.program().map(drop)
        })
    }

    /// Adds a glyph that shows `text`, and returns the bytes that call it up.
    pub fn code(&mut self, glyph: u16, text: &str) -> [u8; 2] {
        let code = self.glyphs.get(glyph).unwrap_or_else(|| {
            let code = self.glyphs.remap(glyph);
            self.meanings.pair_with_multiple(code, text.chars());
            code
        });
        code.to_be_bytes()
    }

    /// Writes the font as object `id`, and its parts as objects from `next` on.
    pub fn write(self, pdf: &mut Pdf, id: Ref, next: &mut Ref) -> Result<(), PrintError> {
        let [descendant, descriptor, file, meanings] = [(); 4].map(|()| next.bump());
        let program = self.program()?;
        let name = format!("{}+{}", tag(&program), self.font.name());
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(meanings);
        self.write_widths(pdf, descendant, name, descriptor);
        self.write_descriptor(pdf, descriptor, name, file);
        self.write_program(pdf, file, &program);
        pdf.cmap(meanings, &self.meanings.finish());
        Ok(())
    }

    fn program(&self) -> Result<Vec<u8>, PrintError> {
        subsetter::subset(self.font.bytes(), 0, &self.glyphs)
            .map_err(|error| PrintError::BadFont(error.to_string()))
    }

    fn is_true_type(&self) -> bool {
        self.face.tables().glyf.is_some()
    }

    /// A length in the font's units, as thousandths of an em.
    fn scaled(&self, units: impl Into<f32>) -> f32 {
        1000.0 * units.into() / self.face.units_per_em() as f32
    }

    fn write_widths(&self, pdf: &mut Pdf, id: Ref, name: Name, descriptor: Ref) {
        let mut font = pdf.cid_font(id);
        match self.is_true_type() {
            true => font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
            false => font.subtype(CidFontType::Type0),
        };
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        let width = |glyph| self.scaled(self.face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0));
        font.widths().consecutive(0, self.glyphs.remapped_gids().map(width));
    }

    fn write_descriptor(&self, pdf: &mut Pdf, id: Ref, name: Name, file: Ref) {
        let (face, bounds) = (&self.face, self.face.global_bounding_box());
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|edge| self.scaled(edge));
        let mut descriptor = pdf.font_descriptor(id);
        descriptor
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(face.italic_angle())
            .ascent(self.scaled(face.ascender()))
            .descent(self.scaled(face.descender()))
            .cap_height(self.scaled(face.capital_height().unwrap_or(face.ascender())))
            // Required, but only of use to a reader that lacks the font.
            .stem_v(f32::from(face.weight().to_number()) / 5.0);
        match self.is_true_type() {
            true => descriptor.font_file2(file),
            false => descriptor.font_file3(file),
        };
    }

    fn write_program(&self, pdf: &mut Pdf, id: Ref, program: &[u8]) {
        let deflated = deflate(program);
        let mut stream = pdf.stream(id, &deflated);
        stream.filter(Filter::FlateDecode);
        match self.is_true_type() {
            true => stream.pair(Name(b"Length1"), program.len() as i32),
            false => stream.pair(Name(b"Subtype"), Name(b"OpenType")),
        };
    }
}

/// Six capitals that tell this subset from others of its font, should documents be merged.
fn tag(program: &[u8]) -> String {
    let sum = checksum(program);
    (0..6).map(|place| char::from(b'A' + (sum / 26_u32.pow(place) % 26) as u8)).collect()
}
