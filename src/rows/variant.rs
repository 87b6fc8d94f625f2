//! The columns of a puzzle of another size or with other rules.

use super::column::Column;
use super::row::Row;
use super::value::Value;
use crate::variant::{Rules, Variant};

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
