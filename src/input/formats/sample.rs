//! The fields of an input's first records, before any has a role.

use indexmap::IndexSet;

use crate::input::error::SAMPLED_RECORDS;
use crate::input::plan::Layout;
use crate::input::record::Field;

#[derive(Default)]
pub struct Sample {
    /// The name of each field.
    pub names: Vec<String>,
    /// For each record, the place among those and the text of each field that it has.
    pub rows: Vec<Vec<(usize, Vec<u8>)>>,
    /// The columns of the input's own table.
    pub columns: Vec<String>,
    pub layout: Layout,
    /// Whether the names are only numbers.
    pub is_numbered: bool,
}

impl Sample {
    /// That of a table with these columns and rows.
    pub fn of_table(names: Vec<String>, rows: impl IntoIterator<Item = Vec<Vec<u8>>>) -> Self {
        let rows = rows.into_iter().map(|row| (0..names.len()).zip(row).collect()).collect();
        Self { columns: names.clone(), names, rows, ..Self::default() }
    }
}

/// A sample of records that name their own fields.
#[derive(Default)]
pub struct NamedSample {
    names: IndexSet<String>,
    columns: IndexSet<String>,
    rows: Vec<Vec<(usize, Vec<u8>)>>,
    layout: Option<Layout>,
}

impl NamedSample {
    /// Adds a record that has these `columns` of its own, and tells whether it wants more.
    pub fn push(&mut self, fields: &[Field], columns: Vec<String>, layout: Layout) -> bool {
        if self.rows.len() < SAMPLED_RECORDS {
            let place =
                |it: &Field| (self.names.insert_full(it.name.to_string()).0, it.text.to_vec());
            self.rows.push(fields.iter().map(place).collect());
            self.columns.extend(columns.into_iter().filter(|name| !name.is_empty()));
            self.layout = Some(self.layout.as_ref().unwrap_or(&layout).joined(&layout));
        }
        self.rows.len() < SAMPLED_RECORDS
    }

    /// An error after the first records is left for the run to meet.
    pub fn finish<T, E>(self, walked: Result<T, E>) -> Result<Sample, E> {
        let (names, columns) = (Vec::from_iter(self.names), Vec::from_iter(self.columns));
        let layout = self.layout.unwrap_or_default();
        let sample = Sample { names, rows: self.rows, columns, layout, is_numbered: false };
        if sample.rows.is_empty() { walked.map(|_| sample) } else { Ok(sample) }
    }
}
