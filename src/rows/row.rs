//! A row is made of parts, each of which knows some columns.

use super::column::Column;
use super::value::Value;
use crate::grid::Grid;
use crate::variant::{Rules, Variant};

/// Something that has values for some columns. A tuple of such asks its parts in order.
///
/// Nothing is worked out until a column is asked for. Where `get` is inlined and the column is a
/// constant, as on the direct path to CSV, all that remains of it is the load of one value.
pub trait Row {
    /// The value in `column`, or `None` if that is for a later part to say.
    fn get(&self, column: Column) -> Option<Value<'_>>;

    /// The value in `column`, which is empty if no part has one.
    #[inline(always)]
    fn value(&self, column: Column) -> Value<'_> {
        self.get(column).into()
    }
}

/// The part of a row that is one value.
#[derive(Clone, Copy)]
pub struct OneValue<'a>(Column, Value<'a>);

impl Column {
    /// The part of a row that has `value` in this column.
    #[inline(always)]
    pub fn is<'a>(self, value: impl Into<Value<'a>>) -> OneValue<'a> {
        OneValue(self, value.into())
    }
}

impl Row for OneValue<'_> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        if column == self.0 { Some(self.1) } else { None }
    }
}

impl Row for Grid {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        match column {
            Column::Puzzle => Some(self.into()),
            Column::Clues => Some(self.clue_count().into()),
            _ => None,
        }
    }
}

impl Row for Variant {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let rules = self.rules();
        let part =
            |is_there, spell| if is_there { Value::Rules(rules, spell) } else { Value::Empty };
        Some(match column {
            Column::Puzzle => self.givens().into(),
            Column::Clues => self.givens().clue_count().into(),
            Column::Rules => part(rules.has_named(), Rules::list),
            Column::Regions => part(rules.has_regions(), Rules::regions),
            Column::Cages => part(rules.has_cages(), Rules::cages),
            Column::Constraints => part(rules.has_constraints(), Rules::constraints),
            Column::Box => part(
                !rules.has_regions() && rules.size() != 9 || rules.has_unusual_boxes(),
                Rules::boxes,
            ),
            Column::Symbols => Value::Symbols(self.givens()),
            Column::AllRules => Value::Rules(rules, |rules| Some(rules.to_string())),
            _ => return None,
        })
    }
}

impl<R: Row + ?Sized> Row for &R {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        R::get(self, column)
    }
}

impl<R: Row> Row for Option<R> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        self.as_ref()?.get(column)
    }
}

macro_rules! tuple_row {
    ($($Part:ident $place:tt),*) => {
        impl<$($Part: Row),*> Row for ($($Part,)*) {
            #[inline(always)]
            fn get(&self, column: Column) -> Option<Value<'_>> {
                $(if let Some(value) = self.$place.get(column) {
                    return Some(value);
                })*
                None
            }
        }
    };
}

impl Row for () {
    fn get(&self, _: Column) -> Option<Value<'_>> {
        None
    }
}

tuple_row!(A 0, B 1);
tuple_row!(A 0, B 1, C 2);
tuple_row!(A 0, B 1, C 2, D 3);
