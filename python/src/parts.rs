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
use pyo3::types::{PyBytes, PyIterator};

use crate::arguments::value_error;
use crate::beside::{board_places, is_nested, places_beside};
use crate::cells::{Buffers, Cells};
use crate::files::{Overrides, sources};
use crate::gather::error_of_kind;
use crate::pool::SIGNAL_INTERVAL;

const CHUNK_BYTES: usize = 1 << 16;

/// A local input as `list_files` gives it, or the bytes of any other. Each starts with its name.
#[derive(FromPyObject)]
pub enum Content {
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
                let copy = |block: PyResult<Bound<PyAny>>| -> PyResult<_> {
                    Ok(block?.cast::<PyBytes>()?.as_bytes().to_vec())
                };
                self.later.bind(py).clone().next().map(copy).transpose()
            });
            let Some(block) = next? else { return Ok(0) };
            self.current = Cursor::new(block);
        }
        self.current.read(buffer)
    }
}

/// What overrides detection, and the column of the predictions, if there is one.
#[derive(FromPyObject)]
pub struct Reading(Overrides, Vec<String>);

impl Reading {
    fn options(self) -> PyResult<ReadOptions> {
        Ok(ReadOptions {
            reply: self.1.first().cloned(),
            fields: self.1,
            solutions: true,
            typed: true,
            takes_variants: true,
            all_fields: true,
            text: true,
            waits: true,
            // So a struct of Parquet is one column, as it is in Dask.
            as_stored: true,
            as_text: true,
            ..self.0.options()?
        })
    }
}

/// An open input, whose errors have the caller's name for it.
struct Input {
    name: String,
    chunker: Chunker,
}

impl Input {
    fn open(content: Content, options: &ReadOptions) -> PyResult<Self> {
        let (name, source) = match content {
            Content::Blocks(name, later) => {
                (name, Source::Stream(Box::new(Blocks { later, current: Cursor::default() })))
            }
            Content::Local(name, path, partitions) => {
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
        Ok(Self { name, chunker })
    }

    /// Shows `visit` each chunk, until it finds something. The outer error is a signal's.
    fn each_chunk<T>(
        &mut self,
        mut visit: impl FnMut(&Records) -> Option<T>,
    ) -> PyResult<PyResult<Option<T>>> {
        let (mut records, mut count, mut last_look) = (Records::default(), 0, Instant::now());
        let mut read = || {
            while let Some(chunk) = self.chunker.next_chunk(CHUNK_BYTES)? {
                chunk.parse(&mut records)?;
                count += records.len() as u64;
                if let Some(found) = visit(&records) {
                    return Ok(Some(Ok(found)));
                }
                // Other threads may be slow to give up the GIL, so this looks seldom.
                if last_look.elapsed() > 8 * SIGNAL_INTERVAL {
                    last_look = Instant::now();
                    if let Err(signal) = Python::attach(|py| py.check_signals()) {
                        return Ok(Some(Err(signal)));
                    }
                }
            }
            self.chunker.finish(count).map(|()| None)
        };
        match read() {
            Ok(found) => found.transpose().map(Ok),
            Err(error) => Ok(Err(named(error, &self.name))),
        }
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
    /// Those of the first puzzle if they start at 0, which a row need not show by itself.
    symbols: Option<String>,
    start_of_parts: Option<usize>,
    plan: String,
}

/// Decides on a plan. Given a second copy of the content to survey, it has the columns of all records.
#[pyfunction]
pub fn outline(
    py: Python<'_>,
    content: Content,
    surveyed: Option<Content>,
    reading: Reading,
) -> PyResult<Outline> {
    let mut options = reading.options()?;
    py.detach(|| {
        if let Some(copy) = surveyed {
            let chunker = Input::open(copy, &options)?.chunker;
            let first = Extras::of(chunker.plan());
            let (Extras { has_solutions, .. }, late) = survey(chunker, &|_| true);
            options.known = Some((Extras { has_solutions, ..first }, late).into());
        }
        let mut input = Input::open(content, &options)?;
        let start = |records: &Records| {
            let first = records.variant(0).and_then(|it| it.puzzle.get(Column::Symbols));
            let symbols = first.map(|it| it.to_string()).filter(|it| it.starts_with('0'));
            Some((line_of(records, records.entries().next()?), symbols))
        };
        // An error is left for the worker to meet.
        let (first_line, symbols) = input.each_chunk(start)?.ok().flatten().unzip();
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
            first_line,
            symbols: symbols.flatten(),
            start_of_parts: input.chunker.start_of_parts(),
            plan: serde_json::to_string(&(plan, options.known.as_ref().map(|it| &it.1)))
                .map_err(value_error)?,
        })
    })
}

/// The plan that `outline` has sent, with the options that make it again.
fn receive(sent: &str, reading: Reading) -> PyResult<Plan> {
    let (mut plan, late): (Plan, Option<Vec<String>>) =
        serde_json::from_str(sent).map_err(value_error)?;
    let known = late.map(|late| (Extras::of(&plan), late).into());
    plan.options = ReadOptions { known, ..reading.options()? };
    Ok(plan)
}

fn line_of(records: &Records, entry: Entry) -> u64 {
    match entry {
        Entry::Puzzle(index) => records.lines()[index],
        Entry::Malformed(bad) => bad.line,
    }
}

/// The records that start on these `lines`, and the next one with its distance from them. A trial
/// keeps only that one, and also fails for solutions that lack a column.
fn read_lines(
    input: &mut Input,
    lines: Range<u64>,
    is_trial: bool,
) -> PyResult<(Cells, Option<(u64, Cells)>)> {
    let (mut cells, mut late) = (Cells::new(input.chunker.plan()), None);
    let mut next = Cells::new(input.chunker.plan());
    let seeks_solutions = is_trial && !input.chunker.plan().has_solutions;
    let distance = input.each_chunk(|records| {
        let own = records.late_columns.iter().find(|it| lines.contains(&it.0));
        late = late.take().or(own.map(|it| it.1.clone()));
        if seeks_solutions && Extras::among(records).has_solutions {
            late = Some("solution".into());
        }
        for (place, entry) in records.entries().enumerate() {
            let line = line_of(records, entry);
            if line >= lines.end {
                next.push(records, place, entry);
                return Some(line - lines.end);
            } else if line >= lines.start && !is_trial {
                cells.push(records, place, entry);
            }
        }
        None
    })??;
    match late {
        None => Ok((cells, distance.map(|it| (it, next)))),
        Some(name) => Err(value_error(format!(
            "{} has the column {name:?}, which its first records lack; \
             open it without survey=False",
            input.name
        ))),
    }
}

/// The puzzles, the solutions and then every column of a whole input.
#[pyfunction]
pub fn read_whole<'py>(
    py: Python<'py>,
    content: Content,
    reading: Reading,
    plan: &str,
    is_trial: bool,
) -> PyResult<Vec<Buffers<'py>>> {
    let plan = receive(plan, reading)?;
    let (cells, _) = py.detach(|| {
        let mut input = Input::open(content, &plan.options)?;
        let own = input.chunker.plan();
        if own.columns != plan.columns || own.puzzle_columns() != plan.puzzle_columns() {
            return Err(has_changed(&input.name));
        }
        read_lines(&mut input, 0..u64::MAX, is_trial)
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
    reading: Reading,
    plan: &str,
    is_trial: bool,
) -> PyResult<Vec<Buffers<'py>>> {
    let ((start, end, next_lead), plan) = (cuts, receive(plan, reading)?);
    let read = |lead: usize, start: usize| {
        let source = Source::from_bytes(&text[lead..]);
        let chunker = Chunker::of_part(source, plan.clone()).map_err(|it| named(it, name))?;
        let first = 1 + count_lines(&text[lead..start]);
        let last = next_lead.map_or(u64::MAX, |_| first + count_lines(&text[start..end]));
        read_lines(&mut Input { name: name.into(), chunker }, first..last, is_trial)
    };
    let cells = py.detach(|| {
        let (cells, next) = read(0, start)?;
        // If this part is right, so is the next, provided that they agree on its first record.
        let Some(lead) = next_lead else { return Ok(cells) };
        let agrees = read(lead, end).is_ok_and(|(_, seen)| seen == next);
        if !agrees || has_comment_on_rules(&text[start..end], &plan) {
            let cause = "a header, a quote or a comment bears on the records after a cut";
            return Err(value_error(format!("{name}: {cause}; open it without survey=False")));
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

/// Such a comment holds for the rest of its file. The reader refuses an open grid beside it.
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
