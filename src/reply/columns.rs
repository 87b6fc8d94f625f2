//! Finding the predictions among the columns of a table, or the keys of JSON.

use super::structure::member;
use crate::input::json::JsonValue;
use crate::input::names::{position, stem};
use crate::ops::solve::Solve;
use crate::pipeline::Operation;
use crate::rows::Column;

/// What the names of their columns start with. `output` is left out, as it often holds the labels.
const NAMES: [&str; 8] =
    ["pred", "logits", "completion", "response", "reply", "generat", "messages", "choices"];
/// The mend for a table whose predictions cannot be told from its other columns.
pub const NAME_THE_COLUMN: &str = "name it with --prediction";
/// So many names that differ only in their numbers are the cells of one board.
const LEAST_CELLS: usize = 16;

/// The place of the predictions among these columns, or those of their cells. A guess must not
/// grade the labels instead.
pub fn choose(names: &[String], column: Option<&str>) -> Result<Vec<usize>, String> {
    let stems = Vec::from_iter(names.iter().map(|it| (stem(it).to_lowercase(), it.is_empty())));
    let with_numbered_siblings = |at: usize| {
        let alike = Vec::from_iter((0..names.len()).filter(|&it| stems[it] == stems[at]));
        if alike.len() >= LEAST_CELLS { alike } else { vec![at] }
    };
    let only = |is_fit: &dyn Fn(&str) -> bool| {
        let fitting =
            Vec::from_iter((0..names.len()).filter(|&at| is_fit(&names[at].to_lowercase())));
        Some(with_numbered_siblings(*fitting.first()?)).filter(|it| *it == fitting)
    };
    let of_solve = Solve::SCHEMA.available();
    let is_never_prediction = |name: &str| {
        ["", "id", "index", "input", "prompt"].contains(&name)
            || of_solve.iter().any(|&it| it != Column::Solution && it.name() == name)
    };
    let by_stem = |column: &str| stems.iter().position(|it| it.0 == column.to_lowercase());
    let found = match column {
        Some(column) => {
            position(names, column).or_else(|| by_stem(column)).map(with_numbered_siblings)
        }
        None if names.len() == 1 => Some(vec![0]),
        None => only(&|name| NAMES.iter().any(|it| name.starts_with(it)))
            .or_else(|| only(&|name| !is_never_prediction(name))),
    };
    found.ok_or_else(|| match column {
        Some(column) => format!("there is no column {column:?}; choose from {names:?}"),
        None => format!("cannot tell which of {names:?} holds the predictions; {NAME_THE_COLUMN}"),
    })
}

/// One field as it is, or the list of a board's cells.
pub fn joined<T: AsRef<str>>(fields: impl Iterator<Item = T>) -> String {
    match &Vec::from_iter(fields)[..] {
        [only] => only.as_ref().into(),
        cells => format!("[{}]", Vec::from_iter(cells.iter().map(T::as_ref)).join(",")),
    }
}

/// The predictions in the `values` of a file of JSON.
pub fn of_json(mut values: Vec<JsonValue>, column: Option<&str>) -> Result<Vec<String>, String> {
    while let [document] = values[..]
        && is_list(document)
    {
        values = document.elements().collect();
    }
    if let [document] = values[..] {
        if let (Some(names), Some(rows)) =
            (member(document, &["columns"]), member(document, &["data"]))
        {
            let names = Vec::from_iter(names.elements().map(|it| it.text().into_owned()));
            let places = choose(&names, column)?;
            let row = |row: JsonValue| {
                let own =
                    row.elements().enumerate().filter(|it| places.binary_search(&it.0).is_ok());
                joined(own.map(|it| it.1.text()))
            };
            return Ok(rows.elements().map(row).collect());
        } else if let [list] = chosen_of(&values, column)?[0][..]
            && is_list(list)
        {
            return Ok(list.elements().map(|it| it.text().into()).collect());
        }
    }
    let chosen = chosen_of(&values, column)?;
    Ok(chosen.iter().map(|fields| joined(fields.iter().map(|it| it.text()))).collect())
}

/// Whether a value lists predictions, and is not one. pandas numbers the rows of a column.
fn is_list(value: JsonValue) -> bool {
    let is_part_of_one = |it: JsonValue| {
        it.is_scalar() && it.text().parse::<f64>().is_ok() && !it.is_string()
            || member(it, &["role"]).is_some()
    };
    let is_numbered = value.named().iter().all(|it| stem(&it.0).is_empty());
    let is_row = |it: JsonValue| {
        let (text, is_flat) = (it.text(), it.elements().all(JsonValue::is_scalar));
        let is_run = it.is_string() && text.bytes().all(|it| it.is_ascii_digit());
        let cells = if is_run { text.len() } else { it.elements().count() };
        (is_run || it.is_array() && is_flat) && (4..LEAST_CELLS).contains(&cells)
    };
    let is_board = value.elements().next().is_some() && value.elements().all(is_row);
    !value.is_scalar() && is_numbered && !value.elements().any(is_part_of_one) && !is_board
}

/// What each record has under the chosen keys, or all of it if the records have no keys.
fn chosen_of<'a>(
    records: &[JsonValue<'a>],
    column: Option<&str>,
) -> Result<Vec<Vec<JsonValue<'a>>>, String> {
    let is_keyed = |it: &&JsonValue| it.is_object() && member(**it, &["role"]).is_none();
    let Some(first) = records.iter().find(is_keyed) else {
        return Ok(records.iter().map(|it| vec![*it]).collect());
    };
    let keys = Vec::from_iter(first.named().into_iter().map(|it| it.0.into_owned()));
    let paths = match column.filter(|path| at_path(*first, path).is_some()) {
        Some(path) => vec![path],
        None => choose(&keys, column)?.into_iter().map(|at| &*keys[at]).collect(),
    };
    let fields = |record: &JsonValue<'a>| {
        paths.iter().map(|path| at_path(*record, path).unwrap_or(JsonValue::of(b"null"))).collect()
    };
    Ok(records.iter().map(fields).collect())
}

/// What stands under a key, or at a path such as `choices.0.text`.
fn at_path<'a>(record: JsonValue<'a>, path: &str) -> Option<JsonValue<'a>> {
    let step = |value: JsonValue<'a>, key| Some(value.named().iter().find(|it| it.0 == key)?.1);
    member(record, &[path]).or_else(|| path.split('.').try_fold(record, step))
}
