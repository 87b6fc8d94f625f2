//! Reading a part of a file as text columns, for the partitions of a cluster.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use ninefold::ReadError;
use ninefold::internal::input::{Chunker, Entry, Plan, ReadOptions, Records, Source};
use ninefold::internal::pipeline::survey;
use ninefold::internal::rows::{Column, Extras, Row};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyIterator;

use crate::errors::{error_of_kind, value_error};
use crate::files::sources;
use crate::options::PyReadOptions;
use crate::places::{board_places, is_nested, places_beside};
use crate::pool::SIGNAL_INTERVAL;
use crate::text_columns::{Buffers, TextColumns};

const CHUNK_BYTES: usize = 1 << 16;

/// A local input as `list_files` gives it, or the bytes of any other. Each starts with its name.
#[derive(FromPyObject)]
pub enum PyContent {
    Local(PathBuf, PathBuf, Vec<(String, String)>),
    Blocks(String, Py<PyIterator>),
}

struct Blocks {
    later: Py<PyIterator>,
    current: Cursor<Vec<u8>>,
}

impl Read for Blocks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            let next = Python::attach(|py| {
                let block = self.later.bind(py).clone().next();
                block.map(|it| it?.extract::<PyBackedBytes>().map_err(PyErr::from)).transpose()
            });
            let Some(block) = next? else { return Ok(0) };
            self.current = Cursor::new(block.to_vec());
        }
        self.current.read(buffer)
    }
}

fn partition_options(options: PyReadOptions) -> PyResult<ReadOptions> {
    // With `as_stored` and `as_text`, a struct of Parquet is one column, as it is in Dask.
    Ok(ReadOptions {
        text: true,
        waits: true,
        as_stored: true,
        as_text: true,
        ..options.options()?
    })
}

/// An open input, whose errors have the caller's name for it.
struct OpenFile {
    name: String,
    chunker: Chunker,
    /// The records so far.
    count: u64,
}

impl OpenFile {
    fn open(content: PyContent, options: &ReadOptions) -> PyResult<Self> {
        let (name, source) = match content {
            PyContent::Blocks(name, later) => {
                (name, Source::Stream(Box::new(Blocks { later, current: Cursor::default() })))
            }
            PyContent::Local(name, path, partitions) => {
                let source = if name != path {
                    let mut members = sources(&[path])?.into_iter();
                    let member = members.find(|it| name.as_os_str() == &*it.name());
                    member.ok_or_else(|| has_changed(&name.to_string_lossy()))?
                } else if partitions.is_empty() {
                    Source::Path(path)
                } else {
                    Source::Partitioned(path, partitions)
                };
                (source.name(), source)
            }
        };
        let chunker = Chunker::open(source, options).map_err(|it| named(it, &name))?;
        Ok(Self { name, chunker, count: 0 })
    }

    /// Overwrites `records` with the next ones, and says whether there were any.
    fn read_next(&mut self, records: &mut Records) -> PyResult<bool> {
        let mut read = || {
            let Some(chunk) = self.chunker.next_chunk(CHUNK_BYTES)? else {
                return self.chunker.finish(self.count).map(|()| false);
            };
            chunk.parse(records)?;
            self.count += records.len() as u64;
            Ok(true)
        };
        read().map_err(|error| named(error, &self.name))
    }
}

fn named(error: ReadError, name: &str) -> PyErr {
    let unnamed = Source::from_bytes([]).name();
    error_of_kind(error.kind(), error.to_string().replacen(&unnamed, name, 1))
}

fn has_changed(name: &str) -> PyErr {
    value_error(format!("{name} has changed since it was opened; read it again"))
}

/// What the start of an input shows of the rest.
#[derive(IntoPyObject)]
pub struct Outline {
    format: &'static str,
    columns: Vec<String>,
    puzzle_places: Vec<usize>,
    solution_places: Vec<usize>,
    places_beside: Vec<usize>,
    has_solutions: bool,
    is_nested: bool,
    first_line: Option<u64>,
    /// The symbols of the first puzzle, if they start at 0. A row by itself need not show that.
    symbols: Option<String>,
    /// The first byte after the header, if the file can be cut between lines.
    start_of_parts: Option<usize>,
    /// The plan as JSON, for `decode_plan`.
    plan: String,
}

/// Decides on a plan. Given a second copy of the content to survey, it has the columns of all
/// records.
#[pyfunction]
pub fn outline(
    py: Python<'_>,
    content: PyContent,
    surveyed: Option<PyContent>,
    options: PyReadOptions,
) -> PyResult<Outline> {
    let mut options = partition_options(options)?;
    py.detach(|| {
        if let Some(copy) = surveyed {
            let chunker = OpenFile::open(copy, &options)?.chunker;
            let first = Extras::of(chunker.plan());
            let (Extras { has_solutions, .. }, late) = survey(chunker, &|_| true);
            options.known = Some((Extras { has_solutions, ..first }, late).into());
        }
        let mut input = OpenFile::open(content, &options)?;
        let mut records = Records::default();
        let has_records = loop {
            match input.read_next(&mut records) {
                Ok(true) if records.is_empty() => {}
                // An error is left for the worker to meet.
                read => break read.unwrap_or(false),
            }
        };
        let first = records.entries().next().filter(|_| has_records);
        let symbols = first.and_then(|_| records.variant(0)?.puzzle.get(Column::Symbols));
        let plan = input.chunker.plan();
        let [puzzle_places, solution_places] = board_places(plan).map(Vec::from_iter);
        Ok(Outline {
            format: plan.format.name(),
            columns: plan.columns.clone(),
            puzzle_places,
            solution_places,
            places_beside: places_beside(plan),
            has_solutions: plan.has_solutions,
            is_nested: is_nested(plan),
            first_line: first.map(|it| line_of(&records, it)),
            symbols: symbols.map(|it| it.to_string()).filter(|it| it.starts_with('0')),
            start_of_parts: input.chunker.start_of_parts(),
            plan: serde_json::to_string(&(plan, options.known.as_ref().map(|it| &it.1)))
                .map_err(value_error)?,
        })
    })
}

/// The plan that `outline` has sent, with the options that make it again.
fn decode_plan(sent: &str, options: PyReadOptions) -> PyResult<Plan> {
    let (mut plan, late): (Plan, Option<Vec<String>>) =
        serde_json::from_str(sent).map_err(value_error)?;
    let known = late.map(|late| (Extras::of(&plan), late).into());
    plan.options = ReadOptions { known, ..partition_options(options)? };
    Ok(plan)
}

fn line_of(records: &Records, entry: Entry) -> u64 {
    match entry {
        Entry::Puzzle(index) => records.lines()[index],
        Entry::Malformed(bad) => bad.line,
    }
}

/// The records that start on these `lines`. The second value is the record after them, and how
/// many lines after. A trial keeps only that one, and also fails for solutions that lack a column.
fn read_lines(
    mut input: OpenFile,
    lines: Range<u64>,
    is_trial: bool,
) -> PyResult<(TextColumns, Option<(u64, TextColumns)>)> {
    let (mut cells, mut next) =
        (TextColumns::new(input.chunker.plan()), TextColumns::new(input.chunker.plan()));
    let seeks_solutions = is_trial && !input.chunker.plan().has_solutions;
    let (mut records, mut last_signal_check) = (Records::default(), Instant::now());
    while input.read_next(&mut records)? {
        let late = records.late_columns.iter().find(|it| lines.contains(&it.0)).map(|it| &*it.1);
        let has_late_solutions = seeks_solutions && Extras::among(&records).has_solutions;
        if let Some(column) = late.or(has_late_solutions.then_some("solution")) {
            return Err(value_error(format!(
                "{} has the column {column:?}, which its first records lack; \
                 read it without survey=False",
                input.name
            )));
        }
        for (place, entry) in records.entries().enumerate() {
            let line = line_of(&records, entry);
            if line >= lines.end {
                next.push(&records, place, entry);
                return Ok((cells, Some((line - lines.end, next))));
            } else if line >= lines.start && !is_trial {
                cells.push(&records, place, entry);
            }
        }
        // Other threads may be slow to give up the GIL, so this looks seldom.
        if last_signal_check.elapsed() > 8 * SIGNAL_INTERVAL {
            Python::attach(|py| py.check_signals())?;
            last_signal_check = Instant::now();
        }
    }
    Ok((cells, None))
}

/// The puzzles, the solutions and then every column of a whole input.
#[pyfunction]
pub fn read_whole<'py>(
    py: Python<'py>,
    content: PyContent,
    options: PyReadOptions,
    plan: &str,
    is_trial: bool,
) -> PyResult<Vec<Buffers<'py>>> {
    let plan = decode_plan(plan, options)?;
    let (cells, _) = py.detach(|| {
        let input = OpenFile::open(content, &plan.options)?;
        let own = input.chunker.plan();
        if own.columns != plan.columns || own.puzzle_columns() != plan.puzzle_columns() {
            return Err(has_changed(&input.name));
        }
        read_lines(input, 0..u64::MAX, is_trial)
    })?;
    Ok(cells.into_buffers(py))
}

/// The same for the records that start from `start` to `end` in some whole lines. The lines around
/// them show where those records begin and end. The text of the next part starts at `next_lead`.
#[pyfunction]
pub fn read_part<'py>(
    py: Python<'py>,
    name: &str,
    text: &[u8],
    cuts: (usize, usize, Option<usize>),
    options: PyReadOptions,
    plan: &str,
    is_trial: bool,
) -> PyResult<Vec<Buffers<'py>>> {
    let ((start, end, next_lead), plan) = (cuts, decode_plan(plan, options)?);
    let read = |lead: usize, start: usize| {
        let source = Source::from_bytes(&text[lead..]);
        let chunker = Chunker::of_part(source, plan.clone()).map_err(|it| named(it, name))?;
        let first = 1 + count_lines(&text[lead..start]);
        let last = next_lead.map_or(u64::MAX, |_| first + count_lines(&text[start..end]));
        read_lines(OpenFile { name: name.into(), chunker, count: 0 }, first..last, is_trial)
    };
    let cells = py.detach(|| {
        let (cells, next) = read(0, start)?;
        // If this part is right, so is the next, provided that they agree on its first record.
        let Some(lead) = next_lead else { return Ok(cells) };
        let agrees = read(lead, end).is_ok_and(|(_, seen)| seen == next);
        if !agrees || has_comment_on_rules(&text[start..end], &plan) {
            let cause = "a header, a quote or a comment changes how later partitions are read";
            return Err(value_error(format!("{name}: {cause}; read it without survey=False")));
        }
        Ok(cells)
    })?;
    Ok(cells.into_buffers(py))
}

fn count_lines(text: &[u8]) -> u64 {
    let count = |byte| text.iter().filter(|&&it| it == byte).count();
    let returns = count(b'\r');
    let pairs = if returns == 0 { 0 } else { text.windows(2).filter(|it| it == b"\r\n").count() };
    (count(b'\n') + returns - pairs) as u64
}

/// Whether a comment names a rule, and so holds for the rest of its file. To find out, each comment
/// is read after a nearly empty grid, which the reader then does not take for classic.
fn has_comment_on_rules(text: &[u8], plan: &Plan) -> bool {
    let (reader, mut records) = (Plan::alone(&ReadOptions::default()), Records::default());
    let lines = text.split(|&it| it == b'\n' || it == b'\r').map(<[u8]>::trim_ascii_start);
    let mut comments = lines.filter(|it| matches!(it, [b'#' | b'%', ..] | [b'/', b'/', ..]));
    let names_rule = |comment: &[u8]| {
        let words = comment.iter().map(|&it| if it.is_ascii_digit() { b' ' } else { it });
        let line = Vec::from_iter([b'1'].into_iter().chain([b'.'; 80]).chain(*b" # ").chain(words));
        records.reset(0);
        reader.push_alone(1, &[("puzzle", &line)], &mut records);
        records.puzzles().is_empty()
    };
    !plan.options.variant.rules.has_classic && comments.any(names_rule)
}
