//! Choosing columns.

use super::{Column, Field, Printable};

/// What the user asked a table to hold, and what the input makes possible.
#[derive(Clone, Debug)]
pub struct Selection<'a, C> {
    /// The names of the columns, in order. Without any, the default ones.
    pub columns: &'a [String],
    /// The input columns to carry. They come last, unless `columns` places them.
    pub keep: &'a [String],
    /// A column that joins the default ones for this input.
    pub extra: Option<C>,
    /// Whether the rows come from records of an input.
    pub reads_records: bool,
    /// Whether some of those are pencil marks.
    pub has_candidates: bool,
    /// Whether to leave input text as it is in CSV, even if a spreadsheet would run it.
    pub verbatim: bool,
}

impl<C> Default for Selection<'_, C> {
    fn default() -> Self {
        let (reads_records, has_candidates, verbatim) = (true, false, false);
        Self { columns: &[], keep: &[], extra: None, reads_records, has_candidates, verbatim }
    }
}

/// Why a choice of columns cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum ColumnError {
    /// No column has this name.
    #[error("there is no column {name:?}; choose from {}", Printable(offered.join(", ")))]
    Unknown {
        /// What was asked for.
        name: String,
        /// What there is.
        offered: Vec<String>,
    },
    /// Readers could not tell the two apart.
    #[error("the column {0:?} is named twice")]
    Twice(String),
}

impl<C: Column> Selection<'_, C> {
    /// The columns to write, each with its name.
    pub(super) fn resolve(&self) -> Result<Vec<(Field<C>, String)>, ColumnError> {
        let named = |field: Field<C>| (field, field.name().to_owned());
        let offered: Vec<_> = Field::offered(self.reads_records).into_iter().map(named).collect();
        let mut chosen: Vec<_> = match self.columns {
            [] => self.default_fields().into_iter().map(named).collect(),
            names => names.iter().filter_map(|name| find(&offered, name)).collect(),
        };
        let kept = self.kept(&chosen);
        if !self.columns.is_empty() {
            let all = [offered, kept.clone()].concat();
            let unknown = |name: &String| ColumnError::Unknown {
                name: name.clone(),
                offered: all.iter().map(|(_, name)| name.clone()).collect(),
            };
            let found =
                self.columns.iter().map(|name| find(&all, name).ok_or_else(|| unknown(name)));
            chosen = found.collect::<Result<_, _>>()?;
        }
        let unplaced: Vec<_> = kept.into_iter().filter(|column| !chosen.contains(column)).collect();
        chosen.extend(unplaced);
        match (0..chosen.len()).find(|&place| find(&chosen[..place], &chosen[place].1).is_some()) {
            Some(place) => Err(ColumnError::Twice(chosen.swap_remove(place).1)),
            None => Ok(chosen),
        }
    }

    fn default_fields(&self) -> Vec<Field<C>> {
        let mut fields = C::DEFAULT.to_vec();
        fields.extend(self.extra.map(Field::Own));
        if self.has_candidates && fields.contains(&Field::Puzzle) {
            fields.push(Field::Candidates);
        }
        fields
    }

    /// The kept columns. One with the name of a column that we write gets a prefix.
    fn kept(&self, written: &[(Field<C>, String)]) -> Vec<(Field<C>, String)> {
        let rename = |name: &String| {
            let mut renamed = name.clone();
            while find(written, &renamed).is_some()
                || (renamed != *name && self.keep.contains(&renamed))
            {
                renamed.insert_str(0, "input_");
            }
            renamed
        };
        self.keep
            .iter()
            .enumerate()
            .map(|(place, name)| (Field::Kept(place), rename(name)))
            .collect()
    }
}

/// Readers match names in any letter case, so we do too.
fn find<C: Column>(columns: &[(Field<C>, String)], name: &str) -> Option<(Field<C>, String)> {
    columns.iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim())).cloned()
}
