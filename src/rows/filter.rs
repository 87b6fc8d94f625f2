//! Choosing rows.

use std::cmp::Ordering;

use super::column::Column;
use super::row::Row;
use super::value::Value;
use crate::logic::Difficulty;

const RATINGS: [Column; 3] = [Column::Rating, Column::Pearl, Column::Diamond];

/// What a row must hold in one column.
#[derive(Clone, Debug)]
pub struct Filter {
    pub column: Column,
    pub wanted: Wanted,
    /// Whether the column, ours or the input's, is named for a value on the scale of ratings.
    is_of_rating: bool,
}

#[derive(Clone, Debug)]
pub enum Wanted {
    OneOf(Vec<String>),
    NoneOf(Vec<String>),
    /// A number that stands in such an order to this one.
    Number(fn(Ordering) -> bool, f64),
}

impl Filter {
    /// A test of `column`, which the user calls `name`.
    pub fn new(column: Column, name: &str, wanted: Wanted) -> Self {
        let name = name.strip_prefix("input_").unwrap_or(name);
        let is_of_rating = RATINGS.iter().any(|it| it.name().eq_ignore_ascii_case(name));
        Self { column, wanted, is_of_rating }
    }

    pub fn passes(&self, row: &dyn Row) -> bool {
        let value = row.value(self.column);
        match &self.wanted {
            Wanted::OneOf(words) => self.holds_any(value, words),
            Wanted::NoneOf(words) => !self.holds_any(value, words),
            Wanted::Number(is_right, bound) => {
                // A puzzle with a level and no rating needs nested chains. It is left unrated only
                // if all such ratings pass or fail alike, so any of them will do.
                let is_rated = self.is_of_rating
                    && !self.is_of_input()
                    && !matches!(row.value(Column::Level), Value::Empty);
                number(value)
                    .or(is_rated.then_some(f64::INFINITY))
                    .and_then(|it| it.partial_cmp(bound))
                    .is_some_and(is_right)
            }
        }
    }

    /// Whether it tests a column of the input.
    pub fn is_of_input(&self) -> bool {
        matches!(self.column, Column::Kept(_))
    }

    /// Whether a puzzle that needs nested chains must be rated in full for it.
    pub fn needs_nested_chains(&self) -> bool {
        self.column == Column::Techniques || !self.is_of_input() && self.splits_nested_ratings()
    }

    /// Whether it tests the input's own rating, and could judge wrongly a puzzle whose rating is
    /// empty because it needs nested chains.
    pub fn misplaces_nested_chains(&self) -> bool {
        let takes_highest =
            matches!(self.wanted, Wanted::Number(is_right, _) if is_right(Ordering::Greater));
        self.is_of_input() && self.is_of_rating && (takes_highest || self.splits_nested_ratings())
    }

    /// Whether some ratings from 9.5 up pass, and others do not.
    fn splits_nested_ratings(&self) -> bool {
        let least = f64::from(Difficulty::LEAST_NESTED);
        match &self.wanted {
            _ if !self.is_of_rating => false,
            Wanted::Number(is_right, bound) => least.partial_cmp(bound).is_some_and(|order| {
                order.is_lt() || is_right(order) != is_right(Ordering::Greater)
            }),
            Wanted::OneOf(words) | Wanted::NoneOf(words) => {
                words.iter().any(|word| word.parse().is_ok_and(|it: f64| it >= least))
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
