//! Reading a part of a file as text columns, for the partitions of a cluster.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use ninefold::internal::AnyPuzzle;
use ninefold::internal::input::{
    Chunker, Entry, Fault, InputFormat, ReadOptions, Records, Solution, Source, parse_bytes,
};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::files::Overrides;
use crate::gather::read_error;

const CHUNK_BYTES: usize = 1 << 16;

/// Starts a cell that would hide why its record is malformed. The cause follows, up to a tab.
pub const FAULT_MARK: &str = "(malformed) ";

/// A local file, or the bytes of any other.
#[derive(FromPyObject)]
pub enum Content {
    Path(PathBuf),
    Blocks(Py<PyIterator>),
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

/// What overrides detection, and the columns that are asked for by name.
#[derive(FromPyObject)]
pub struct Reading(Overrides, Vec<String>);

impl Reading {
    fn options(self) -> PyResult<ReadOptions> {
        let Self(overrides, fields) = self;
        let options = overrides.options()?;
        Ok(ReadOptions {
            fields,
            solutions: true,
            typed: true,
            all_fields: true,
            text: true,
            ..options
        })
    }
}

fn open(content: Content, options: &ReadOptions) -> PyResult<Chunker> {
    let source = match content {
        Content::Path(path) => Source::Path(path),
        Content::Blocks(later) => {
            Source::Stream(Box::new(Blocks { later, current: Cursor::default() }))
        }
    };
    Chunker::open(source, options).map_err(read_error)
}

/// Shows `visit` each record with its place in its chunk and its line, until it has seen enough.
fn each_record<T>(
    chunker: &mut Chunker,
    mut visit: impl FnMut(&Records, usize, Entry, u64) -> ControlFlow<T>,
) -> PyResult<Option<T>> {
    let mut records = Records::default();
    while let Some(chunk) = chunker.next_chunk(CHUNK_BYTES).map_err(read_error)? {
        chunk.parse(&mut records);
        for (place, entry) in records.entries().enumerate() {
            let line = match entry {
                Entry::Puzzle(index) => records.lines()[index],
                Entry::Malformed(bad) => bad.line,
            };
            if let ControlFlow::Break(found) = visit(&records, place, entry, line) {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// The format, the columns, the places of the puzzle and of its solution, and whether there is one.
type Outline = (&'static str, Vec<String>, Vec<usize>, Vec<usize>, bool);

fn outline_of(chunker: &Chunker) -> Outline {
    let [puzzle, solution] = [chunker.puzzle_columns(), chunker.solution_columns()]
        .map(|places| places.unwrap_or_default().collect());
    (chunker.format().name(), chunker.columns().to_vec(), puzzle, solution, chunker.has_solutions())
}

/// What the start of an input shows of the rest.
#[pyfunction]
pub fn outline(py: Python<'_>, content: Content, reading: Reading) -> PyResult<Outline> {
    let options = reading.options()?;
    py.detach(|| Ok(outline_of(&open(content, &options)?)))
}

/// The line and the text of the first record from `first_line` on that follows so many `puzzles`.
#[pyfunction]
pub fn find_record(
    py: Python<'_>,
    content: Content,
    reading: Reading,
    first_line: u64,
    puzzles: usize,
) -> PyResult<Option<(u64, Vec<u8>)>> {
    let (options, mut seen) = (reading.options()?, 0);
    py.detach(|| {
        each_record(&mut open(content, &options)?, |records, place, entry, line| {
            if line >= first_line && seen >= puzzles {
                return ControlFlow::Break((line, records.text(place).to_vec()));
            }
            seen += usize::from(matches!(entry, Entry::Puzzle(_)));
            ControlFlow::Continue(())
        })
    })
}

/// The outline; the puzzles, the solutions and then every column; the line of the next record; and
/// the warnings.
type Part<'py> = (Outline, Vec<Bound<'py, PyAny>>, Option<u64>, Vec<String>);

/// The records that start on `first_line` or later, and before `end_line`.
#[pyfunction]
pub fn read_part(
    py: Python<'_>,
    content: Content,
    reading: Reading,
    first_line: u64,
    end_line: Option<u64>,
) -> PyResult<Part<'_>> {
    let options = reading.options()?;
    let (outline, table, next, warnings) = py.detach(|| -> PyResult<_> {
        let mut chunker = open(content, &options)?;
        let mut table = Table::new(&chunker, options.fields.len());
        let next = each_record(&mut chunker, |records, place, entry, line| {
            if end_line.is_some_and(|end| line >= end) {
                return ControlFlow::Break(line);
            }
            if line >= first_line {
                table.push(records, place, entry);
            }
            ControlFlow::Continue(())
        })?;
        let listed = |records| -> Vec<_> {
            chunker.warnings(records).iter().map(ToString::to_string).collect()
        };
        let mut warnings = listed(table.puzzles.ends.len() as u64 - 1);
        if first_line > 1 || next.is_some() {
            // A part cannot tell how many records there are, so what depends on that goes.
            let regardless = listed(u64::MAX);
            warnings.retain(|it| regardless.contains(it));
        }
        Ok((outline_of(&chunker), table, next, warnings))
    })?;
    let columns = [table.puzzles, table.solutions].into_iter().chain(table.fields);
    let buffers = |it: Texts| {
        (it.ends.into_pyarray(py), it.text.into_bytes().into_pyarray(py)).into_bound_py_any(py)
    };
    Ok((outline, columns.map(buffers).collect::<PyResult<_>>()?, next, warnings))
}

/// Strings as Arrow keeps them.
#[derive(Clone)]
struct Texts {
    ends: Vec<i64>,
    text: String,
}

impl Texts {
    fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as i64);
    }
}

/// Each puzzle and solution is a text that, read by itself, means what it did in its record. That
/// is the text as it stood wherever possible.
struct Table {
    puzzles: Texts,
    solutions: Texts,
    /// The columns that those two stand for stay empty.
    fields: Vec<Texts>,
    places: Range<usize>,
    puzzle_place: Option<usize>,
    solution_place: Option<usize>,
    is_lines: bool,
}

impl Table {
    fn new(chunker: &Chunker, named_fields: usize) -> Self {
        let (empty, width) =
            (Texts { ends: vec![0], text: String::new() }, chunker.columns().len());
        let lone = |places: Option<Range<usize>>| {
            places.filter(|it| it.len() == 1).map(|it| named_fields + it.start)
        };
        Self {
            puzzles: empty.clone(),
            solutions: empty.clone(),
            fields: vec![empty; width],
            places: named_fields..named_fields + width,
            puzzle_place: lone(chunker.puzzle_columns()),
            solution_place: lone(chunker.solution_columns()),
            is_lines: chunker.format() == InputFormat::Line,
        }
    }

    fn push(&mut self, records: &Records, record: usize, entry: Entry) {
        let field = |place| records.field(record, place);
        let (puzzle, solution) = (self.puzzle_place.map(field), self.solution_place.map(field));
        let whole = || {
            let text = String::from_utf8_lossy(records.text(record));
            text.trim_end_matches(['\r', '\n']).to_owned()
        };
        match entry {
            Entry::Puzzle(index) => {
                let is_bare_line = self.is_lines && self.places.is_empty();
                let line = is_bare_line.then(whole);
                self.puzzles.push(&puzzle_cell(puzzle.or(line.as_deref()), records.puzzle(index)));
                self.solutions.push(&solution_cell(solution, records.solution(index)));
            }
            Entry::Malformed(bad) => {
                self.puzzles.push(&fault_cell(puzzle, &whole(), bad.fault));
                self.solutions.push(solution.unwrap_or_default());
            }
        }
        for (column, place) in self.fields.iter_mut().zip(self.places.clone()) {
            if ![self.puzzle_place, self.solution_place].contains(&Some(place)) {
                column.push(field(place));
            }
        }
    }
}

fn puzzle_cell(cell: Option<&str>, puzzle: AnyPuzzle) -> Cow<'_, str> {
    let is_same = |cell: &&str| match (parse_bytes(cell.as_bytes()), puzzle) {
        (Ok(AnyPuzzle::Givens(grid)), AnyPuzzle::Marks(marks)) => marks == (&grid).into(),
        (read, _) => read == Ok(puzzle),
    };
    cell.filter(is_same).map(Cow::from).unwrap_or_else(|| match puzzle {
        AnyPuzzle::Givens(grid) => grid.to_string().into(),
        AnyPuzzle::Marks(marks) => marks.to_string().into(),
    })
}

fn solution_cell<'a>(cell: Option<&'a str>, solution: &Solution) -> Cow<'a, str> {
    let is_same = |cell: &&str| Solution::from(parse_bytes(cell.as_bytes())) == *solution;
    cell.filter(is_same).map(Cow::from).unwrap_or_else(|| match solution {
        Solution::Absent => "".into(),
        Solution::Given(grid) => grid.to_string().into(),
        Solution::Unreadable(fault) => marked(*fault, cell.unwrap_or_default()).into(),
    })
}

fn fault_cell(cell: Option<&str>, record: &str, fault: Fault) -> String {
    let text = cell.unwrap_or(record);
    if parse_bytes(text.as_bytes()) == Err(fault) { text.to_owned() } else { marked(fault, record) }
}

/// The text is left out if it would pass for a puzzle.
fn marked(fault: Fault, text: &str) -> String {
    let both = format!("{FAULT_MARK}{fault}\t{text}");
    if parse_bytes(both.as_bytes()).is_err() { both } else { format!("{FAULT_MARK}{fault}") }
}
