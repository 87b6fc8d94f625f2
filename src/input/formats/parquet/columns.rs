//! Which columns of a file are decoded, and how their rows become records.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, FieldRef, SchemaRef};

use super::types::decoded;
use super::values::Values;
use crate::input::error::ReadError;
use crate::input::formats::sample::Sample;
use crate::input::formats::typed::Rows;
use crate::input::plan::{Plan, Role};
use crate::input::record::Records;
use crate::input::text::names::position;
use crate::stored::StoredType;

/// A column of the file, or a field of a struct, which is named by its path.
#[derive(Clone)]
pub struct Column {
    name: String,
    field: FieldRef,
    schema: SchemaRef,
    /// Its place among the file's columns, and then in each struct.
    path: Vec<usize>,
}

impl Column {
    pub fn all(schema: &SchemaRef) -> Vec<Self> {
        let mut all = Vec::new();
        for (root, field) in schema.fields().iter().enumerate() {
            let (name, field) = (field.name().clone(), field.clone());
            Self { name, field, schema: schema.clone(), path: vec![root] }.add_to(&mut all);
        }
        all
    }

    fn add_to(self, all: &mut Vec<Self>) {
        all.push(self.clone());
        let DataType::Struct(parts) = self.field.data_type() else { return };
        for (at, field) in parts.iter().enumerate() {
            let (name, path) = (format!("{}.{}", self.name, field.name()), &self.path[..]);
            let path = [path, &[at]].concat();
            Self { name, field: field.clone(), schema: self.schema.clone(), path }.add_to(all);
        }
    }

    fn is_leaf(&self) -> bool {
        !matches!(self.field.data_type(), DataType::Struct(_))
    }

    /// Its array, if `batch` has it.
    fn values(&self, batch: &RecordBatch) -> Option<Values> {
        let root = batch.column_by_name(self.schema.field(self.path[0]).name())?.clone();
        let part = |whole: ArrayRef, &at: &usize| whole.as_struct().flatten().1.swap_remove(at);
        Some(Values { field: self.field.clone(), array: self.path[1..].iter().fold(root, part) })
    }
}

/// An output with types takes a struct whole, and any other takes a column for each field.
pub fn sample(all: &[Column], batch: &RecordBatch, plan: &Plan) -> Sample {
    let leaves = Vec::from_iter(all.iter().filter(|it| it.is_leaf()));
    let mut sample = Sample::of_table(leaves.iter().map(|it| it.name.clone()).collect());
    if plan.options.later_keys.is_some() || plan.options.as_stored {
        sample.columns =
            all.iter().filter(|it| it.path.len() == 1).map(|it| it.name.clone()).collect();
    }
    sample.rows.resize(batch.num_rows(), Vec::new());
    for (place, leaf) in leaves.into_iter().enumerate() {
        let Some(values) = leaf.values(batch) else { continue };
        let mut texts = values.texts();
        (0..).zip(&mut sample.rows).for_each(|(at, row)| row.push((place, texts(at).into())));
    }
    sample
}

/// The columns that a plan reads, with their places in it, and those that it carries.
#[derive(Clone)]
pub struct Needs {
    read: Arc<[(usize, Column)]>,
    carried: Arc<[Option<Column>]>,
}

impl Needs {
    /// `first_rows` has the columns that can be decoded.
    pub fn of(
        all: &[Column],
        first_rows: &RecordBatch,
        plan: &mut Plan,
        categories: impl Fn(usize) -> Vec<String>,
    ) -> Self {
        let is_read = |(place, column): &(usize, Column)| match plan.fields[*place].1 {
            Role::Unread => false,
            Role::Solution | Role::SolutionCell => plan.options.solutions,
            Role::Other | Role::Remark => {
                !column.field.data_type().is_primitive() && column.values(first_rows).is_some()
            }
            _ => true,
        };
        let read =
            all.iter().filter(|it| it.is_leaf()).cloned().enumerate().filter(is_read).collect();
        let names = Vec::from_iter(all.iter().map(|it| it.name.clone()));
        let find = |(name, place): &(String, Option<usize>)| {
            position(&names, place.map_or(name, |at| &plan.columns[at])).map(|at| all[at].clone())
        };
        let carried: Arc<[_]> = plan.carried.iter().map(find).collect();
        let options = &plan.options;
        let stored = |(slot, column): (usize, &Option<Column>)| {
            let is_passed_on = !(options.kept..options.fields.len()).contains(&slot);
            let column = column.as_ref().filter(|_| options.as_stored && is_passed_on)?;
            let (mut field, schema) = ((*column.field).clone(), column.schema.clone());
            field.set_nullable(field.is_nullable() || column.path.len() > 1);
            let decoded = decoded(&column.field).data_type().clone();
            Some(StoredType { field, schema, decoded, categories: categories(column.path[0]) })
        };
        plan.stored = carried.iter().enumerate().map(stored).collect();
        Self { read, carried }
    }

    pub fn roots(&self) -> Vec<usize> {
        let columns = self.read.iter().map(|it| &it.1).chain(self.carried.iter().flatten());
        columns.map(|column| column.path[0]).collect()
    }

    pub fn file(
        &self,
        batch: &RecordBatch,
        first: u64,
        plan: &Plan,
        records: &mut Records,
    ) -> Result<(), ReadError> {
        let read =
            Vec::from_iter(self.read.iter().filter_map(|(at, it)| Some((*at, it.values(batch)?))));
        let carried = Vec::from_iter(self.carried.iter().map(|it| it.as_ref()?.values(batch)));
        let mut rows = Rows { read: Vec::new(), carried: Vec::new() };
        for (place, values) in &read {
            rows.read.push((*place, values.texts()));
        }
        for (values, stored) in carried.iter().zip(&plan.stored) {
            rows.carried.push(match values {
                Some(values) => values.carry(stored.as_ref(), plan.options.as_text)?,
                None => Box::new(|_, carried| carried.push_field("")),
            });
        }
        rows.file(first..first + batch.num_rows() as u64, plan, records);
        Ok(())
    }
}
