//! Running an operation over the caller's columns.

use std::ops::Range;
use std::time::Duration;

use ninefold::internal::input::{self, Dialect, Records, Solution, VariantOptions};
use ninefold::internal::pipeline::{InMemory, Operation};
use ninefold::internal::rows::{Column, Selection, Variety};
use pyo3::prelude::*;

use crate::boards::{Boards, Piece, Written};
use crate::columns::{Columns, Wanted};
use crate::gather::Gathered;
use crate::pool::Threads;
use crate::variant::Stated;

/// What every batch function is given. A column that it was not given has no pieces.
#[derive(FromPyObject)]
pub struct Call<'py> {
    puzzles: Vec<Piece<'py>>,
    solutions: Option<Vec<Piece<'py>>>,
    predictions: Vec<Piece<'py>>,
    /// Nothing, for a function that takes only classic puzzles.
    variant: Option<Stated>,
    /// The columns of the rules, the regions and the cages.
    parts: [Vec<Piece<'py>>; 3],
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
        let has_solutions = rows == Rows::Copies && self.solutions.is_some();
        let implied: &[_] = match rows {
            Rows::About => &[Column::Line, Column::Puzzle],
            Rows::Instead => &[Column::Line],
            Rows::Copies => &[],
        };
        let solutions = self.solutions.as_deref().unwrap_or_default();
        let table =
            Given::new(&self.puzzles, solutions, &self.predictions, &self.parts, self.stated()?)?;
        // The caller has the rules, as it has the puzzles, unless the rows are others.
        let parts = [Column::Rules, Column::Regions, Column::Cages];
        let implied = [implied, if rows == Rows::Copies { &[] } else { &parts }].concat();
        let selection = Selection { has_solutions, variety: table.variety, ..Selection::default() };
        let mut chosen = self.wanted.choose(&O::SCHEMA, selection, &implied)?;
        chosen.extend((rows == Rows::Copies).then(|| Column::Line.into()));

        let (fill, count) = (|rows, records: &mut _| table.fill(rows, records), table.puzzles.rows);
        let feed = &mut InMemory::new("puzzles".into(), count, &fill);
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let gathered = Gathered::run_within(
            py,
            operation,
            chosen,
            feed,
            threads(count, self.threads),
            timeout,
        )?;
        self.wanted.convert(py, gathered, table.dialect.symbols())
    }

    pub fn stated(&self) -> PyResult<Option<VariantOptions>> {
        self.variant.as_ref().map(Stated::options).transpose()
    }
}

/// Columns that stand side by side.
pub struct Given<'a> {
    pub puzzles: Boards<'a>,
    solutions: Boards<'a>,
    predictions: Boards<'a>,
    /// The rules, the regions and the cages.
    parts: [Boards<'a>; 3],
    dialect: Dialect,
    variety: Variety,
    takes_variants: bool,
}

impl<'a> Given<'a> {
    pub fn new(
        puzzles: &'a [Piece],
        solutions: &'a [Piece],
        predictions: &'a [Piece],
        [rules, regions, cages]: &'a [Vec<Piece>; 3],
        stated: Option<VariantOptions>,
    ) -> PyResult<Self> {
        let (puzzles, solutions, predictions) =
            (Boards::new(puzzles)?, Boards::new(solutions)?, Boards::new(predictions)?);
        let parts = [Boards::new(rules)?, Boards::new(regions)?, Boards::new(cages)?];
        let mut maps = parts[1].get(0..puzzles.rows).map(|it| it.text());
        let first =
            puzzles.get(0..puzzles.rows).map(|it| [it.text(), maps.next().unwrap_or_default()]);
        let (takes_variants, dialect) =
            (stated.is_some(), Dialect::of_puzzles(first, &stated.unwrap_or_default()));
        drop(maps);
        let [rules, regions, cages] = parts.each_ref().map(|column| column.rows > 0);
        let variety = dialect.variety(Variety { rules, regions, cages, ..Variety::default() });
        Ok(Self { puzzles, solutions, predictions, parts, dialect, variety, takes_variants })
    }

    /// Overwrites `records` with these rows. Their lines count from 1, as in a file.
    pub fn fill(&self, rows: Range<usize>, records: &mut Records) {
        records.reset(false, usize::from(self.predictions.rows > 0));
        if self.takes_variants {
            records.admit(self.variety);
        }
        let (mut solutions, mut predictions) =
            (self.solutions.get(rows.clone()), self.predictions.get(rows.clone()));
        let mut parts = self.parts.each_ref().map(|column| column.get(rows.clone()));
        let is_classic = self.variety.is_classic();
        for (line, puzzle) in (rows.start as u64 + 1..).zip(self.puzzles.get(rows)) {
            if is_classic && !puzzle.may_have_rules() {
                let solution = solutions.next().map_or(Solution::Absent, |it| it.read().into());
                records.push_as_it_is(line, puzzle.read(), solution, &[]);
            } else {
                let text = |cell: Option<Written<'a>>| cell.map(Written::text).unwrap_or_default();
                let [rules, regions, cages] = parts.each_mut().map(|column| text(column.next()));
                let (puzzle, solution) = (puzzle.text(), text(solutions.next()));
                let row = input::Written {
                    puzzle,
                    solution,
                    rules,
                    regions,
                    cages,
                    ..Default::default()
                };
                self.dialect.push(line, row, records);
            }
            if let Some(prediction) = predictions.next() {
                records.push_field(&prediction.text());
            }
        }
    }
}
