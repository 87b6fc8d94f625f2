//! The caller's columns as records. Each row is read by itself.

use std::ops::Range;

use ninefold::internal::AnyPuzzle;
use ninefold::internal::input::{Fault, Plan, ReadOptions, Records, Solution, parse_puzzle};
use ninefold::internal::rows::{Column, Extras, Variety};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::boards::{BoardColumn, Item, PyColumn};
use crate::pool::{self, Threads};
use crate::text_columns::FAULT_MARK;

const SURVEYED_AT_ONCE: usize = 4096;

/// The caller's columns, which all have the same length.
#[derive(FromPyObject)]
pub struct PyTable<'py> {
    pub puzzles: PyColumn<'py>,
    pub solutions: Option<PyColumn<'py>>,
    predictions: Option<PyColumn<'py>>,
    /// The other columns that are read, such as the rules, each under its name.
    pub beside: Vec<(String, PyColumn<'py>)>,
    /// Whether the user has named the column of the puzzles, and that of the solutions. Then no
    /// other column holds one.
    are_named: (bool, bool),
}

/// Makes records of any rows of a table, on any thread.
pub struct TableReader<'a> {
    puzzles: BoardColumn<'a>,
    solutions: BoardColumn<'a>,
    predictions: BoardColumn<'a>,
    beside: Vec<(&'a str, BoardColumn<'a>)>,
    plan: Plan,
    /// Whether no column and no option changes what a puzzle's cell means.
    is_bare: bool,
}

impl<'a> TableReader<'a> {
    pub fn new(table: &'a PyTable, mut options: ReadOptions) -> PyResult<Self> {
        options.puzzle_column = table.are_named.0.then(|| Column::Puzzle.name().into());
        options.solution_column = table.are_named.1.then(|| Column::Solution.name().into());
        let stated = &options.variant;
        let is_usual = stated.size.is_none_or(|it| it == 9) && stated.symbols.is_none();
        let beside = table.beside.iter().map(|it| Ok((&*it.0, BoardColumn::new(Some(&it.1))?)));
        Ok(Self {
            puzzles: BoardColumn::new(Some(&table.puzzles))?,
            solutions: BoardColumn::new(table.solutions.as_ref())?,
            predictions: BoardColumn::new(table.predictions.as_ref())?,
            beside: beside.collect::<PyResult<_>>()?,
            plan: Plan::alone(&options),
            is_bare: table.beside.is_empty() && is_usual && stated.is_classic(),
        })
    }

    /// What any row has that the output needs a column for. Pencil marks in a one-hot array count
    /// only if the rows `are_copied`.
    pub fn survey(
        &self,
        py: Python<'_>,
        are_copied: bool,
        threads: Option<usize>,
    ) -> PyResult<Extras> {
        let has = |column: Column| self.beside.iter().any(|it| it.0 == column.name());
        let of_columns = Variety::with(|it| has(it) && !Variety::is_of_spelling(it));
        let variety = self.plan.stated_variety().or(of_columns);

        let rows_a_thread = if self.is_bare { 8 * SURVEYED_AT_ONCE } else { SURVEYED_AT_ONCE };
        let threads = Threads::up_to(self.puzzles.rows.div_ceil(rows_a_thread), threads);
        let found = pool::run(py, threads, |monitor| {
            let starts = Vec::from_iter((0..self.puzzles.rows).step_by(SURVEYED_AT_ONCE));
            let among = |&start: &usize| match monitor.is_stopped() {
                true => Extras::default(),
                false => self.extras_among(start..start + SURVEYED_AT_ONCE, are_copied),
            };
            match threads {
                Threads::Caller => Vec::from_iter(starts.iter().map(among)),
                Threads::Pool(_) => starts.par_iter().map(among).collect(),
            }
        })?;
        Ok(found.into_iter().fold(Extras { variety, ..Extras::default() }, Extras::or))
    }

    fn extras_among(&self, rows: Range<usize>, are_copied: bool) -> Extras {
        // A bare array is 9x9, since its shape states its size.
        let is_plain =
            |it: Item| !are_copied && matches!(it, Item::Numbers { .. }) || it.is_plain();
        if self.is_bare && self.puzzles.get(rows.clone()).all(is_plain) {
            return Extras { variety: Variety::of_classic(true), ..Extras::default() };
        }
        let mut records = Records::default();
        self.fill(rows, 0, &mut records);
        Extras::among(&records)
    }

    /// Whether any row has a solution that is no board.
    pub fn has_unreadable_solution(&self) -> bool {
        let mut records = Records::default();
        (0..self.puzzles.rows).step_by(SURVEYED_AT_ONCE).any(|start| {
            let rows = start..start + SURVEYED_AT_ONCE;
            let mut boards = self.puzzles.get(rows.clone()).chain(self.solutions.get(rows.clone()));
            if self.is_bare && boards.all(Item::is_plain) {
                return false;
            }
            self.fill(rows, 0, &mut records);
            (0..records.lines().len()).any(|at| solution_fault(&records, at).is_some())
        })
    }

    /// Why this row was malformed in its file, if its cell says so.
    pub fn cause(&self, row: usize) -> Option<&'a [u8]> {
        let Item::Text(text) = self.puzzles.get(row..row + 1).next()? else { return None };
        text.strip_prefix(FAULT_MARK.as_bytes())?.split(|&it| it == b'\t').next()
    }

    /// Overwrites `records` with these rows, to which the caller will add so many `fields`. Their
    /// lines count from 1, as in a file.
    pub fn fill(&self, rows: Range<usize>, fields: usize, records: &mut Records) {
        records.reset(fields + usize::from(self.predictions.rows > 0));
        let mut solutions = self.solutions.get(rows.clone());
        let mut predictions = self.predictions.get(rows.clone());
        let mut beside =
            Vec::from_iter(self.beside.iter().map(|it| (it.0, it.1.get(rows.clone()))));
        let mut texts = Vec::new();
        for (line, puzzle) in (rows.start as u64 + 1..).zip(self.puzzles.get(rows)) {
            let solution = solutions.next();
            if let Some((puzzle, solution)) =
                self.is_bare.then(|| read_plain(puzzle, solution)).flatten()
            {
                records.push(line, puzzle, solution);
            } else {
                let boards = [("puzzle", Some(puzzle)), ("solution", solution)].into_iter();
                let items = boards.chain(beside.iter_mut().map(|it| (it.0, it.1.next())));
                texts.clear();
                texts.extend(items.flat_map(|(name, item)| Some((name, item?.text()))));
                let fields = Vec::from_iter(texts.iter().map(|it| (it.0, &*it.1)));
                self.plan.push_alone(line, &fields, records);
            }
            let Some(prediction) = predictions.next() else { continue };
            match prediction.grid().map(|it| it.to_ascii(b'.')) {
                Some(cells) => records.push_field(str::from_utf8(&cells).unwrap_or_default()),
                None => records.push_field(&String::from_utf8_lossy(&prediction.text())),
            }
        }
    }
}

/// Reads a usual row, which need not be turned into text or cut into fields.
#[inline]
fn read_plain(puzzle: Item, solution: Option<Item>) -> Option<(AnyPuzzle, Solution)> {
    let solution = solution.map_or(Some(None), |it| Some(Some(Ok(it.grid()?))))?;
    match puzzle {
        Item::Text(text) if text.len() == 81 => Some((parse_puzzle(text).ok()?, solution)),
        _ => Some((AnyPuzzle::Givens(puzzle.grid()?), solution)),
    }
}

/// Why the solution of the puzzle at this index is no board.
pub fn solution_fault(records: &Records, at: usize) -> Option<Fault> {
    match (records.variant(at), records.solution(at)) {
        (Some(variant), _) => variant.solution.as_ref()?.as_ref().err().copied(),
        (_, solution) => (*solution)?.err(),
    }
}
