//! Choosing rows.

use std::cmp::Ordering;

use super::column::Column;
use super::row::Row;
use super::value::Value;

/// What a row must hold in one column.
#[derive(Clone, Debug)]
pub struct Filter {
    pub column: Column,
    pub wanted: Wanted,
}

#[derive(Clone, Debug)]
pub enum Wanted {
    OneOf(Vec<String>),
    NoneOf(Vec<String>),
    /// A number that stands in such an order to this one.
    Number(fn(Ordering) -> bool, f64),
}

impl Filter {
    pub fn passes(&self, row: &dyn Row) -> bool {
        let value = row.value(self.column);
        match &self.wanted {
            Wanted::OneOf(words) => self.holds_any(value, words),
            Wanted::NoneOf(words) => !self.holds_any(value, words),
            Wanted::Number(is_right, bound) => {
                // A puzzle with a level and no rating is beyond the scale.
                let is_rated = self.column == Column::Rating
                    && !matches!(row.value(Column::Level), Value::Empty);
                number(value)
                    .or(is_rated.then_some(f64::INFINITY))
                    .and_then(|it| it.partial_cmp(bound))
                    .is_some_and(is_right)
            }
        }
    }

    fn holds_any(&self, value: Value, words: &[String]) -> bool {
        let is_wanted = |item: &str| words.iter().any(|word| is_same(item, word));
        match self.column {
            // These are lists, as in `duplicate;leaked` and `naked-single:3;x-wing:1`.
            Column::Problems | Column::Techniques | Column::Rules => {
                value.text().split(';').filter_map(|item| item.split(':').next()).any(is_wanted)
            }
            _ => is_wanted(&value.text()),
        }
    }
}

fn number(value: Value) -> Option<f64> {
    match value {
        Value::Integer(number) => Some(number as f64),
        _ => value.text().trim().parse().ok(),
    }
}

/// `7` is `7.0`. Long numbers, such as ids, may differ in digits that a float does not keep.
fn is_same(one: &str, other: &str) -> bool {
    let short =
        |text: &str| text.parse::<f64>().ok().filter(|it| text.len() < 16 && it.is_finite());
    one == other || short(other).is_some_and(|number| short(one) == Some(number))
}
