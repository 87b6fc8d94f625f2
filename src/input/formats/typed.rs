//! Tables whose columns have types, and are decoded some rows at a time.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Filer, Kept};
use crate::input::{RECORD_LIMIT, ReadError};

/// Gives a column's value in a row, as a table of text would hold it.
pub type Texts<'a> = Box<dyn FnMut(usize) -> Cow<'a, [u8]> + 'a>;

/// Gives a column's value in a row, with its type.
pub type Values<'a> = Box<dyn FnMut(usize) -> Kept<'a> + 'a>;

/// The places of the fields that must be decoded.
pub fn places_to_read(plan: &Plan) -> impl Iterator<Item = usize> {
    let is_solution = |role| matches!(role, Role::Solution | Role::SolutionCell);
    let is_read = move |it| it != Role::Unread && (plan.options.solutions || !is_solution(it));
    (0..plan.fields.len()).filter(move |&at| is_read(plan.fields[at].1))
}

/// Adds the rows with these numbers. There are `texts` for each of those places, and `values` for
/// each slot.
pub fn file(lines: Range<u64>, mut texts: Vec<Texts>, mut values: Vec<Values>, to: &mut Filer) {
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
