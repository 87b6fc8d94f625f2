//! How an input's puzzles may differ from classic ones.

use super::column::Column;

/// What an input's puzzles may have that classic ones do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variety {
    /// Their size, if they have another or other symbols.
    pub size: Option<usize>,
    pub boxes: bool,
    pub rules: bool,
    pub regions: bool,
    pub cages: bool,
}

impl Variety {
    /// What the puzzles of either may have.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            size: self.size.or(other.size),
            boxes: self.boxes || other.boxes,
            rules: self.rules || other.rules,
            regions: self.regions || other.regions,
            cages: self.cages || other.cages,
        }
    }

    pub fn is_classic(self) -> bool {
        self == Self::default()
    }

    /// Whether a board may not be 81 digits. Regions bring their own size.
    pub fn has_other_boards(self) -> bool {
        self.size.is_some() || self.regions
    }

    /// The columns that say it.
    pub fn columns(self) -> impl Iterator<Item = Column> {
        let all = [
            (self.rules, Column::Rules),
            (self.regions, Column::Regions),
            (self.cages, Column::Cages),
        ];
        all.into_iter().filter_map(|(is_there, column)| is_there.then_some(column))
    }
}
