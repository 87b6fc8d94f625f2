//! How some puzzles may differ from classic ones.

use super::column::Column;
use crate::variant::{Symbols, Variant};

/// What some puzzles may have that classic ones do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Variety {
    /// The size and the symbols of the first that is known.
    pub spelling: Option<(usize, Symbols)>,
    /// Whether they cannot be read back without the column of this name.
    pub boxes: bool,
    pub symbols: bool,
    pub rules: bool,
    pub regions: bool,
    pub cages: bool,
    pub constraints: bool,
}

impl Variety {
    pub fn of(puzzle: &Variant) -> Self {
        let (rules, givens) = (puzzle.rules(), puzzle.givens());
        Self {
            spelling: Some((givens.size(), givens.symbols())),
            boxes: rules.has_unusual_boxes(),
            symbols: !givens.shows_its_symbols(),
            rules: rules.has_named(),
            regions: rules.has_regions(),
            cages: rules.has_cages(),
            constraints: rules.has_constraints(),
        }
    }

    /// That of puzzles which need those of [`Column::OF_RULES`] that pass a test.
    pub fn with(needs: impl Fn(Column) -> bool) -> Self {
        let [rules, regions, cages, constraints, boxes, symbols] = Column::OF_RULES.map(needs);
        Self { spelling: None, boxes, symbols, rules, regions, cages, constraints }
    }

    /// That of classic puzzles, if there `are_any`.
    pub fn of_classic(are_any: bool) -> Self {
        Self { spelling: are_any.then(|| (9, Symbols::default())), ..Self::default() }
    }

    /// What the puzzles of either may have. Among others, a puzzle must state its size or symbols.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        let pair = self.spelling.zip(other.spelling);
        let either = Self::with(|column| self.needs(column) || other.needs(column));
        Self {
            spelling: self.spelling.or(other.spelling),
            boxes: either.boxes || pair.is_some_and(|(a, b)| a.0 != b.0),
            symbols: either.symbols
                || pair.is_some_and(|(a, b)| !a.1.are_listed_alike(b.1, a.0.min(b.0))),
            ..either
        }
    }

    pub fn is_classic(self) -> bool {
        !self.has_other_boards() && self.columns().next().is_none()
    }

    /// Whether a board may not be 81 digits. Regions and boxes bring their own size.
    pub fn has_other_boards(self) -> bool {
        let is_other = |(size, symbols): (usize, Symbols)| size != 9 || !symbols.are_classic();
        self.spelling.is_some_and(is_other) || self.regions || self.boxes || self.symbols
    }

    /// The columns that say it.
    pub fn columns(self) -> impl Iterator<Item = Column> {
        Column::OF_RULES.into_iter().filter(move |&column| self.needs(column))
    }

    /// Whether this is one of them.
    #[inline]
    pub fn needs(self, column: Column) -> bool {
        match column {
            Column::Rules => self.rules,
            Column::Regions => self.regions,
            Column::Cages => self.cages,
            Column::Constraints => self.constraints,
            Column::Box => self.boxes,
            Column::Symbols => self.symbols,
            _ => false,
        }
    }

    /// Whether a column of those is written only where it is needed, even beside a lone board.
    pub fn is_of_spelling(column: Column) -> bool {
        matches!(column, Column::Box | Column::Symbols)
    }
}

impl Column {
    /// Those that say what a puzzle is, beside its givens.
    pub const OF_RULES: [Self; 6] =
        [Self::Rules, Self::Regions, Self::Cages, Self::Constraints, Self::Box, Self::Symbols];

    /// The same in the order in which they follow the givens on a line.
    pub const ON_A_LINE: [Self; 6] =
        [Self::Regions, Self::Rules, Self::Cages, Self::Box, Self::Symbols, Self::Constraints];

    /// Those of them that name cells, and so move with the givens.
    pub const OF_SHAPES: [Self; 3] = [Self::Regions, Self::Cages, Self::Constraints];
}

/// What some records have beside classic givens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub has_solutions: bool,
    pub has_candidates: bool,
    pub variety: Variety,
}

impl Extras {
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            has_solutions: self.has_solutions || other.has_solutions,
            has_candidates: self.has_candidates || other.has_candidates,
            variety: self.variety.or(other.variety),
        }
    }
}
