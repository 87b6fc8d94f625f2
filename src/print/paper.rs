//! Sizes of paper, and lengths as people write them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::PrintError;
use crate::point::Point;

/// The size of a [`Book`](super::Book)'s pages. It parses from a name, or from a trim size: the
/// width and the height in `in`, `mm`, `cm` or `pt`.
///
/// ```
/// use ninefold::Paper;
///
/// assert_eq!("a5".parse(), Ok(Paper::A5));
/// assert_eq!("6x9in".parse::<Paper>()?, "152.4x228.6mm".parse()?);
/// # Ok::<(), ninefold::PrintError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 millimetres.
    A5,
    /// Any other size, which comes from parsing.
    #[non_exhaustive]
    Trim {
        /// In hundredths of a point.
        width: u32,
        /// In hundredths of a point.
        height: u32,
    },
}

/// Each unit in points.
const UNITS: [(&str, f32); 4] =
    [("in", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("pt", 1.0)];
/// From 3 to 50 inches.
const SIDES: RangeInclusive<f32> = 216.0..=3600.0;

impl Paper {
    /// The bottom right corner, in points.
    pub(super) fn extent(self) -> Point {
        match self {
            Self::A4 => Point { x: 595.28, y: 841.89 },
            Self::Letter => Point { x: 612.0, y: 792.0 },
            Self::A5 => Point { x: 419.53, y: 595.28 },
            Self::Trim { width, height } => {
                Point { x: width as f32 / 100.0, y: height as f32 / 100.0 }
            }
        }
    }

    fn trim(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', '×'])?;
        let (height, unit) = measure(height)?;
        let width = points(width).or_else(|| Some(width.trim().parse::<f32>().ok()? * unit))?;
        let hundredths = |side: f32| SIDES.contains(&side).then(|| (100.0 * side).round() as u32);
        Some(Self::Trim { width: hundredths(width)?, height: hundredths(height * unit)? })
    }
}

impl FromStr for Paper {
    type Err = PrintError;

    fn from_str(text: &str) -> Result<Self, PrintError> {
        match text.to_ascii_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "a5" => Ok(Self::A5),
            "letter" => Ok(Self::Letter),
            size => Self::trim(size).ok_or(PrintError::BadPaper),
        }
    }
}

/// A length such as `0.25in` or `6mm`, in points.
pub fn points(text: &str) -> Option<f32> {
    measure(text).map(|(number, unit)| number * unit)
}

/// A number that is not negative, and its unit in points.
fn measure(text: &str) -> Option<(f32, f32)> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) =
        UNITS.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
    let number: f32 = number.trim().parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some((number, unit))
}
