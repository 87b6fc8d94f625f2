//! Tables whose columns have types, and are decoded some rows at a time.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::plan::Plan;
use crate::input::record::{Carried, Draft, Field, Records};

/// Gives a column's value in a row, as a table of text would hold it.
pub type Texts<'a> = Box<dyn FnMut(usize) -> Cow<'a, [u8]> + 'a>;

/// Gives a record its field from a row of one column.
pub type Carry<'a> = Box<dyn FnMut(usize, &mut Carried) + 'a>;

/// Some decoded rows.
pub struct Rows<'a> {
    /// The fields that are read, each with its place in the plan.
    pub read: Vec<(usize, Texts<'a>)>,
    pub carried: Vec<Carry<'a>>,
}

impl Rows<'_> {
    /// Adds a record for each row. They have these numbers.
    pub fn file(mut self, lines: Range<u64>, plan: &Plan, records: &mut Records) {
        let planned = self.read.iter().map(|(place, _)| &plan.fields[*place]);
        let mut fields = Vec::from_iter(planned.map(|(name, role)| Field::new(name, *role, &[])));
        for (row, line) in lines.enumerate() {
            for (field, (_, texts)) in fields.iter_mut().zip(&mut self.read) {
                field.text = texts(row);
            }
            if fields.iter().map(|it| it.text.len()).sum::<usize>() > RECORD_LIMIT {
                return records.fail(ReadError::too_long().at(line));
            }
            Draft::file_fields(line, &fields, plan, records);
            self.carried.iter_mut().for_each(|carry| carry(row, &mut records.carried));
            records.finish(&[]);
        }
    }
}
