//! The fields of an input's first records, before any has a role.

use foldhash::{HashMap, HashSet};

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
    /// Whether the names are more than numbers.
    pub has_names: bool,
    /// How many fields each row of text has, without and with the empty ones at its end.
    pub widths: Vec<[usize; 2]>,
    places: HashMap<String, usize>,
    known_columns: HashSet<String>,
}

impl Sample {
    /// That of a table with these columns.
    pub fn of_table(names: Vec<String>) -> Self {
        Self { columns: names.clone(), names, has_names: true, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() >= SAMPLED_RECORDS
    }

    /// Adds a row of that table.
    pub fn push_row(&mut self, texts: Vec<Vec<u8>>) {
        self.rows.push((0..self.names.len()).zip(texts).collect());
    }

    /// Adds a record that names its own fields, and its own `columns`.
    pub fn push_named<'a>(&mut self, fields: &[Field], columns: impl Iterator<Item = &'a str>) {
        self.has_names = true;
        let mut place = |name: &str| {
            *self.places.entry(name.into()).or_insert_with(|| {
                self.names.push(name.into());
                self.names.len() - 1
            })
        };
        self.rows.push(fields.iter().map(|it| (place(&it.name), it.text.to_vec())).collect());
        let new =
            columns.filter(|name| !name.is_empty() && self.known_columns.insert((*name).into()));
        self.columns.extend(new.map(String::from));
    }
}
