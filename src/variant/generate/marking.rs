//! The kinds of constraints that a generator can draw.

use std::str::FromStr;

use crate::named::named_enum;
use crate::variant::constraint::Type;
use crate::variant::error::{Defect, VariantError, Word};

named_enum! {
    /// What [`VariantGenerator::with`](super::VariantGenerator::with) can draw on a puzzle.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Marking {
        /// Lines along which the digits rise.
        Thermo = "thermo" | "thermometer",
        /// Lines whose digits add up to the one in their circle.
        Arrow = "arrow",
        /// White dots between consecutive digits, and black dots between a digit and its double.
        Kropki = "kropki",
        /// An X between digits that add up to 10, and a V between those that add up to 5.
        Xv = "xv",
        /// Lines on which each digit differs from the next by at least half the size.
        Whisper = "whisper",
        /// Lines of consecutive digits in any order.
        Renban = "renban",
        /// Cells that are known to be even, or odd.
        EvenOdd = "even-odd",
        /// Sums of the digits between the lowest and the highest of a row or a column.
        Sandwich = "sandwich",
    }
}

impl Marking {
    /// The types of constraints that it is made of.
    pub(super) fn types(self) -> &'static [Type] {
        match self {
            Self::Thermo => &[Type::Thermo],
            Self::Arrow => &[Type::Arrow],
            Self::Kropki => &[Type::WhiteDot, Type::BlackDot],
            Self::Xv => &[Type::X, Type::V],
            Self::Whisper => &[Type::Whisper],
            Self::Renban => &[Type::Renban],
            Self::EvenOdd => &[Type::Given],
            Self::Sandwich => &[Type::Sandwich],
        }
    }
}

impl FromStr for Marking {
    type Err = VariantError;

    fn from_str(name: &str) -> Result<Self, VariantError> {
        Ok(Self::named(name.trim()).ok_or_else(|| Defect::UnknownMarking(Word::new(name)))?)
    }
}
