//! Running an operation over the caller's columns.

use std::ops::Range;

use ninefold::internal::input::{Records, Solution};
use ninefold::internal::pipeline::{InMemory, Operation};
use ninefold::internal::rows::{Column, Selection};
use pyo3::prelude::*;

use crate::boards::{Boards, Piece};
use crate::columns::{Columns, Wanted};
use crate::gather::Gathered;
use crate::pool::Threads;

/// What every batch function is given. A column that it was not given has no pieces.
#[derive(FromPyObject)]
pub struct Call<'py> {
    puzzles: Vec<Piece<'py>>,
    solutions: Option<Vec<Piece<'py>>>,
    predictions: Vec<Piece<'py>>,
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
        let has_solutions = rows == Rows::Copies && self.solutions.is_some();
        let implied: &[_] = match rows {
            Rows::About => &[Column::Line, Column::Puzzle],
            Rows::Instead => &[Column::Line],
            Rows::Copies => &[],
        };
        let selection = Selection { has_solutions, ..Selection::default() };
        let mut chosen = self.wanted.choose(&O::SCHEMA, selection, implied)?;
        chosen.extend((rows == Rows::Copies).then(|| Column::Line.into()));

        let solutions = self.solutions.as_deref().unwrap_or_default();
        let table = Given::new(&self.puzzles, solutions, &self.predictions)?;
        let (fill, count) = (|rows, records: &mut _| table.fill(rows, records), table.puzzles.rows);
        let feed = &mut InMemory::new("puzzles".into(), count, &fill);
        let gathered = Gathered::run(py, operation, chosen, feed, threads(count, self.threads))?;
        self.wanted.convert(py, gathered)
    }
}

/// Columns that stand side by side.
pub struct Given<'a> {
    pub puzzles: Boards<'a>,
    solutions: Boards<'a>,
    predictions: Boards<'a>,
}

impl<'a> Given<'a> {
    pub fn new(
        puzzles: &'a [Piece],
        solutions: &'a [Piece],
        predictions: &'a [Piece],
    ) -> PyResult<Self> {
        let [puzzles, solutions, predictions] = [puzzles, solutions, predictions].map(Boards::new);
        Ok(Self { puzzles: puzzles?, solutions: solutions?, predictions: predictions? })
    }

    /// Overwrites `records` with these rows. Their lines count from 1, as in a file.
    pub fn fill(&self, rows: Range<usize>, records: &mut Records) {
        records.reset(false, usize::from(self.predictions.rows > 0));
        let (mut solutions, mut predictions) =
            (self.solutions.get(rows.clone()), self.predictions.get(rows.clone()));
        for (line, puzzle) in (rows.start as u64 + 1..).zip(self.puzzles.get(rows)) {
            let solution = solutions.next().map_or(Solution::Absent, |it| it.read().into());
            records.push_as_it_is(line, puzzle.read(), solution, &[]);
            if let Some(prediction) = predictions.next() {
                records.push_field(&prediction.text());
            }
        }
    }
}
