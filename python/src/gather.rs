//! Running an operation, and keeping all its rows.

use std::sync::atomic::Ordering;
use std::time::Duration;

use ninefold::Status;
use ninefold::internal::output::{Array, Format, Page, WriteError, Writer};
use ninefold::internal::pipeline::{
    Batch, Diagnostic, Feed, Findings, Operation, Pipeline, RunError, Sink, Toolbox,
};
use ninefold::internal::rows::{Chosen, Schema};
use pyo3::prelude::*;

use crate::pool::{self, Threads};

/// All the rows of a run.
pub struct Gathered {
    pub writer: Writer,
    pub arrays: Vec<Array>,
    pub malformed: u64,
    /// The first thing that was said of any record.
    pub first_diagnostic: Option<Diagnostic>,
}

impl Gathered {
    pub fn new(schema: &Schema, chosen: Vec<Chosen>) -> Self {
        let arrays = chosen.iter().map(|it| Array::new(it.kind)).collect();
        let writer = Writer::new(Format::Arrays, schema, chosen);
        Self { writer, arrays, malformed: 0, first_diagnostic: None }
    }

    /// Runs `operation`, with a `timeout` for each puzzle. The outer error is a signal's.
    pub fn run<O: Operation>(
        py: Python<'_>,
        operation: &O,
        chosen: Vec<Chosen>,
        feed: &mut dyn Feed,
        threads: Threads,
        timeout: Option<Duration>,
    ) -> PyResult<Result<Self, RunError>> {
        let mut rows = Self::new(&O::SCHEMA, chosen);
        let (writer, is_parallel) = (rows.writer.clone(), threads != Threads::Caller);
        let ended = pool::run(py, threads, |monitor| {
            let work = |tools: &mut Toolbox, batch: &mut Batch| {
                // Even one variant or board of marks can take long, and only a pool answers Ctrl-C.
                if !is_parallel && !batch.records().are_only_givens() {
                    monitor.in_pool(1, || batch.give_to(operation, tools));
                } else {
                    batch.give_to(operation, tools);
                }
                monitor.done.fetch_add(batch.records().len() as u64, Ordering::Relaxed);
            };
            let stop = Some(&monitor.stop);
            let pipeline = Pipeline { is_parallel, timeout, stop, ..Pipeline::new(&writer) };
            pipeline.run_with(work, feed, &mut rows)
        })?;
        Ok(ended.map(|_| rows))
    }

    pub fn add(&mut self, page: &Page) {
        for (all, more) in self.arrays.iter_mut().zip(&page.arrays) {
            all.extend(more, 0..more.present.len());
        }
    }
}

impl Sink for Gathered {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        self.add(page);
        Ok(())
    }

    fn report(&mut self, findings: Findings) {
        self.malformed += findings.tally.with_status(Status::Malformed);
        if self.first_diagnostic.is_none() {
            self.first_diagnostic = findings.diagnostics.into_iter().next();
        }
    }
}
