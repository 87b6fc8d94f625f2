//! What a file format must be able to draw. Lengths are in points.

use std::ops::Range;

use super::path::Path;
use super::shaping::ShapedText;
use crate::point::Point;

#[derive(Clone, Copy)]
pub enum Weight {
    Regular,
    Bold,
}

/// Which part of a label lies at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    pub fn within(self, span: Range<f32>) -> f32 {
        match self {
            Self::Start => span.start,
            Self::Middle => span.start.midpoint(span.end),
            Self::End => span.end,
        }
    }
}

#[derive(Clone, Copy)]
pub struct LabelStyle {
    pub size: f32,
    pub weight: Weight,
    pub anchor: Anchor,
    pub ink: Ink,
}

impl LabelStyle {
    pub fn new(size: f32, anchor: Anchor) -> Self {
        Self { size, weight: Weight::Regular, anchor, ink: Ink::BLACK }
    }

    pub fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }
}

/// The height of a digit in the built-in font, in ems.
pub const DIGIT_HEIGHT: f32 = 0.714;
/// Printers on demand ask for text and lines no smaller than these.
pub const SMALLEST_TEXT: f32 = 7.0;
pub const THINNEST_LINE: f32 = 0.75;

/// A lightness, from 0 to 1. There are no colours, so that a press needs a single ink.
#[derive(Clone, Copy, PartialEq)]
pub struct Ink(pub f32);

impl Ink {
    pub const BLACK: Self = Self(0.0);
    pub const DARK: Self = Self(0.45);
    pub const GREY: Self = Self(0.7);
    pub const SHADE: Self = Self(0.85);
    pub const WHITE: Self = Self(1.0);
}

/// How a line or a dash ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Cap {
    Flat,
    Round,
    Square,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub ink: Ink,
    pub width: f32,
    pub cap: Cap,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub fn solid(ink: Ink, width: f32) -> Self {
        Self { ink, width, cap: Cap::Round, dashes: None }
    }
}

pub trait Canvas {
    fn fill(&mut self, path: &Path, ink: Ink);

    /// Its corners are round.
    fn stroke(&mut self, path: &Path, pen: Pen);

    /// Writes a line of text, in the built-in font if it can, on a baseline through `at`.
    fn label(&mut self, text: &str, at: Point, style: LabelStyle);

    /// Writes shaped text on a baseline from `start`.
    fn shaped_text(&mut self, text: &ShapedText, start: Point, size: f32);
}
