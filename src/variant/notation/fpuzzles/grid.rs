//! The `grid`: an object for each cell, with its given digit or candidates, and its region.

use std::iter::zip;

use serde_json::Value;

use super::entry::{GridPlace, KeyEntry};
use super::{Items, JsonPuzzle, Result, Unreadable, is_set, plain};
use crate::variant::house::Layer;
use crate::variant::rules::Rules;

/// In a map, the symbol of the cells that are in no region.
const NO_REGION: char = 'z';

pub fn translate(puzzle: &JsonPuzzle, to: &mut Items) -> Result {
    let size = puzzle.size;
    let rows = puzzle.get("grid").as_array().into_iter().flatten();
    let rows = rows.map(|row| row.as_array().filter(|cells| cells.len() == size));
    let values = Vec::from_iter(rows.collect::<Option<Vec<_>>>().into_iter().flatten().flatten());
    let entries = Vec::from_iter(values.iter().filter_map(|it| KeyEntry::new("grid", it, size)));
    if entries.len() != size * size {
        return Err(Unreadable::NoGrid);
    }
    // Other programs keep their cells as objects too, and have no mark for a given.
    let has = |field| entries.iter().any(|entry| is_set(entry.get(field)));
    if has("value") && !has("given") && !is_set(puzzle.get("size")) {
        return Err(entries[0].fault("digits, none of which is marked as given"));
    }
    for (cell, entry) in zip(GridPlace::all(size), entries) {
        // Any other value is a player's.
        let given = is_set(entry.get("given")).then(|| entry.value()).transpose()?.flatten();
        let digits = match given.filter(|&digit| digit != 0) {
            Some(digit) => vec![digit],
            None => entry.numbers("givenPencilMarks")?,
        };
        if !digits.is_empty() {
            to.allow(cell, digits);
        }
    }
    regions(&values, size, to)
}

/// A cell without a `region` is in its box, and one with a null is in none.
fn regions(cells: &[&Value], size: usize, to: &mut Items) -> Result {
    let fault = |fault| Unreadable::Entry { key: "grid", fault };
    let boxed = Rules::of_size(size).or(Err(Unreadable::NoGrid))?;
    let boxes = Vec::from_iter((0..cells.len()).map(|cell| boxed.house(Layer::Boxes, cell)));
    let region = |(cell, &usual): (&&Value, _)| match cell.get("region") {
        None => Ok(usual),
        Some(Value::Null) => Ok(None),
        Some(number) => {
            let region = plain(number).parse().ok().filter(|&region: &usize| region < size);
            region.map(Some).ok_or(fault("a region whose number is beyond the size"))
        }
    };
    let regions: Vec<_> = zip(cells, &boxes).map(region).collect::<Result<_>>()?;
    let count = |region| regions.iter().filter(|&&it| it == Some(region)).count();
    if (0..size).any(|region| ![0, size].contains(&count(region))) {
        return Err(fault("a region with more or fewer cells than a row"));
    } else if regions != boxes {
        let symbol = |region: &Option<usize>| char::from_digit((*region)? as u32, 16);
        let map = String::from_iter(regions.iter().map(|it| symbol(it).unwrap_or(NO_REGION)));
        to.add(&format!("NoBoxes.Jigsaw~{map}"), []);
    }
    Ok(())
}
