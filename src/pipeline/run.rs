//! The workers' loop.

use std::mem;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Barrier, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use super::feed::{Feed, Task};
use super::pace::Cost;
use super::relay::Relay;
use super::{Batch, Diagnostic, Inputs, Tally, lock};
use crate::input::{Chunker, ReadError, Records, Warning};
use crate::output::{Buffer, Column, Table, WriteError};

/// What a command does with each batch of records.
pub trait Job: Sync + Sized {
    /// Its own columns.
    type Column: Column;
    /// What a thread keeps from batch to batch, such as a solver.
    type Worker;
    /// What it adds up, or collects.
    type Totals: Totals;

    /// Makes the state of one thread.
    fn worker(&self) -> Self::Worker;

    /// Works on `records`, and gives `batch` their rows, diagnostics and totals, in order.
    ///
    /// The pipeline counts, reports and fails the malformed records; their rows are up to the job.
    fn run(&self, worker: &mut Self::Worker, records: &Records, batch: &mut Batch<'_, Self>);
}

/// A job's own totals. Those of the batches are merged in input order.
pub trait Totals: Default + Send {
    /// Adds the totals of a `later` batch.
    fn merge(&mut self, later: Self);
}

impl Totals for () {
    fn merge(&mut self, (): Self) {}
}

impl Totals for u64 {
    fn merge(&mut self, later: Self) {
        *self += later;
    }
}

impl<A: Totals, B: Totals> Totals for (A, B) {
    fn merge(&mut self, (a, b): Self) {
        self.0.merge(a);
        self.1.merge(b);
    }
}

impl<T: Send> Totals for Vec<T> {
    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

/// Where the results of a run go. It is called in input order, by one thread at a time.
pub trait Sink: Send {
    /// Takes some rows.
    fn write(&mut self, rows: &[u8]) -> Result<(), WriteError>;

    /// Takes the counts of a batch, and its first diagnostics.
    fn report(&mut self, tally: &Tally, diagnostics: &[Diagnostic]);

    /// Takes a remark about an input as a whole.
    fn warn(&mut self, warning: &Warning);
}

/// Why a run ended early.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// An input could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A job has a bug. The panic hook has already said where.
    #[error("a worker failed; this is a bug in ninefold, please report it")]
    Panic,
}

/// The results of one task, on their way to the sink.
#[derive(Default)]
pub(super) struct Parcel<T> {
    pub rows: Buffer,
    pub tally: Tally,
    pub diagnostics: Vec<Diagnostic>,
    /// These come with the task's last parcel.
    totals: Option<T>,
    end: Option<Result<Box<Chunker>, ReadError>>,
}

/// Runs `job` over `inputs` on every thread of the current rayon pool, and returns its totals.
///
/// A job may use rayon itself: the threads that find no chunk left will help it.
pub fn run<J: Job>(
    job: &J,
    inputs: Inputs,
    table: &Table<J::Column>,
    sink: &mut dyn Sink,
) -> Result<J::Totals, RunError> {
    let threads = rayon::current_num_threads();
    let feed = Mutex::new(Feed::new(inputs, threads));
    let collector =
        Mutex::new(Collector { sink, totals: J::Totals::default(), records: 0, error: None });
    let consume = |parcel: &mut _| lock(&collector).consume(parcel);
    let relay = Relay::new(&consume);
    // A thread that began its loop while helping another's job could wait for that job for ever.
    let all_started = Barrier::new(threads);
    let survived = rayon::broadcast(|_| {
        all_started.wait();
        let work = AssertUnwindSafe(|| work(job, table, &feed, &relay));
        panic::catch_unwind(work).inspect_err(|_| relay.stop()).is_ok()
    });
    let mut collector = lock(&collector);
    match collector.error.take() {
        _ if survived.contains(&false) => Err(RunError::Panic),
        Some(error) => Err(error),
        None => Ok(mem::take(&mut collector.totals)),
    }
}

fn work<J: Job>(
    job: &J,
    table: &Table<J::Column>,
    feed: &Mutex<Feed>,
    relay: &Relay<'_, Parcel<J::Totals>>,
) {
    let (mut worker, mut records, mut parcel) = (None, Records::default(), Parcel::default());
    let mut last = None;
    let next = |last| Some(lock_soon(feed)).filter(|_| !relay.is_stopped())?.next(last);
    while let Some((number, task)) = next(last) {
        match task {
            Task::End(end) => parcel.end = Some(end),
            Task::Chunk { chunk, file, stored_bytes } => {
                let worker = worker.get_or_insert_with(|| job.worker());
                let (start, bytes) = (Instant::now(), chunk.bytes());
                chunk.parse(&mut records);
                let mut batch = Batch::new(table, &records, &file, number, &mut parcel, relay);
                job.run(worker, &records, &mut batch);
                parcel.totals = Some(batch.finish());
                parcel.tally.bytes = stored_bytes;
                if !records.is_empty() {
                    last = Some(Cost { bytes, records: records.len(), time: start.elapsed() });
                }
            }
        }
        // The job's totals may hold something for each record.
        let bytes = parcel.rows.capacity() + size_of_val(records.puzzles()) + 4096;
        relay.finish(number, &mut parcel, bytes);
    }
}

/// Cutting a chunk takes less time than falling asleep and being woken, so wait awake at first.
fn lock_soon(feed: &Mutex<Feed>) -> MutexGuard<'_, Feed> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_micros(100) {
        match feed.try_lock() {
            Ok(feed) => return feed,
            Err(_) => thread::yield_now(),
        }
    }
    lock(feed)
}

/// The serial end of the pipeline.
struct Collector<'a, T> {
    sink: &'a mut dyn Sink,
    totals: T,
    /// The records of the current input so far.
    records: u64,
    error: Option<RunError>,
}

impl<T: Totals> Collector<'_, T> {
    fn consume(&mut self, parcel: &mut Parcel<T>) -> ControlFlow<()> {
        self.error = self.unpack(parcel).err();
        parcel.rows.clear();
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn unpack(&mut self, parcel: &mut Parcel<T>) -> Result<(), RunError> {
        let written = self.sink.write(parcel.rows.as_bytes());
        // A task that is cut short still reports, since its failures count for the exit status.
        if parcel.totals.is_some() || written.is_err() {
            self.records += parcel.tally.records;
            self.sink.report(&mem::take(&mut parcel.tally), &mem::take(&mut parcel.diagnostics));
            self.totals.merge(parcel.totals.take().unwrap_or_default());
        }
        written?;
        if let Some(input) = parcel.end.take().transpose()? {
            let warnings = input.warnings(mem::take(&mut self.records));
            warnings.iter().for_each(|warning| self.sink.warn(warning));
        }
        Ok(())
    }
}
