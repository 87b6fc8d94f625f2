//! What the binary formats share. Each is a table whose columns have types, and are decoded some
//! rows at a time.

use std::{borrow::Cow, ops::Range};

use super::{BINARY_FORMATS, InputFormat, Opened, Sample};
use crate::input::record::{Draft, Field, Filer, Kept};
use crate::input::{Contents, Plan, RECORD_LIMIT, ReadError, ReadOptions, Result, Role};

pub struct BinaryFormat {
    pub format: InputFormat,
    /// Its name in messages.
    pub title: &'static str,
    /// How each of its files starts.
    pub magic: &'static [u8; 5],
    pub open: fn(Contents, &ReadOptions, Decide) -> Opened,
}

/// Makes the plan for an input from its first records.
pub type Decide<'a> = &'a dyn Fn(&Sample) -> Result<Plan>;

/// Gives a column's value in a row, as a table of text would hold it.
pub type TextAt<'a> = Box<dyn FnMut(usize) -> Cow<'a, [u8]> + 'a>;

/// Gives a column's value in a row, with its type.
pub type ValueAt<'a> = Box<dyn FnMut(usize) -> Kept<'a> + 'a>;

/// The format of a file that starts with these bytes, if it is a binary one.
pub fn binary_format_of(start: &[u8]) -> Option<&'static BinaryFormat> {
    BINARY_FORMATS.iter().find(|it| start.starts_with(it.magic))
}

/// The places of the fields that must be decoded.
pub fn places_to_read(plan: &Plan) -> impl Iterator<Item = usize> {
    let is_solution = |role| matches!(role, Role::Solution | Role::SolutionCell);
    let is_read = move |it| it != Role::Unread && (plan.options.solutions || !is_solution(it));
    (0..plan.fields.len()).filter(move |&at| is_read(plan.fields[at].1))
}

/// Adds the rows with these numbers. There are `texts` for each of the [`places_to_read`], and
/// `values` for each slot.
pub fn file(lines: Range<u64>, mut texts: Vec<TextAt>, mut values: Vec<ValueAt>, to: &mut Filer) {
    let planned = places_to_read(to.plan).map(|at| &to.plan.fields[at]);
    let mut fields = Vec::from_iter(planned.map(|(name, role)| Field::new(name, *role, &[])));
    for (row, line) in lines.enumerate() {
        fields.iter_mut().zip(&mut texts).for_each(|(field, texts)| field.text = texts(row));
        if fields.iter().map(|it| it.text.len()).sum::<usize>() > RECORD_LIMIT {
            return to.fail(ReadError::too_long(), line);
        }
        Draft::file_fields(line, &fields, to.plan, to.records);
        to.carry((&[], line), |slot| values[slot.number](row));
    }
}
