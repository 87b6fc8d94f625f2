//! Running an operation over the caller's columns.

use std::time::Duration;

use ninefold::internal::input::{Entry, ReadOptions, Records};
use ninefold::internal::output::{Array, Typed};
use ninefold::internal::pipeline::{InMemory, Operation};
use ninefold::internal::rows::{Chosen, Column, Kind, Selection, Value};
use pyo3::prelude::*;

use crate::boards::Piece;
use crate::columns::{Columns, Wanted, texts};
use crate::gather::{Gathered, run_error};
use crate::given::{Given, Parts, solution_fault};
use crate::pool::Threads;
use crate::variant::Stated;

/// What every batch function is given. A column that it was not given has no pieces.
#[derive(FromPyObject)]
pub struct Call<'py> {
    puzzles: Vec<Piece<'py>>,
    solutions: Option<Vec<Piece<'py>>>,
    predictions: Vec<Piece<'py>>,
    variant: Stated,
    /// That of the puzzles, if they came as an array.
    size: Option<usize>,
    takes_variants: bool,
    parts: Parts<'py>,
    /// Whether the user has named the column of the puzzles, and that of the solutions. Then no
    /// other column holds one.
    are_named: (bool, bool),
    timeout: Option<f64>,
    pub wanted: Wanted,
    pub threads: Option<usize>,
}

/// How an operation's rows relate to the caller's puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// One for each, so its `line` and `puzzle` go without saying.
    About,
    /// One for each, with another puzzle.
    Instead,
    /// Any number for each, with the solution if one was given. Their `line` tells whose they
    /// are, and always comes once more, as the last column.
    Copies,
}

impl<'py> Call<'py> {
    /// The rows of `operation`. `threads` says where it runs, given the number of puzzles.
    pub fn run<O: Operation>(
        &self,
        py: Python<'py>,
        operation: &O,
        rows: Rows,
        threads: impl FnOnce(usize, Option<usize>) -> Threads,
    ) -> PyResult<Columns<'py>> {
        let (solutions, mut options) =
            (self.solutions.as_deref().unwrap_or_default(), self.options()?);
        options.variant.size = options.variant.size.or(self.size);
        options.puzzle_column = self.are_named.0.then(|| Column::Puzzle.name().into());
        options.solution_column = self.are_named.1.then(|| Column::Solution.name().into());
        let table =
            Given::new([&self.puzzles, solutions, &self.predictions], &self.parts, &options)?;
        let extras = table.survey(py, rows == Rows::Copies, self.threads)?;
        let mut implied = match rows {
            Rows::About => vec![Column::Line, Column::Puzzle],
            Rows::Instead => vec![Column::Line],
            Rows::Copies => Vec::new(),
        };
        // The caller has the rules, as it has the puzzles, unless the rows are others.
        let has_rules = !self.parts.is_empty()
            || !options.variant.is_classic()
            || options.variant.symbols.is_some();
        if rows == Rows::About || rows == Rows::Instead && has_rules {
            implied.extend(Column::OF_RULES);
        }
        let are_carried = rows == Rows::Copies && O::SCHEMA.extra.contains(&Column::Solution);
        let selection = Selection {
            has_solutions: are_carried && (self.solutions.is_some() || extras.has_solutions),
            has_candidates: are_carried && extras.has_candidates,
            variety: extras.variety,
            ..Selection::default()
        };
        let mut chosen = self.wanted.choose(&O::SCHEMA, selection, &implied)?;
        // A solution that cannot be read comes back as none, so a note must stand beside it.
        let shows_labels = are_carried && chosen.iter().any(|it| it.column == Column::Solution);
        let notes = (shows_labels && py.detach(|| table.has_unreadable_solution())).then(|| {
            let at = chosen.iter().position(|it| it.column == Column::Note).unwrap_or(chosen.len());
            chosen.retain(|it| it.column != Column::Note);
            chosen.insert(at, Chosen { column: Column::Kept(0), ..Column::Note.into() });
            at
        });
        chosen.extend((rows == Rows::Copies).then(|| Column::Line.into()));

        let fill = |rows, records: &mut _| {
            table.fill(rows, usize::from(notes.is_some()), records);
            notes.inspect(|_| add_notes(records));
        };
        let count = table.puzzles.rows;
        let feed = &mut InMemory::new("puzzles".into(), count, &fill);
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let threads = threads(count, self.threads);
        let mut gathered =
            Gathered::run(py, operation, chosen, feed, threads, timeout)?.map_err(run_error)?;
        if let Some(notes) = notes.map(|at| &mut gathered.arrays[at])
            && let Typed::Bytes { offsets, .. } = &notes.values
        {
            notes.present = offsets.windows(2).map(|ends| ends[0] < ends[1]).collect();
        }
        let note = gathered.writer.chosen().iter().position(|it| it.name == Column::Note.name());
        if let Some(at) = note.filter(|_| gathered.malformed > 0) {
            let lines = gathered.arrays.last().filter(|_| rows == Rows::Copies);
            gathered.arrays[at] = with_causes(&gathered.arrays[at], lines, &table);
        }
        self.wanted.convert(py, gathered, extras.variety)
    }

    pub fn options(&self) -> PyResult<ReadOptions> {
        let (variant, takes_variants) = (self.variant.options()?, self.takes_variants);
        Ok(ReadOptions { variant, takes_variants, solutions: true, ..ReadOptions::default() })
    }
}

/// The `notes`, with the file's own cause for each row whose cell has one. Unless there are `lines`,
/// they are those of the table's rows.
fn with_causes(notes: &Array, lines: Option<&Array>, table: &Given) -> Array {
    let Typed::Bytes { offsets, bytes, .. } = &notes.values else { return notes.clone() };
    let row = |at: usize| match lines.map(|it| &it.values) {
        Some(Typed::Integers(lines)) => lines[at] as usize - 1,
        _ => at,
    };
    let mut all = Array::new(Kind::Text);
    for (at, note) in texts(offsets, bytes.as_bytes()).enumerate() {
        let text = String::from_utf8_lossy(table.cause(row(at)).unwrap_or(note));
        all.push(if notes.present[at] { Value::Text(&text) } else { Value::Empty });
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
