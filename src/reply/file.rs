//! Predictions in a file of their own. Every row counts as one, whatever it holds, so that each
//! stays with its puzzle. The reader of puzzles would skip some as titles.

use serde::de::IgnoredAny;

use super::columns::{choose, joined, of_json};
use super::numbers::subtract_one;
use crate::engine::{Digits, Sudoku};
use crate::input::InputFormat::{Grid, Npy, Parquet, Xml};
use crate::input::{Chunker, Contents, Entry, ReadOptions, Source, json, words};
use crate::output::{Printable, Writer};
use crate::pipeline::{Batch, Inputs, Operation, Pipeline, Tools};
use crate::rows::Schema;

type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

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

fn read(
    source: Source,
    column: Option<&str>,
    options: ReadOptions,
    is_parallel: bool,
) -> Result<Vec<String>> {
    let (name, copy) = (source.name().to_lowercase(), source.second_look());
    let look = |options| copy.as_ref()?.second_look().map(|it| Chunker::open(it, options));
    let list = |options, source| -> Result<Vec<String>> {
        let (inputs, writer) = (&mut Inputs::open(vec![source], options)?, Writer::none());
        Ok(Pipeline { is_parallel, ..Pipeline::new(&writer) }.run(&ListFields, inputs, &mut ())?)
    };
    let any = ReadOptions { puzzle_column: Some("1".into()), only_fields: true, ..options.clone() };
    let table = look(&any);
    let is_array = matches!(&table, Some(Ok(it)) if it.plan().format == Npy);
    let mut texts = match table {
        Some(Ok(table)) if matches!(table.plan().format, Npy | Parquet) => {
            let names = &table.plan().columns;
            let fields = Vec::from_iter(choose(names, column)?.iter().map(|&at| names[at].clone()));
            let puzzle_column = fields.first().cloned();
            list(ReadOptions { puzzle_column, fields, ..any.clone() }, source)?
        }
        table => {
            let mut contents = Contents::open(source, false, None)?;
            let bytes = contents.peek(isize::MAX as usize)?;
            if bytes.contains(&0) {
                let cause =
                    "this is not UTF-8 text; if it is NumPy or Parquet, save it to a file first";
                return Err(table.and_then(Result::err).map_or(cause.into(), Into::into));
            }
            let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
            let text = text.trim_start_matches('\u{feff}');
            match (of_named_format(text, &name, column)?, look(&options).and_then(Result::ok)) {
                (Some(texts), _) => texts,
                (_, Some(boards)) if matches!(boards.plan().format, Grid | Xml) => {
                    match (paragraphs(text, boards.plan().size()), copy) {
                        (None, Some(copy)) => list(options.clone(), copy)?,
                        (texts, _) => texts.unwrap_or_default(),
                    }
                }
                // Empty lines at the end are no predictions, unless others are empty too.
                _ if !text.trim_end().lines().any(str::is_empty) => {
                    text.trim_end().lines().map(String::from).collect()
                }
                _ => text.lines().map(String::from).collect(),
            }
        }
    };
    // The reader of arrays has done it itself.
    if options.subtracts_one && !is_array {
        subtract_one(&mut texts);
    }
    Ok(texts)
}

/// The predictions, if the text is JSON or a table with a header.
fn of_named_format(text: &str, name: &str, column: Option<&str>) -> Result<Option<Vec<String>>> {
    let is_named = |extension| name.rsplit('.').take(2).any(|it| it == extension);
    let has_json_name = ["json", "jsonl", "ndjson"].into_iter().any(is_named);
    let first = text.lines().next().unwrap_or_default();
    let is_table = column.is_some() || is_named("csv") || is_named("tsv");
    let is_json = has_json_name || first.starts_with(['[', '{']) && !is_named("grid");
    match is_json.then(|| json::values(text.as_bytes())) {
        Some(Ok(values)) => Ok(Some(of_json(values, column)?)),
        Some(Err(_)) if has_json_name => {
            let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
            Err(values.find_map(Result::err).map_or("the JSON is damaged".into(), Into::into))
        }
        _ if is_table && is_header(first) => Ok(Some(of_table(text, first, column)?)),
        _ => Ok(None),
    }
}

/// Whether a line has a name, or numbers its columns as pandas does.
fn is_header(line: &str) -> bool {
    let is_symbol = |it: u8| matches!(it, b'.' | b'0'..=b'9' | b'A'..=b'P');
    let is_cells = |word: &str| word.parse::<f64>().is_ok() || word.bytes().all(is_symbol);
    let counts_up = words::of(line).zip(0..).all(|(word, at)| word.parse() == Ok(at));
    let is_board = |word: &str| word.len() >= 16 && word.matches(char::is_numeric).count() >= 4;
    let is_reply = line.contains('<') || words::of(line).any(is_board);
    !line.is_empty() && counts_up || !words::of(line).all(is_cells) && !is_reply
}

fn of_table(text: &str, header: &str, column: Option<&str>) -> Result<Vec<String>> {
    let delimiter = b"\t,;".iter().find(|it| header.as_bytes().contains(it)).unwrap_or(&b',');
    let mut table = csv::ReaderBuilder::new().delimiter(*delimiter).from_reader(text.as_bytes());
    let places = choose(&Vec::from_iter(table.headers()?.iter().map(String::from)), column)?;
    let row = |record: csv::StringRecord| joined(places.iter().map(|&at| &record[at]));
    table.records().map(|record| Ok(row(record?))).collect()
}

/// The parts between empty lines, if most are grids of this `size`. To the reader of puzzles, one
/// might be a title, or the solution of the one before.
fn paragraphs(text: &str, size: usize) -> Option<Vec<String>> {
    let lines = Vec::from_iter(text.lines().filter(|it| !words::is_comment(it)));
    let all = lines.split(|it| it.trim().is_empty()).filter(|it| !it.is_empty());
    let rows = |lines: &[&str]| lines.iter().filter(|it| !words::is_decoration(it)).count();
    let grids = all.clone().filter(|it| 2 * rows(it) > size).count();
    let are_grids =
        2 * grids >= all.clone().count() && all.clone().all(|it| 2 * rows(it) <= 3 * size);
    are_grids.then(|| all.map(|lines| lines.join("\n")).collect())
}

/// The fields of each record or, if none are read, its board.
struct ListFields;

impl Operation for ListFields {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<String>;

    fn run<P: Sudoku>(&self, _: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<String> {
        let (records, givens) = (batch.records(), P::stored_givens(batch.records()));
        let text = |(place, entry)| match entry {
            _ if records.width > 0 => joined((0..records.width).map(|it| records.field(place, it))),
            Entry::Puzzle(at) => givens(at).field().to_string(),
            Entry::Malformed(bad) => bad.fault.to_string(),
        };
        records.entries().enumerate().map(text).collect()
    }
}
