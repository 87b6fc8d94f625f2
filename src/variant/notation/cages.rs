//! The ways to write cages: as we do, and as JSON objects such as
//! `{"sum":3,"cells":[[0,0],[0,1]]}`.

use serde_json::{Map, Value};

use super::{Unreadable, plain};

const SUM_KEYS: [&str; 4] = ["sum", "total", "value", "target"];
const CELL_KEYS: [&str; 5] = ["cells", "squares", "positions", "coords", "indices"];
/// Any other key might change what a cage means, as `op` does.
const IGNORED_KEYS: [&str; 6] = ["id", "name", "label", "index", "color", "colour"];

/// The part of a text that is cages as we write them, sound or not.
pub fn cages_in(text: &str) -> Option<&str> {
    let is_cell_after = |at: &usize| {
        let row = text[at + 1..].trim_start_matches(' ').strip_prefix(['r', 'R']);
        let is_column = |it: &str| it.trim_start_matches(char::is_numeric).starts_with(['c', 'C']);
        row.is_some_and(|row| row.starts_with(char::is_numeric) && is_column(row))
    };
    let plus = text.match_indices('+').map(|(at, _)| at).find(is_cell_after)?;
    // The cages before the first with a plus have one cell each.
    let sign = text[..plus].find('=').filter(is_cell_after).unwrap_or(plus);
    let start = text[..sign].trim_end().rfind([' ', '\t', ',', '|', '"', ':']);
    text[start.map_or(0, |at| at + 1)..].split(['\t', '|', '#']).next().map(str::trim)
}

pub fn are_cage_objects(text: &str) -> bool {
    text.trim_start().strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('{'))
}

enum JsonCell<'a> {
    Named(&'a str),
    RowAndColumn([usize; 2]),
    /// In reading order.
    Numbered(usize),
}

/// Turns a list of objects into cages as we write them. Python may have printed it.
pub fn spell_cage_objects(text: &str, size: usize) -> Result<String, Unreadable> {
    let json = text.replace('\'', "\"").replace('(', "[").replace(')', "]");
    let objects: Vec<Value> = serde_json::from_str(&json).or(Err(Unreadable::CageObject(1)))?;
    let read = |(number, object)| cage(object).ok_or(Unreadable::CageObject(number));
    let cages: Vec<_> = (1..).zip(&objects).map(read).collect::<Result<_, _>>()?;
    let origin = origin(cages.iter().flat_map(|(_, cells)| cells), size)?;
    // A cell that is off the board stays so.
    let line = |number: usize| number.min(size + 1) + 1 - origin;
    let name = |cell: &JsonCell| match *cell {
        JsonCell::Named(name) => name.to_owned(),
        JsonCell::RowAndColumn([row, column]) => format!("r{}c{}", line(row), line(column)),
        JsonCell::Numbered(number) => {
            let (row, column) = ((number - origin) / size, (number - origin) % size);
            format!("r{}c{}", row.min(size) + 1, column + 1)
        }
    };
    let spell = |(sum, cells): &(usize, Vec<JsonCell>)| {
        format!("{sum}={};", Vec::from_iter(cells.iter().map(name)).join("+"))
    };
    Ok(cages.iter().map(spell).collect())
}

fn cage(object: &Value) -> Option<(usize, Vec<JsonCell<'_>>)> {
    let members = object.as_object()?;
    let (sum, cells) = (member(members, &SUM_KEYS), member(members, &CELL_KEYS)?);
    let ignored = members.keys().filter(|key| IGNORED_KEYS.contains(&key.as_str())).count();
    (members.len() == 1 + usize::from(sum.is_some()) + ignored).then_some(())?;
    let sum = sum.filter(|it| !it.is_null()).map_or(Some(0), whole)?;
    Some((sum, cells.as_array()?.iter().map(cell).collect::<Option<_>>()?))
}

fn cell(value: &Value) -> Option<JsonCell<'_>> {
    let [row, column] = match value {
        Value::String(name) if name.starts_with(['r', 'R']) => return Some(JsonCell::Named(name)),
        Value::Array(pair) => <&[_; 2]>::try_from(&pair[..]).ok()?.each_ref(),
        Value::Object(it) => {
            [member(it, &["row", "r", "y"])?, member(it, &["col", "column", "c", "x"])?]
        }
        number => return whole(number).map(JsonCell::Numbered),
    };
    Some(JsonCell::RowAndColumn([whole(row)?, whole(column)?]))
}

/// Whether cells count from 0 or from 1. Only the first or the last number can show that.
fn origin<'a>(
    cells: impl Iterator<Item = &'a JsonCell<'a>>,
    size: usize,
) -> Result<usize, Unreadable> {
    let numbers = Vec::from_iter(cells.flat_map(|cell| match *cell {
        JsonCell::Named(_) => Vec::new(),
        JsonCell::RowAndColumn(lines) => lines.map(|line| (line, size)).to_vec(),
        JsonCell::Numbered(number) => vec![(number, size * size)],
    }));
    if numbers.is_empty() || numbers.iter().any(|&(number, _)| number == 0) {
        Ok(0)
    } else if numbers.iter().any(|(number, count)| number >= count) {
        Ok(1)
    } else {
        Err(Unreadable::CageOrigin)
    }
}

fn member<'a>(members: &'a Map<String, Value>, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|&key| members.get(key))
}

fn whole(value: &Value) -> Option<usize> {
    plain(value).parse().ok()
}
