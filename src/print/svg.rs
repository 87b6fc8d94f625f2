//! The canvas that becomes an SVG picture.

use std::fmt::{self, Write};

use quick_xml::escape::partial_escape;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

use super::canvas::{Anchor, Canvas, Cap, Ink, LabelStyle, Pen, Weight};
use super::path::{Path, Segment};
use super::shaping::ShapedText;
use crate::point::Point;

/// Labels stay text, which a designer can restyle. Digits are about equally tall in these fonts.
const FONTS: &str = "'Noto Sans', Helvetica, Arial, sans-serif";

pub struct Picture(String);

impl Picture {
    pub fn new(Point { x: width, y: height }: Point, name: &str) -> Self {
        let name = partial_escape(name);
        Self(format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="{FONTS}">
<title>{name}</title>
<rect width="100%" height="100%" fill="#fff"/>
"##
        ))
    }

    /// Adds words that programs can read, but that are not shown.
    pub fn describe(&mut self, text: &str) {
        writeln!(self, "<desc>{}</desc>", partial_escape(text));
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    /// Lets `write!` add to the picture, which cannot fail.
    fn write_fmt(&mut self, text: fmt::Arguments) {
        self.0.write_fmt(text).expect("a string takes any text");
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{0:02x}{0:02x}{0:02x}", (255.0 * self.0).round() as u8)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Move(to) => write!(f, "M{:.2} {:.2}", to.x, to.y),
            Segment::Line(to) => write!(f, "L{:.2} {:.2}", to.x, to.y),
            Segment::Curve([a, b, to]) => {
                write!(f, "C{:.2} {:.2} {:.2} {:.2} {:.2} {:.2}", a.x, a.y, b.x, b.y, to.x, to.y)
            }
            Segment::Close => f.write_str("Z"),
        })
    }
}

impl Canvas for Picture {
    fn fill(&mut self, path: &Path, ink: Ink) {
        writeln!(self, r#"<path d="{path}" fill="{ink}"/>"#);
    }

    fn stroke(&mut self, path: &Path, Pen { ink, width, cap, dashes }: Pen) {
        let cap = match cap {
            Cap::Flat => "butt",
            Cap::Round => "round",
            Cap::Square => "square",
        };
        write!(self, r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{width:.2}" "#);
        if let Some([dash, gap]) = dashes {
            write!(self, r#"stroke-dasharray="{dash:.2} {gap:.2}" "#);
        }
        writeln!(self, r#"stroke-linecap="{cap}" stroke-linejoin="round"/>"#);
    }

    fn label(&mut self, text: &str, Point { x, y }: Point, style: LabelStyle) {
        let LabelStyle { size, weight, anchor, ink } = style;
        let weight = match weight {
            Weight::Regular => "normal",
            Weight::Bold => "bold",
        };
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        write!(self, r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" "#);
        if ink != Ink::BLACK {
            write!(self, r#"fill="{ink}" "#);
        }
        let text = partial_escape(text);
        writeln!(self, r#"font-weight="{weight}" text-anchor="{anchor}">{text}</text>"#);
    }

    /// It becomes outlines, so it does not depend on the viewer's fonts.
    fn shaped_text(&mut self, text: &ShapedText, start: Point, size: f32) {
        for glyph in &text.glyphs {
            let face = text.fonts[glyph.font].face();
            let Point { x, y } = glyph.place(start, size);
            let scale = size / face.units_per_em() as f32;
            write!(self, r#"<path transform="matrix({scale} 0 0 -{scale} {x:.2} {y:.2})" d=""#);
            face.outline_glyph(GlyphId(glyph.id), self);
            writeln!(self, r#""/>"#);
        }
    }
}

impl OutlineBuilder for Picture {
    fn move_to(&mut self, x: f32, y: f32) {
        write!(self, "M{x} {y}");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        write!(self, "L{x} {y}");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        write!(self, "Q{x1} {y1} {x} {y}");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        write!(self, "C{x1} {y1} {x2} {y2} {x} {y}");
    }

    fn close(&mut self) {
        write!(self, "Z");
    }
}
