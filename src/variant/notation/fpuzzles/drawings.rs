//! Drawings. One that is no picture of a rule stands for a rule that only its setter knows.

use foldhash::HashMap;

use super::entry::{GridPlace, KeyEntry};
use super::keys::{KeyForm, RULES};
use super::{JsonPuzzle, Result, Unreadable, is_set};

pub const KEYS: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];

/// The scripts that add rules to f-puzzles mark their pictures with one of these fields.
const TAGS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// Refuses a drawing, unless it is tagged and each of its shapes lies on the cells of one rule.
pub fn check(puzzle: &JsonPuzzle) -> Result {
    let mut rules_at = HashMap::<GridPlace, Vec<usize>>::default();
    let keys = RULES.iter().filter(|(_, form)| !matches!(form, KeyForm::Flag(_)));
    let rules: Vec<_> = keys.map(|(key, _)| puzzle.entries(key)).collect::<Result<_>>()?;
    for (number, rule) in rules.iter().flatten().enumerate() {
        for cell in rule.shapes().concat() {
            rules_at.entry(cell).or_default().push(number);
        }
    }
    let at = |cell: &GridPlace| rules_at.get(cell).map_or(&[][..], Vec::as_slice);
    let lies_on_rule = |shape: &Vec<GridPlace>| {
        let has_all = |rule| shape.iter().all(|cell| at(cell).binary_search(rule).is_ok());
        at(&shape[0]).iter().any(has_all)
    };
    let is_picture = |drawing: &KeyEntry| {
        let (is_tagged, shapes) =
            (TAGS.iter().any(|tag| is_set(drawing.get(tag))), drawing.shapes());
        is_tagged && !shapes.is_empty() && shapes.iter().all(lies_on_rule)
    };
    for key in KEYS {
        if !puzzle.entries(key)?.iter().all(is_picture) {
            return Err(Unreadable::Drawing(key));
        }
    }
    Ok(())
}
