//! Turning a title or a label in any script into glyphs, or finding that it cannot be done.
//!
//! The text is cut into runs of one direction, one script and one font, and each is shaped.

use std::ops::Range;

use rustybuzz::ttf_parser::{GlyphId, Tag};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};
use unicode_script::{Script, UnicodeScript};

use super::canvas::Canvas;
use super::font::BOLD;
use super::{Font, PrintError};
use crate::point::Point;

/// A shaped line of text. Lengths are in ems.
#[derive(Clone, Debug)]
pub struct ShapedText {
    pub text: String,
    pub fonts: Vec<Font>,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

#[derive(Clone, Debug)]
pub struct Glyph {
    /// A place in [`ShapedText::fonts`].
    pub font: usize,
    pub id: u16,
    /// The way from the start of the baseline: to the right, and up.
    offset: (f32, f32),
    /// The bytes of the text that it shows, alone or with others.
    pub source: Range<usize>,
}

impl Glyph {
    /// Where it goes in a text of this size, whose baseline begins at `start`.
    pub fn place(&self, start: Point, size: f32) -> Point {
        start.moved(self.offset.0 * size, -self.offset.1 * size)
    }
}

/// A stretch of the text that is shaped at once.
struct TextRun {
    source: Range<usize>,
    font: usize,
    script: Script,
}

impl ShapedText {
    /// Each character comes from the first of `fonts` that has it, or else from the built-in one.
    pub fn shape(text: &str, fonts: &[Font]) -> Result<Self, PrintError> {
        let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if let Some(control) = text.chars().find(|&c| breaks_line(c)) {
            return Err(PrintError::ControlCharacter(control));
        }
        let fonts: Vec<_> = fonts.iter().chain([&*BOLD]).cloned().collect();
        let faces: Vec<_> = fonts.iter().map(Font::face).collect();
        let mut shaped =
            Self { text: text.to_owned(), fonts: fonts.clone(), glyphs: Vec::new(), width: 0.0 };
        if text.is_empty() {
            return Ok(shaped);
        }
        let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for stretch in stretches {
            let is_reversed = levels[stretch.start].is_rtl();
            let mut runs = runs(text, stretch, &faces);
            if is_reversed {
                runs.reverse();
            }
            for run in runs {
                shaped.append(&run, &faces[run.font], is_reversed)?;
            }
        }
        Ok(shaped)
    }

    /// Centres it on a baseline through `middle`, no wider than `room`.
    pub fn draw(&self, canvas: &mut dyn Canvas, middle: Point, room: f32, largest: f32) {
        let size = (room / self.width.abs()).min(largest);
        canvas.shaped_text(self, middle.moved(-self.width * size / 2.0, 0.0), size);
    }

    fn append(&mut self, run: &TextRun, face: &Face, is_reversed: bool) -> Result<(), PrintError> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&self.text[run.source.clone()]);
        let direction = if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        let shaped = rustybuzz::shape(face, &[], buffer);
        let starts = shaped.glyph_infos().iter().map(|it| run.source.start + it.cluster as usize);
        let in_ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let places = starts.clone().zip(shaped.glyph_positions());
        for (info, (start, place)) in shaped.glyph_infos().iter().zip(places) {
            let end = starts.clone().filter(|&next| next > start).min().unwrap_or(run.source.end);
            let id = info.glyph_id as u16;
            check_glyph(face, GlyphId(id), &self.text[start..end])?;
            let offset = (self.width + in_ems(place.x_offset), in_ems(place.y_offset));
            self.glyphs.push(Glyph { font: run.font, id, offset, source: start..end });
            self.width += in_ems(place.x_advance);
        }
        check_rules(face, run.script)
    }
}

/// Cuts `text[stretch]` wherever the script or the font changes.
fn runs(text: &str, stretch: Range<usize>, faces: &[Face]) -> Vec<TextRun> {
    let mut runs: Vec<TextRun> = Vec::new();
    for (offset, character) in text[stretch.clone()].char_indices() {
        let source = stretch.start + offset..stretch.start + offset + character.len_utf8();
        let script = character.script();
        let font = faces.iter().position(|face| face.glyph_index(character).is_some());
        // Marks and joiners are shaped with their letter, in its font.
        let joins_previous = matches!(bidi_class(character), BidiClass::NSM | BidiClass::BN);
        let fits = |run: &TextRun| {
            font.is_none_or(|font| font == run.font)
                && (is_neutral(script) || is_neutral(run.script) || script == run.script)
        };
        match runs.last_mut().filter(|run| joins_previous || fits(run)) {
            Some(run) => {
                run.source.end = source.end;
                run.script = if is_neutral(run.script) { script } else { run.script };
            }
            // The shaper may yet build a missing character from its parts.
            None => runs.push(TextRun { source, font: font.unwrap_or(0), script }),
        }
    }
    runs
}

fn is_neutral(script: Script) -> bool {
    matches!(script, Script::Common | Script::Inherited | Script::Unknown)
}

/// Refuses the glyph that stands for a missing one, and those that exist only as pictures.
fn check_glyph(face: &Face, glyph: GlyphId, text: &str) -> Result<(), PrintError> {
    let is_picture = || {
        face.glyph_bounding_box(glyph).is_none()
            && (face.is_color_glyph(glyph)
                || face.glyph_svg_image(glyph).is_some()
                || face.glyph_raster_image(glyph, u16::MAX).is_some())
    };
    if glyph.0 != 0 && !is_picture() {
        return Ok(());
    }
    let absent = text.chars().find(|&character| face.glyph_index(character).is_none());
    Err(PrintError::MissingCharacter(absent.or(text.chars().next()).unwrap_or_default()))
}

/// Refuses a font that would show the letters of a joining script one by one.
fn check_rules(face: &Face, script: Script) -> Result<(), PrintError> {
    use Script::*;
    let tags: &[&[u8; 4]] = match script {
        Arabic => &[b"arab"],
        Bengali => &[b"beng", b"bng2"],
        Devanagari => &[b"deva", b"dev2"],
        Gujarati => &[b"gujr", b"gjr2"],
        Gurmukhi => &[b"guru", b"gur2"],
        Kannada => &[b"knda", b"knd2"],
        Khmer => &[b"khmr"],
        Malayalam => &[b"mlym", b"mlm2"],
        Mongolian => &[b"mong"],
        Myanmar => &[b"mymr", b"mym2"],
        Nko => &[b"nko "],
        Oriya => &[b"orya", b"ory2"],
        Sinhala => &[b"sinh"],
        Syriac => &[b"syrc"],
        Tamil => &[b"taml", b"tml2"],
        Telugu => &[b"telu", b"tel2"],
        Tibetan => &[b"tibt"],
        _ => return Ok(()),
    };
    let tables = face.tables();
    let has_rules =
        |tag| tables.gsub.and_then(|it| it.scripts.find(Tag::from_bytes(tag))).is_some();
    match tables.morx.is_some() || tags.iter().copied().any(has_rules) {
        true => Ok(()),
        false => Err(PrintError::CannotShape(script.full_name())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dejavu() -> Font {
        Font::new(dejavu::sans::regular()).unwrap()
    }

    /// The text of each glyph, from left to right.
    fn seen(text: &str) -> String {
        let title = ShapedText::shape(text, &[dejavu()]).unwrap();
        title.glyphs.iter().map(|glyph| &text[glyph.source.clone()]).collect()
    }

    #[test]
    fn arabic_letters_join_and_run_from_the_right() {
        let font = dejavu();
        let title = ShapedText::shape("سلام", std::slice::from_ref(&font)).unwrap();
        // Unicode's own forms: a lone meem, the final ligature of lam and alef, an initial seen.
        let forms =
            ['\u{645}', '\u{fefc}', '\u{feb3}'].map(|it| font.face().glyph_index(it).unwrap().0);
        assert_eq!(title.glyphs.iter().map(|glyph| glyph.id).collect::<Vec<_>>(), forms);
    }

    #[test]
    fn numbers_and_latin_keep_their_direction_among_hebrew() {
        assert_eq!(seen("אב 12 גד"), "דג 12 בא");
        assert_eq!(seen("Vol אב 3"), "Vol 3 בא");
        assert_eq!(seen(""), "");
    }

    #[test]
    fn what_cannot_be_shown_is_refused() {
        let error = |text, fonts: &[Font]| ShapedText::shape(text, fonts).unwrap_err();
        assert_eq!(error("No. 1 数独", &[dejavu()]), PrintError::MissingCharacter('数'));
        assert_eq!(error("a\u{5b4}", &[]), PrintError::MissingCharacter('\u{5b4}'));
        assert_eq!(error("a\nb", &[]), PrintError::ControlCharacter('\n'));
        let mut bytes = dejavu::sans::regular().to_vec();
        let rules = memchr::memmem::find(&bytes, b"GSUB").unwrap();
        bytes[rules + 3] = b'X';
        assert_eq!(error("سلام", &[Font::new(bytes).unwrap()]), PrintError::CannotShape("Arabic"));
    }
}
