//! The rules of a puzzle in words, set in a column.

use super::canvas::{Anchor, Canvas, LabelStyle, Weight};
use super::line_style::LineStyle;
use super::path::Path;
use super::text::{self, TextPiece};
use super::topic::Statement;
use super::wording::Wording;
use crate::point::Point;

/// Lengths in ems: from one baseline to the next, and of a sample of a line with the gap after it.
const LEADING: f32 = 1.3;
const SAMPLE: f32 = 3.8;

pub struct Legend(Vec<Paragraph>);

struct Paragraph {
    sample: Option<LineStyle>,
    name: String,
    /// Where the words start on the first line.
    indent: f32,
    words: Vec<TextPiece>,
}

impl Legend {
    pub fn new<'a>(statements: impl IntoIterator<Item = &'a Statement>, wording: &Wording) -> Self {
        let mut paragraphs: Vec<Paragraph> = Vec::new();
        for statement in statements {
            let (name, sentence) = wording.statement(statement);
            let sample = statement.sample();
            let (name, words) = (name + wording.colon, text::words(&(sentence + " ")));
            let indent = sample.map_or(0.0, |_| SAMPLE) + text::width(&name, Weight::Bold) + 0.36;
            let goes_on = |it: &&mut Paragraph| it.name == name && it.sample.or(sample).is_none();
            match paragraphs.iter_mut().find(goes_on) {
                Some(paragraph) => paragraph.words.extend(words),
                None => paragraphs.push(Paragraph { sample, name, indent, words }),
            }
        }
        Self(paragraphs)
    }

    /// Leaves room for a font that is so many times as wide as the built-in one.
    pub fn widened(mut self, factor: f32) -> Self {
        for paragraph in &mut self.0 {
            paragraph.indent *= factor;
            paragraph.words.iter_mut().for_each(|word| word.width *= factor);
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its height in a column of this `width`, in type of this `size`.
    pub fn height(&self, width: f32, size: f32) -> f32 {
        let lines = |it: &Paragraph| text::lines(&it.words, it.indent, width / size).len();
        self.0.iter().map(lines).sum::<usize>() as f32 * LEADING * size
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, corner: Point, width: f32, size: f32) {
        let (style, mut start) =
            (LabelStyle::new(size, Anchor::Start), corner.moved(0.0, 0.9 * size));
        for Paragraph { sample, name, indent, words } in &self.0 {
            if let Some(pattern) = sample {
                let ends = [0.3, SAMPLE - 0.7].map(|far| start.moved(far * size, -0.33 * size));
                pattern.draw(canvas, &Path::through(ends), 2.8 * size);
            }
            let after_sample = start.moved(sample.map_or(0.0, |_| SAMPLE * size), 0.0);
            canvas.label(name, after_sample, style.bold());
            for (number, line) in text::lines(words, *indent, width / size).iter().enumerate() {
                let line = String::from_iter(line.iter().map(|word| &*word.text));
                let indent = if number == 0 { indent * size } else { 0.0 };
                canvas.label(line.trim_end(), start.moved(indent, 0.0), style);
                start = start.moved(0.0, LEADING * size);
            }
        }
    }
}
