//! The kinds of lines, which differ without colour.

use super::canvas::{Canvas, Cap, Ink, Pen, THINNEST_LINE};
use super::path::Path;

/// They are drawn in this order, so that narrow ones show on wide ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineStyle {
    Broad,
    Hollow,
    Banded,
    Beaded,
    Cored,
    Rungs,
    Dashed,
    Dark,
    Dotted,
    Slim,
    Fine,
}

impl LineStyle {
    /// Those that need no bulb, circle or head to be told from the others.
    pub const DISTINCT: [Self; 8] = [
        Self::Cored,
        Self::Banded,
        Self::Beaded,
        Self::Rungs,
        Self::Dotted,
        Self::Dashed,
        Self::Hollow,
        Self::Dark,
    ];

    pub fn is_narrow(self) -> bool {
        self >= Self::Slim
    }

    /// Whether both can still be seen where one runs along the other.
    pub fn can_run_along(self, other: Self) -> bool {
        let (under, over) = (self.min(other), self.max(other));
        under.is_narrow() != over.is_narrow()
            || matches!(
                (under, over),
                (Self::Broad, Self::Dark | Self::Dotted) | (Self::Hollow, Self::Dotted)
            )
    }

    /// Draws a path on a board whose cells have this side.
    pub fn draw(self, canvas: &mut dyn Canvas, path: &Path, step: f32) {
        let solid = |ink, width: f32| Pen::solid(ink, (width * step).max(THINNEST_LINE));
        let dashed = |ink, width, cap, dash: f32, gap: f32| {
            let dashes = Some([(dash * step).max(THINNEST_LINE), gap * step]);
            Pen { cap, dashes, ..solid(ink, width) }
        };
        let dotted = |ink, width| Pen { dashes: Some([0.0, 0.25 * step]), ..solid(ink, width) };
        let core = solid(Ink::WHITE, 0.15);
        let rim = Pen::solid(Ink::BLACK, core.width + 2.0 * solid(Ink::BLACK, 0.025).width);
        let pens: &[Pen] = match self {
            Self::Broad => &[solid(Ink::GREY, 0.28)],
            Self::Hollow => &[rim, core],
            Self::Banded => &[rim, core, dashed(Ink::DARK, 0.15, Cap::Flat, 0.17, 0.17)],
            Self::Beaded => &[solid(Ink::DARK, 0.22), dotted(Ink::WHITE, 0.12)],
            Self::Cored => {
                &[solid(Ink::GREY, 0.24), dashed(Ink::BLACK, 0.04, Cap::Flat, 0.15, 0.1)]
            }
            Self::Rungs => {
                &[dashed(Ink::DARK, 0.24, Cap::Flat, 0.05, 0.075), solid(Ink::DARK, 0.05)]
            }
            Self::Dashed => {
                &[dashed(Ink::GREY, 0.2, Cap::Flat, 0.25, 0.083), solid(Ink::GREY, 0.04)]
            }
            Self::Dark => &[solid(Ink::DARK, 0.15)],
            Self::Dotted => &[dotted(Ink::DARK, 0.17), solid(Ink::DARK, 0.03)],
            Self::Slim => &[solid(Ink::DARK, 0.075)],
            Self::Fine => &[solid(Ink::BLACK, 0.036)],
        };
        pens.iter().for_each(|&pen| canvas.stroke(path, pen));
    }
}
