//! Tables whose columns have types, and are decoded some rows at a time.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Kept, Records};

/// Gives a column's value in a row, as a table of text would hold it.
pub type Texts<'a> = Box<dyn FnMut(usize) -> Cow<'a, [u8]> + 'a>;

/// Gives a column's value in a row, with its type.
pub type Values<'a> = Box<dyn FnMut(usize) -> Kept<'a> + 'a>;

/// The places of the fields that must be decoded.
pub fn places_to_read(plan: &Plan) -> impl Iterator<Item = usize> {
    let is_solution = |role| matches!(role, Role::Solution | Role::SolutionCell);
    let is_read =
        move |role| role != Role::Unread && (plan.options.solutions || !is_solution(role));
    (0..plan.fields.len()).filter(move |&at| is_read(plan.fields[at].1))
}

/// Adds the rows with these numbers. The field at a place has those `texts`, and a slot those `values`.
pub fn file<'a>(
    lines: Range<u64>,
    texts: impl Fn(usize) -> Option<Texts<'a>>,
    mut values: Vec<Option<Values>>,
    plan: &Plan,
    records: &mut Records,
) {
    let field =
        |at: usize| Some((Field::new(&plan.fields[at].0, plan.fields[at].1, &[]), texts(at)?));
    let (mut fields, mut texts): (Vec<_>, Vec<_>) = places_to_read(plan).filter_map(field).unzip();
    for (row, line) in lines.enumerate() {
        fields.iter_mut().zip(&mut texts).for_each(|(field, texts)| field.text = texts(row));
        if fields.iter().map(|it| it.text.len()).sum::<usize>() > RECORD_LIMIT {
            return records.fail(ReadError::too_long().at(line));
        }
        Draft::file_fields(line, &fields, plan, records);
        let value =
            |slot: usize, _: &_| values[slot].as_mut().map(|it| it(row)).unwrap_or_default();
        records.carry((&[], line), plan, value);
    }
}
