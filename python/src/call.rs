//! Running an operation over the caller's columns.

use std::time::Duration;

use ninefold::internal::input::{Entry, ReadOptions, Records, VariantOptions};
use ninefold::internal::output::{Array, Typed};
use ninefold::internal::pipeline::{InMemory, Operation};
use ninefold::internal::rows::{Chosen, Column, Kind, Selection, Value};
use pyo3::prelude::*;

use crate::columns::{PyColumns, PyOutput};
use crate::errors::run_error;
use crate::gather::Gathered;
use crate::options::{PyVariant, usual_options};
use crate::pool::Threads;
use crate::table::{PyTable, TableReader, solution_fault};

/// What every batch function is given.
#[derive(FromPyObject)]
pub struct PyCall<'py> {
    #[pyo3(attribute("table"), from_py_with = interpreter_of)]
    pub py: Python<'py>,
    table: PyTable<'py>,
    variant: PyVariant,
    /// The size of the puzzles, if they came as an array.
    size: Option<usize>,
    /// The seconds that each puzzle may take.
    timeout: Option<f64>,
    pub output: PyOutput,
    pub threads: Option<usize>,
}

fn interpreter_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Python<'py>> {
    Ok(object.py())
}

/// An operation's columns and, if a puzzle may have any number of rows, the line of each row.
pub type CallResult<'py> = PyResult<(PyColumns<'py>, Option<Bound<'py, PyAny>>)>;

/// How an operation's rows relate to the caller's puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowsPerPuzzle {
    /// One, which says something of the puzzle. The caller needs neither `line` nor `puzzle`.
    One,
    /// One, which holds another puzzle.
    OneChanged,
    /// Any number, which repeat the puzzle's solution if the caller gave one.
    AnyNumber,
}

impl<'py> PyCall<'py> {
    pub fn rows(&self) -> usize {
        self.table.puzzles.rows
    }

    /// A thread for every so many puzzles, as far as the caller allows.
    pub fn one_thread_for(&self, puzzles: usize) -> Threads {
        Threads::up_to(self.rows().div_ceil(puzzles), self.threads)
    }

    pub fn options(&self) -> PyResult<ReadOptions> {
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(usual_options(VariantOptions { timeout, ..self.variant.options()? }))
    }

    pub fn run(
        &self,
        operation: &impl Operation,
        rows: RowsPerPuzzle,
        threads: Threads,
    ) -> CallResult<'py> {
        self.run_with(operation, rows, threads, self.options()?)
    }

    /// The same, but the puzzles are read with these `options`.
    pub fn run_with<O: Operation>(
        &self,
        operation: &O,
        rows: RowsPerPuzzle,
        threads: Threads,
        mut options: ReadOptions,
    ) -> CallResult<'py> {
        let (py, timeout) = (self.py, options.variant.timeout);
        options.variant.size = options.variant.size.or(self.size);
        let has_rules = !self.table.beside.is_empty()
            || !options.variant.is_classic()
            || options.variant.symbols.is_some();
        let has_lines = rows == RowsPerPuzzle::AnyNumber;
        let table = TableReader::new(&self.table, options)?;
        let extras = table.survey(py, has_lines, self.threads)?;

        // What the caller already has is no default column.
        let implied = match rows {
            RowsPerPuzzle::One => [&[Column::Line, Column::Puzzle][..], &Column::OF_RULES].concat(),
            RowsPerPuzzle::OneChanged if has_rules => {
                [&[Column::Line][..], &Column::OF_RULES].concat()
            }
            RowsPerPuzzle::OneChanged => vec![Column::Line],
            RowsPerPuzzle::AnyNumber => Vec::new(),
        };
        let are_carried = has_lines && O::SCHEMA.extra.contains(&Column::Solution);
        let selection = Selection {
            has_solutions: are_carried && (self.table.solutions.is_some() || extras.has_solutions),
            has_candidates: are_carried && extras.has_candidates,
            variety: extras.variety,
            ..Selection::default()
        };
        let mut chosen = self.output.choose(&O::SCHEMA, selection, &implied)?;
        // A solution that cannot be read comes back as none, so a note must stand beside it.
        let shows_labels = are_carried && chosen.iter().any(|it| it.column == Column::Solution);
        let notes = (shows_labels && py.detach(|| table.has_unreadable_solution())).then(|| {
            let at = chosen.iter().position(|it| it.column == Column::Note).unwrap_or(chosen.len());
            chosen.retain(|it| it.column != Column::Note);
            chosen.insert(at, Chosen { column: Column::Kept(0), ..Column::Note.into() });
            at
        });
        chosen.extend(has_lines.then(|| Column::Line.into()));

        let fill = |rows, records: &mut _| {
            table.fill(rows, usize::from(notes.is_some()), records);
            notes.inspect(|_| add_notes(records));
        };
        let feed = &mut InMemory::new("puzzles".into(), self.rows(), &fill);
        let mut gathered =
            Gathered::run(py, operation, chosen, feed, threads, timeout)?.map_err(run_error)?;
        if let Some(notes) = notes.map(|at| &mut gathered.arrays[at]) {
            notes.present =
                notes.byte_rows().map(|it| it.is_some_and(|it| !it.is_empty())).collect();
        }
        let note = gathered.writer.chosen().iter().position(|it| it.name == Column::Note.name());
        if let Some(at) = note.filter(|_| gathered.malformed > 0) {
            let lines = gathered.arrays.last().filter(|_| has_lines);
            gathered.arrays[at] = with_causes(&gathered.arrays[at], lines, &table);
        }
        let mut columns = self.output.convert(py, gathered, extras.variety)?;
        let lines = columns.pop_if(|_| has_lines).map(|(_, values, _)| values);
        Ok((columns, lines))
    }
}

/// The `notes`, but where a cell says why its record was malformed in its file, that cause. Without
/// `lines`, there is a note for each row of the table.
fn with_causes(notes: &Array, lines: Option<&Array>, table: &TableReader) -> Array {
    let row = |at: usize| match lines.map(|it| &it.values) {
        Some(Typed::Integers(lines)) => lines[at] as usize - 1,
        _ => at,
    };
    let mut all = Array::new(Kind::Text);
    for (at, note) in notes.byte_rows().enumerate() {
        let text = note.map(|note| String::from_utf8_lossy(table.cause(row(at)).unwrap_or(note)));
        all.push(text.as_deref().map_or(Value::Empty, Value::Text));
    }
    all
}

/// Gives each record a field that says what could not be read of it.
fn add_notes(records: &mut Records) {
    let note = |entry| match entry {
        Entry::Malformed(bad) => Some(bad.fault.to_string()),
        Entry::Puzzle(at) => solution_fault(records, at).map(|it| format!("solution: {it}")),
    };
    for note in Vec::from_iter(records.entries().map(note)) {
        records.push_field(&note.unwrap_or_default());
    }
}
