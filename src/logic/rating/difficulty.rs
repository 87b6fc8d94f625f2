//! Points on the scale, and the five levels that it is cut into.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::named::named_enum;

/// A value on Sudoku Explainer's scale, exact to a tenth. It parses from and displays as `7.2`.
///
/// ```
/// use ninefold::{Difficulty, Level};
///
/// let x_wing: Difficulty = "3.2".parse()?;
/// assert_eq!(x_wing, Difficulty::from_tenths(32));
/// assert_eq!(x_wing.level(), Level::Hard);
/// assert_eq!(f64::from(x_wing), 3.2);
/// # Ok::<(), ninefold::ParseDifficultyError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(u8);

impl Difficulty {
    /// 0.0, the rating of a grid that is already full.
    pub const MIN: Self = Self(0);
    /// 25.5, far above any puzzle. As a bound, it excludes nothing.
    pub const MAX: Self = Self(u8::MAX);

    /// The least rating of a puzzle that needs nested chains.
    pub(crate) const LEAST_NESTED: Self = Self(95);

    /// The value of so many tenths.
    #[inline]
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the value.
    #[inline]
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that this value lies in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.range().contains(&self);
        Level::ALL.into_iter().find(holds).unwrap_or(Level::Extreme)
    }
}

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        Self::from(difficulty.0) / 10.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, tenth) = (self.0 / 10, self.0 % 10);
        let text = [b'0' + whole / 10, b'0' + whole % 10, b'.', b'0' + tenth];
        f.pad(&String::from_utf8_lossy(&text[usize::from(whole < 10)..]))
    }
}

/// Text that is not a [`Difficulty`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a rating; give a number from 0 to 25.5 with at most one decimal")]
pub struct ParseDifficultyError {
    text: String,
}

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, ParseDifficultyError> {
        parse_tenths(text).map(Self).ok_or_else(|| ParseDifficultyError { text: text.to_owned() })
    }
}

fn parse_tenths(text: &str) -> Option<u8> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
    let (tenth, finer) = decimals.split_at_checked(1)?;
    if !whole.starts_with(|first: char| first.is_ascii_digit()) || finer.contains(|c| c != '0') {
        return None;
    }
    whole.parse::<u8>().ok()?.checked_mul(10)?.checked_add(tenth.parse().ok()?)
}

named_enum! {
    /// A band of the scale, named as in a puzzle book. It parses from and displays as `easy`.
    ///
    /// ```
    /// use ninefold::Level;
    ///
    /// let level: Level = "hard".parse()?;
    /// assert_eq!(level.range().end().to_string(), "4.4");
    /// # Ok::<(), ninefold::ParseLevelError>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Level {
        /// Up to 1.5: hidden singles suffice.
        Easy = "easy",
        /// Up to 2.8: naked singles, pointing and claiming.
        Medium = "medium",
        /// Up to 4.4: pairs, triples, small fish and wings.
        Hard = "hard",
        /// Up to 7.0: uniqueness, quads and the simplest chains.
        Expert = "expert",
        /// 7.1 and above: forcing chains.
        Extreme = "extreme",
    }
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 5] = Self::VARIANTS;

    /// The values of this level. The five ranges cover the scale without a gap.
    pub const fn range(self) -> RangeInclusive<Difficulty> {
        let (low, high) = match self {
            Self::Easy => (0, 15),
            Self::Medium => (16, 28),
            Self::Hard => (29, 44),
            Self::Expert => (45, 70),
            Self::Extreme => (71, u8::MAX),
        };
        Difficulty(low)..=Difficulty(high)
    }
}

/// A name that is not a [`Level`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no level is named {name:?}; the names are {}", Level::names())]
pub struct ParseLevelError {
    name: String,
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(name: &str) -> Result<Self, ParseLevelError> {
        Self::named(name).ok_or_else(|| ParseLevelError { name: name.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_displays_as_its_number_and_parses_back() {
        for value in (0..=u8::MAX).map(Difficulty) {
            assert_eq!(value.to_string(), format!("{:.1}", f64::from(value)));
            assert_eq!(value.to_string().parse(), Ok(value));
        }
    }

    #[test]
    fn parsing_never_rounds() {
        assert_eq!("7".parse(), Ok(Difficulty(70)));
        assert_eq!("7.20".parse(), Ok(Difficulty(72)));
        for text in ["", ".", "7.", ".5", "7.25", "25.6", "26", "-1", "+1", "1e1", "7.é", "1.2.0"]
        {
            assert!(text.parse::<Difficulty>().is_err(), "{text}");
        }
    }

    #[test]
    fn levels_change_between_the_values_that_occur() {
        let edges = [(15, 17), (28, 30), (44, 45), (70, 71)];
        for ((below, above), levels) in edges.into_iter().zip(Level::ALL.windows(2)) {
            assert_eq!([Difficulty(below).level(), Difficulty(above).level()], levels);
        }
    }
}
