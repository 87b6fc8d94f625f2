//! The rules that have names.

use std::str::FromStr;

use super::error::{Defect, VariantError, Word};
use crate::named::named_enum;

named_enum! {
    /// A rule beyond those of rows, columns and boxes. See [`Rules::with`](super::Rules::with).
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Rule {
        /// Each of the two long diagonals has every digit.
        Diagonal = "diagonal" | "diagonals" | "x" | "xsudoku" | "sudokux",
        /// Each window has every digit. A window is a square like a box, one cell from the edges
        /// and from the next.
        Windoku = "windoku" | "hyper" | "hypersudoku",
        /// The cells that are at the same place in their boxes have every digit.
        Disjoint = "disjoint" | "disjointgroups",
        /// Cells that are a knight's move apart differ.
        AntiKnight = "anti-knight" | "antiknight",
        /// Cells that touch at a corner differ.
        AntiKing = "anti-king" | "antiking",
    }
}

impl Rule {
    /// The moves, down and across, that lead to a later cell which must differ.
    pub(super) const fn moves(self) -> &'static [(usize, isize)] {
        match self {
            Self::AntiKnight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Self::AntiKing => &[(1, -1), (1, 1)],
            _ => &[],
        }
    }
}

impl FromStr for Rule {
    type Err = VariantError;

    fn from_str(name: &str) -> Result<Self, VariantError> {
        let exact = Self::VARIANTS.into_iter().find(|rule| rule.name() == name);
        let rule = exact.or_else(|| Self::named(&name.replace([' ', '-', '_'], "")));
        Ok(rule.ok_or_else(|| Defect::UnknownRule(Word::new(name)))?)
    }
}
