//! Symmetries of the pattern of clues.

use std::str::FromStr;

use super::{Cell, CellSet};
use crate::named::named_enum;

named_enum! {
    /// A symmetry of the places of a puzzle's clues, whatever their digits. It parses from and
    /// displays as `rotate180`.
    ///
    /// It splits the board into groups of cells that are all clues or all blank.
    ///
    /// ```
    /// use ninefold::{Cell, Symmetry};
    ///
    /// let half_turn: Symmetry = "rotate180".parse()?;
    /// let corners = half_turn.group(Cell::at(0, 0).unwrap());
    /// assert_eq!(format!("{corners:?}"), "{r1c1, r9c9}");
    /// assert!(half_turn.holds_for(corners));
    /// assert!(!Symmetry::Mirror.holds_for(corners));
    /// # Ok::<(), ninefold::ParseSymmetryError>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Symmetry {
        /// Any pattern.
        #[default]
        None = "none",
        /// The same after half a turn, as in most newspapers.
        Rotate180 = "rotate180",
        /// The same after a quarter of a turn.
        Rotate90 = "rotate90",
        /// The left side reflects the right.
        Mirror = "mirror",
        /// The top reflects the bottom.
        Flip = "flip",
        /// Reflected in the diagonal from r1c1 to r9c9.
        Diagonal = "diagonal",
    }
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &Self::VARIANTS;

    /// `cell` and the cells that mirror it: one, two or four in all.
    #[inline]
    pub const fn group(self, mut cell: Cell) -> CellSet {
        let mut group = CellSet::EMPTY;
        while !group.contains(cell) {
            group = group.with(cell);
            cell = self.image(cell);
        }
        group
    }

    /// Each group once, in the reading order of its first cell.
    pub fn groups(self) -> impl Iterator<Item = CellSet> + Clone {
        Cell::all().filter_map(move |cell| {
            Some(self.group(cell)).filter(|group| group.first() == Some(cell))
        })
    }

    /// Whether `pattern`, such as [`Grid::filled`](super::Grid::filled), has this symmetry.
    pub fn holds_for(self, pattern: CellSet) -> bool {
        self.mismatch(pattern).is_none()
    }

    /// The first cell of `pattern` whose image is not in it, and that image.
    pub fn mismatch(self, pattern: CellSet) -> Option<(Cell, Cell)> {
        let mut pairs = pattern.iter().map(|cell| (cell, self.image(cell)));
        pairs.find(|&(_, image)| !pattern.contains(image))
    }

    #[inline]
    const fn image(self, cell: Cell) -> Cell {
        Cell::from_index(self.image_on(9, cell.index()))
    }

    /// The same on a board of any size, whose cells are numbered in reading order.
    #[inline]
    pub(crate) const fn image_on(self, size: usize, cell: usize) -> usize {
        let (row, column, last) = (cell / size, cell % size, size - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        size * row + column
    }
}

/// A name that is not a [`Symmetry`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no symmetry is named {name:?}; the names are {}", Symmetry::names())]
pub struct ParseSymmetryError {
    name: String,
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(name: &str) -> Result<Self, ParseSymmetryError> {
        Self::named(name).ok_or_else(|| ParseSymmetryError { name: name.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_means_its_own_move() {
        let r1c2 = Cell::at(0, 1).unwrap();
        for (name, group) in [
            ("none", "{r1c2}"),
            ("rotate180", "{r1c2, r9c8}"),
            ("rotate90", "{r1c2, r2c9, r8c1, r9c8}"),
            ("mirror", "{r1c2, r1c8}"),
            ("flip", "{r1c2, r9c2}"),
            ("diagonal", "{r1c2, r2c1}"),
        ] {
            let symmetry: Symmetry = name.parse().unwrap();
            assert_eq!(format!("{:?}", symmetry.group(r1c2)), group);
            assert_eq!(symmetry.to_string(), name);
        }
    }

    #[test]
    fn the_groups_partition_the_board() {
        for (symmetry, count) in Symmetry::ALL.iter().zip([81, 41, 21, 45, 45, 45]) {
            assert_eq!(symmetry.groups().count(), count);
            assert_eq!(symmetry.groups().map(CellSet::len).sum::<usize>(), 81);
            assert_eq!(symmetry.groups().flatten().collect::<CellSet>(), CellSet::ALL);
        }
    }

    #[test]
    fn a_mismatch_names_a_clue_and_its_blank_image() {
        let [r1c2, r9c8] = [Cell::at(0, 1).unwrap(), Cell::at(8, 7).unwrap()];
        assert_eq!(Symmetry::Rotate180.mismatch(r1c2.into()), Some((r1c2, r9c8)));
        let half_turn = Symmetry::Rotate180.group(r1c2);
        assert!(Symmetry::Rotate180.holds_for(half_turn));
        assert!(!Symmetry::Rotate90.holds_for(half_turn));
    }
}
