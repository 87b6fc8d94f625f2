//! Predictions in a file of their own. Every row is one, whatever it holds, so that none slips to
//! another puzzle. The reader of puzzles would take some for titles.

use serde_json::Value;

use super::structure::text_of;
use crate::engine::{Digits, Sudoku};
use crate::input::InputFormat::{Grid, Npy, Parquet, Xml};
use crate::input::{Chunker, Contents, Entry, ReadOptions, Source, position};
use crate::ops::solve::Solve;
use crate::output::{Printable, Writer};
use crate::pipeline::{Batch, Inputs, Operation, Pipeline, Tools};
use crate::rows::{Column, Schema};

type Texts = Result<Vec<String>, Box<dyn std::error::Error + Send + Sync>>;

/// What the names of their columns start with.
const NAMES: [&str; 8] =
    ["pred", "logits", "completion", "response", "reply", "output", "messages", "choices"];

/// The text of each prediction in `source`, from the `column` of that name if it has several.
pub fn read_predictions(
    source: Source,
    column: Option<&str>,
    subtracts_one: bool,
    is_parallel: bool,
) -> Result<Vec<String>, String> {
    let name = Printable(source.name()).to_string();
    let options =
        ReadOptions { subtracts_one, takes_variants: true, no_mmap: true, ..Default::default() };
    read(source, column, options, is_parallel).map_err(|cause| match cause.to_string() {
        cause if cause.starts_with(&name) => cause,
        cause => format!("{name}: {cause}"),
    })
}

fn read(source: Source, column: Option<&str>, options: ReadOptions, is_parallel: bool) -> Texts {
    let look = |options| source.second_look().map(|it| Chunker::open(it, options));
    let list = |options, source| -> Texts {
        let (inputs, writer) = (&mut Inputs::open(vec![source], options)?, Writer::none());
        Ok(Pipeline { is_parallel, ..Pipeline::new(&writer) }.run(&List, inputs, &mut ())?)
    };
    let any = ReadOptions { puzzle_column: Some("1".into()), only_fields: true, ..options.clone() };
    let table = look(&any);
    if let Some(Ok(table)) = &table
        && matches!(table.plan().format, Npy | Parquet)
    {
        let name = &table.plan().columns[choose(&table.plan().columns, column)?];
        let (puzzle_column, fields) = (Some(name.clone()), vec![name.clone()]);
        return list(ReadOptions { puzzle_column, fields, ..any.clone() }, source);
    }
    let boards = look(&options).and_then(Result::ok).filter(|_| column.is_none());
    let is_spread = |it: &Chunker| it.plan().puzzle_columns().is_some_and(|it| it.len() > 1);
    if boards.is_some_and(|it| matches!(it.plan().format, Grid | Xml) || is_spread(&it)) {
        return list(options.clone(), source);
    }
    let name = source.name().to_lowercase();
    let mut contents = Contents::open(source, false, None)?;
    let text = match (str::from_utf8(contents.peek(isize::MAX as usize)?), table) {
        (Ok(text), _) if !text.contains('\0') => text.trim_start_matches('\u{feff}'),
        (_, Some(Err(error))) => return Err(error.into()),
        _ => return Err("this is no text in UTF-8, and arrays and Parquet need a file".into()),
    };
    let is_named = |extension| name.rsplit('.').take(2).any(|it| it == extension);
    let has_json_name = ["json", "jsonl", "ndjson"].into_iter().any(is_named);
    let first = text.lines().next().unwrap_or_default();
    let is_table = column.is_some() || is_named("csv") || is_named("tsv");
    match serde_json::Deserializer::from_str(text).into_iter().collect() {
        Ok(values) if first.starts_with(['[', '{']) || has_json_name => of_json(values, column),
        Err(error) if has_json_name => Err(error.into()),
        _ if is_table && first.contains(char::is_alphabetic) => of_table(text, first, column),
        _ => Ok(text.lines().map(String::from).collect()),
    }
}

/// The place of the predictions among these columns. A guess must not grade the labels instead.
fn choose(names: &[String], column: Option<&str>) -> Result<usize, String> {
    let only = |is_fit: &dyn Fn(&str) -> bool| {
        let mut fitting = (0..names.len()).filter(|&at| is_fit(&names[at].to_lowercase()));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let of_solve = Solve::SCHEMA.offered();
    let is_beside = |name: &str| {
        ["", "id", "index"].contains(&name)
            || of_solve.iter().any(|&it| it != Column::Solution && it.name() == name)
    };
    let found = match column {
        Some(column) => position(names, column),
        None if names.len() == 1 => Some(0),
        None => only(&|name| NAMES.iter().any(|it| name.starts_with(it)))
            .or_else(|| only(&|name| !is_beside(name))),
    };
    found.ok_or_else(|| format!("name the column of the predictions with --prediction: {names:?}"))
}

fn of_json(mut values: Vec<Value>, column: Option<&str>) -> Texts {
    if let [Value::Array(items)] = &mut values[..]
        && !items.iter().any(|it| it.is_number() || it.get("role").is_some())
    {
        values = std::mem::take(items);
    }
    let keys = values.iter().find_map(Value::as_object).filter(|it| !it.contains_key("role"));
    let keys = keys.map(|it| Vec::from_iter(it.keys().cloned()));
    let key = keys.as_ref().map(|keys| choose(keys, column).map(|at| &keys[at])).transpose()?;
    Ok(values.iter().map(|value| text_of(key.map_or(value, |key| &value[key]))).collect())
}

fn of_table(text: &str, header: &str, column: Option<&str>) -> Texts {
    let delimiter = b"\t,;".iter().find(|it| header.as_bytes().contains(it)).unwrap_or(&b',');
    let mut table = csv::ReaderBuilder::new().delimiter(*delimiter).from_reader(text.as_bytes());
    let at = choose(&Vec::from_iter(table.headers()?.iter().map(String::from)), column)?;
    table.records().map(|record| Ok(record?[at].to_owned())).collect()
}

/// The field of each record or, if none is read, its board.
struct List;

impl Operation for List {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<String>;

    fn run<P: Sudoku>(&self, _: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<String> {
        let (records, givens) = (batch.records(), P::stored_givens(batch.records()));
        let text = |(place, entry)| match entry {
            _ if records.width > 0 => records.field(place, 0).into(),
            Entry::Puzzle(at) => givens(at).field().to_string(),
            Entry::Malformed(bad) => bad.fault.to_string(),
        };
        records.entries().enumerate().map(text).collect()
    }
}
