//! The fields of an input's first records, before any has a role.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::{Passage, parser_for};
use crate::input::Result;
use crate::input::plan::{Layout, Plan};
use crate::input::record::{Field, Filer, Records};

#[derive(Default)]
pub struct Sample {
    /// The name of each field.
    pub names: Vec<String>,
    /// For each record, the place among those and the text of each field that it has.
    pub rows: Vec<BTreeMap<usize, Vec<u8>>>,
    /// The columns of the input's own table.
    pub columns: Vec<String>,
    /// What a file of the records' text would be. It is lines if the columns only go by number.
    pub layout: Layout,
}

impl Sample {
    /// The sample of a table with these columns and rows.
    pub fn of_table(names: Vec<String>, rows: impl IntoIterator<Item = Vec<Vec<u8>>>) -> Self {
        let rows = rows.into_iter().map(|row| (0..names.len()).zip(row).collect()).collect();
        Self { columns: names.clone(), names, rows, ..Self::default() }
    }

    /// The sample of a format whose records name their own fields. An error after the first record
    /// is left for the run to meet.
    pub fn of_document(passage: Passage, plan: &Plan) -> Result<Self> {
        let mut to = Filer { plan, records: &mut Records::default(), sample: Some(Vec::new()) };
        let parsed = parser_for(plan).parse(passage, &mut to);
        let (sampled, mut names) = (to.sample.unwrap_or_default(), IndexSet::new());
        let mut place = |it: &Field| (names.insert_full(it.name.to_string()).0, it.text.to_vec());
        let rows = sampled.iter().map(|it| it.0.iter().map(&mut place).collect()).collect();
        let columns: IndexSet<_> = sampled.iter().flat_map(|it| it.1.clone()).collect();
        let layout = sampled.into_iter().map(|it| it.2).reduce(|all, it| all.joined(&it));
        let layout = layout.map_or_else(|| parsed.map(|_| Layout::None), Ok)?;
        Ok(Self { names: Vec::from_iter(names), rows, columns: Vec::from_iter(columns), layout })
    }
}
