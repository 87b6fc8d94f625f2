//! Choosing columns.

use super::column::{Column, Kind, Schema};
use super::variety::Variety;

/// What the user asked a table to hold, and what the input makes possible.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection<'a> {
    /// The names of the columns, in order. Without any, the default ones.
    pub columns: &'a [String],
    /// The input columns to carry. They come last, unless `columns` places them.
    pub keep: &'a [String],
    /// Whether the rows pass on solutions that came with the puzzles.
    pub has_solutions: bool,
    /// Whether some records are pencil marks.
    pub has_candidates: bool,
    pub variety: Variety,
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    /// What rows are asked for.
    pub column: Column,
    pub name: String,
    pub kind: Kind,
    /// Which of our columns was read from it, if it is the input's.
    pub holds: Option<Column>,
    /// The input's column in whose place it stands, and which a malformed record shows instead.
    pub replaces: Option<Column>,
}

impl From<Column> for Chosen {
    fn from(column: Column) -> Self {
        let (name, kind) = (column.name().to_owned(), column.kind());
        Self { column, name, kind, holds: None, replaces: None }
    }
}

/// Why a choice of columns cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ColumnError(pub(super) String);

impl ColumnError {
    pub(super) fn unknown(name: &str, known: &[Chosen]) -> Self {
        let known = Vec::from_iter(known.iter().map(|it| it.name.as_str())).join(", ");
        Self(format!("there is no column {name:?}; choose from {}", known.escape_debug()))
    }
}

impl Selection<'_> {
    /// The columns of an operation with this schema.
    pub fn resolve(&self, schema: &Schema) -> Result<Vec<Chosen>, ColumnError> {
        let available: Vec<Chosen> = schema.available().into_iter().map(Chosen::from).collect();
        let mut chosen: Vec<_> = match self.columns {
            [] => self.defaults(schema).map(Chosen::from).collect(),
            names => names.iter().filter_map(|name| find(&available, name)).cloned().collect(),
        };
        let mut kept = self.kept(&chosen);
        if !self.columns.is_empty() {
            let all = [available, kept.clone()].concat();
            let named = |name: &String| {
                find(&all, name).cloned().ok_or_else(|| ColumnError::unknown(name, &all))
            };
            chosen = self.columns.iter().map(named).collect::<Result<_, _>>()?;
        }
        kept.retain(|column| !chosen.contains(column));
        chosen.extend(kept);
        self.variety.fit(&mut chosen);
        match (0..chosen.len()).find(|&at| find(&chosen[..at], &chosen[at].name).is_some()) {
            Some(at) => {
                Err(ColumnError(format!("the column {:?} is named twice", chosen[at].name)))
            }
            None => Ok(chosen),
        }
    }

    fn defaults(&self, schema: &Schema) -> impl Iterator<Item = Column> {
        let has_candidates = self.has_candidates && schema.default.contains(&Column::Puzzle);
        let solution =
            Some(Column::Solution).filter(|it| self.has_solutions && !schema.default.contains(it));
        let defaults = schema.default.iter().copied();
        let has_rules =
            schema.default.contains(&Column::Puzzle) && schema.extra.contains(&Column::AllRules);
        let rules = self.variety.columns().filter(move |_| has_rules);
        defaults.chain(solution).chain(has_candidates.then_some(Column::Candidates)).chain(rules)
    }

    /// The kept columns. One with the name of a column that we write gets a prefix.
    fn kept(&self, written: &[Chosen]) -> Vec<Chosen> {
        let rename = |(place, original): (usize, &String)| {
            let mut name = original.clone();
            while find(written, &name).is_some() || (name != *original && self.keep.contains(&name))
            {
                name.insert_str(0, "input_");
            }
            Chosen { name, ..Column::Kept(place).into() }
        };
        self.keep.iter().enumerate().map(rename).collect()
    }
}

impl Variety {
    /// Makes text of the boards among these columns, if they may not be 81 digits.
    pub fn fit(self, columns: &mut [Chosen]) {
        // A canonical form has its shapes in the same field.
        let has_shapes = Column::OF_SHAPES.into_iter().any(|it| self.needs(it));
        let is_text =
            |it: &Chosen| self.has_other_boards() || has_shapes && it.column == Column::Canonical;
        let boards = columns.iter_mut().filter(|it| it.kind == Kind::Board && is_text(it));
        boards.for_each(|it| it.kind = Kind::Text);
    }
}

/// Readers match names in any letter case, so we do too.
pub(super) fn find<'a>(columns: &'a [Chosen], name: &str) -> Option<&'a Chosen> {
    columns.iter().find(|known| known.name.eq_ignore_ascii_case(name.trim()))
}
