//! What a file format must be able to draw. Lengths are in points.

use super::title::Title;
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

#[derive(Clone, Copy)]
pub struct LabelStyle {
    pub size: f32,
    pub weight: Weight,
    pub anchor: Anchor,
}

/// The height of a digit in the built-in font, in ems.
pub const DIGIT_HEIGHT: f32 = 0.714;
/// The lightness of [`Canvas::shade`], from 0 to 1.
pub const SHADE: f32 = 0.85;

/// Everything is drawn in black or one grey, so that a press needs a single ink. A canvas may
/// keep the title's fonts for `'a`.
pub trait Canvas<'a> {
    /// Fills a square with grey.
    fn shade(&mut self, corner: Point, side: f32);

    /// Draws straight lines with square ends.
    fn lines(&mut self, lines: impl Iterator<Item = [Point; 2]>, width: f32);

    /// Writes text that needs no shaping, in the built-in font if it can, on a baseline through `at`.
    fn label(&mut self, text: &str, at: Point, style: LabelStyle);

    /// Writes the title on a baseline from `start`.
    fn title(&mut self, title: &'a Title, start: Point, size: f32);
}
