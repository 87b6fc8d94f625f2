//! Running an operation over the caller's columns.

use std::ops::Range;

use ninefold::internal::input::{Records, Solution};
use ninefold::internal::pipeline::{InMemory, Operation, Pipeline};
use ninefold::internal::rows::{Column, Selection};
use pyo3::prelude::*;

use crate::boards::{Boards, Piece};
use crate::columns::{self, Columns, Gathered, Wanted};
use crate::pool::{self, Threads};

/// What every batch function is given.
#[derive(FromPyObject)]
pub struct Call<'py> {
    puzzles: Vec<Piece<'py>>,
    wanted: Wanted,
    threads: Option<usize>,
}

impl<'py> Call<'py> {
    /// The rows of `operation`, which has one for each puzzle. So many `rows_a_thread` are done
    /// sooner than a thread has started.
    pub fn run<O: Operation>(
        &self,
        py: Python<'py>,
        operation: &O,
        rows_a_thread: usize,
    ) -> PyResult<Columns<'py>> {
        let puzzles = Boards::new(&self.puzzles)?;
        let fill = |rows: Range<usize>, records: &mut Records| {
            records.reset(false, 0);
            for (line, board) in (rows.start as u64 + 1..).zip(puzzles.get(rows)) {
                records.push_as_it_is(line, board.read(), Solution::Absent, &[]);
            }
        };
        let chosen = self.wanted.choose(
            &O::SCHEMA,
            Selection::default(),
            &[Column::Line, Column::Puzzle],
        )?;
        let writer = &columns::writer(&O::SCHEMA, chosen);
        let threads = Threads::for_rows(puzzles.rows, rows_a_thread, self.threads);
        let mut table = Gathered::new(writer);
        pool::run(py, threads, |stop| {
            let is_parallel = threads != Threads::Caller;
            let pipeline = Pipeline { is_parallel, stop: Some(stop), ..Pipeline::new(writer) };
            pipeline.run(operation, &mut InMemory::new("".into(), puzzles.rows, &fill), &mut table)
        })?
        .map_err(crate::arguments::value_error)?;
        self.wanted.convert(py, table)
    }
}
