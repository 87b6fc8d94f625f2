//! The workers' loop.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Barrier, Mutex, MutexGuard};
use std::time::Duration;
use std::{mem, thread};

use super::feed::{Feed, Task};
use super::observations::Observations;
use super::operation::{Batch, ChunkContext, Operation};
use super::pace::Cost;
use super::portion::Portion;
use super::results::{AnyTotals, Findings, Results};
use super::sequencer::{Sequencer, lock};
use super::survey::Late;
use super::tools::Toolbox;
use super::totals::Totals;
use crate::clock::Instant;
use crate::grid::Grid;
use crate::input::{ReadError, Records};
use crate::output::{Page, WriteError, Writer};
use crate::solver::Backend;

/// Where the results of a run go. It is called in input order, by one thread at a time.
pub trait Sink: Send {
    fn write(&mut self, _: &Page) -> Result<(), WriteError> {
        Ok(())
    }

    /// Learns that all the pages of a batch have been written.
    fn save(&mut self, _: &Findings) -> Result<(), WriteError> {
        Ok(())
    }

    /// Takes what else was found in a batch.
    fn report(&mut self, _: Findings) {}
}

/// For a run that is after the totals.
impl Sink for () {}

/// Why a run ended early.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Late(#[from] Late),
    #[error(transparent)]
    Write(#[from] WriteError),
    /// An operation has a bug. The panic hook has already said where.
    #[error("a worker failed; this is a bug in ninefold, please report it")]
    Panic,
}

/// How to run an operation.
#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    /// What is made of the rows.
    pub writer: &'a Writer,
    /// What is made of the records that are assigned to each part.
    pub copiers: &'a [Writer],
    pub portion: Portion,
    /// One that this CPU has.
    pub backend: Backend,
    /// Whether every thread of the current rayon pool works, or only this one. An operation may
    /// use rayon itself: the threads that find no chunk left will help it.
    pub is_parallel: bool,
    /// Whether to gather [`Observations`].
    pub observes: bool,
    /// How long one puzzle may take.
    pub timeout: Option<Duration>,
    /// Setting this ends the run soon, with whatever has been done.
    pub stop: Option<&'a Arc<AtomicBool>>,
}

/// What is done with each chunk.
type Work<'a> = &'a (dyn Fn(&mut Toolbox, &mut Batch) -> AnyTotals + Sync);

impl<'a> Pipeline<'a> {
    /// On this thread and the best back end.
    pub fn new(writer: &'a Writer) -> Self {
        Self {
            writer,
            copiers: &[],
            portion: Portion::default(),
            backend: Backend::best(),
            is_parallel: false,
            observes: false,
            timeout: None,
            stop: None,
        }
    }

    /// Runs `operation` over the records of `feed`, and returns its totals.
    pub fn run<'f, O: Operation>(
        self,
        operation: &O,
        feed: &mut dyn Feed<'f>,
        sink: &mut dyn Sink,
    ) -> Result<O::Totals, RunError> {
        self.run_with(|tools, batch| batch.give_to(operation, tools), feed, sink)
    }

    /// The same for `work` that gives each chunk to an operation, and does more.
    pub fn run_with<'f, T: Totals>(
        self,
        work: impl Fn(&mut Toolbox, &mut Batch) -> T + Sync,
        feed: &mut dyn Feed<'f>,
        sink: &mut dyn Sink,
    ) -> Result<T, RunError> {
        let mut totals = T::default();
        let merge = &mut |more: AnyTotals| totals.absorb(*more.downcast().expect("`work` made it"));
        let collector = Collector { sink, merge, records: 0, error: None };
        self.start(&|tools, batch| Box::new(work(tools, batch)), feed, collector)?;
        Ok(totals)
    }

    fn start(self, work: Work, feed: &mut dyn Feed, collector: Collector) -> Result<(), RunError> {
        let threads = if self.is_parallel { rayon::current_num_threads() } else { 1 };
        let (feed, collector) = (Mutex::new((feed, 0..)), Mutex::new(collector));
        let consume = |results: &mut _| lock(&collector).consume(results);
        let own_stop = AtomicBool::new(false);
        let sequencer = Sequencer::new(&consume, self.stop.map_or(&own_stop, |it| it));
        let next = |last| {
            let (feed, numbers) =
                &mut *Some(lock_soon(&feed)).filter(|_| !sequencer.is_stopped())?;
            feed.next(last, threads).zip(numbers.next())
        };
        // A thread that began its loop while helping another's work could wait for that for ever.
        let all_started = Barrier::new(threads);
        let survive = || {
            all_started.wait();
            let work = AssertUnwindSafe(|| self.work(work, &next, &sequencer));
            panic::catch_unwind(work).inspect_err(|_| sequencer.stop()).is_ok()
        };
        let survived = if threads > 1 { rayon::broadcast(|_| survive()) } else { vec![survive()] };
        let error = lock(&collector).error.take();
        if survived.contains(&false) { Err(RunError::Panic) } else { error.map_or(Ok(()), Err) }
    }

    fn work<'f>(
        self,
        work: Work,
        next: &dyn Fn(Option<Cost>) -> Option<(Task<'f>, u64)>,
        sequencer: &Sequencer,
    ) {
        let mut tools = LazyCell::new(|| Toolbox::new(&self));
        let (mut records, mut results, mut last) = (Records::default(), Results::default(), None);
        let stop = &|| sequencer.is_stopped();
        while let Some((next, task)) = next(last) {
            match next {
                Task::End(end) => results.end = Some(end),
                Task::Chunk { fill, file, bytes, stored_bytes } => {
                    let (tools, start) = (&mut *tools, Instant::now());
                    if let Err(error) = fill(&mut records) {
                        records.reset(0);
                        results.end = Some(Err(error));
                    }
                    let count = records.len();
                    let number = |count| sequencer.number(task, count, true);
                    let (done, [of_done, of_left]) = self.portion.select(&mut records, number);
                    let mut run = |records: &Records, results: &mut Results, numbering, is_done| {
                        let (run, file) = (&self, &file);
                        let context =
                            ChunkContext { run, file, sequencer, stop, task, numbering, is_done };
                        Batch::new(records, context, results).run(&mut |batch| work(tools, batch));
                    };
                    if !done.is_empty() {
                        run(&done, &mut Results::default(), of_done, true);
                    }
                    results.parsed = count as u64;
                    let findings = &mut results.findings;
                    findings.read = (count - done.len()) as u64;
                    findings.tally.bytes = stored_bytes;
                    findings.observations = self.observes.then(|| Observations::new(&file).into());
                    run(&records, &mut results, of_left, false);
                    // Records that are passed over say nothing of what the others cost.
                    if !records.is_empty() && done.is_empty() {
                        last = Some(Cost { bytes, records: count, time: start.elapsed() });
                    }
                }
            }
            // The totals may hold something for each record.
            let bytes = results.page.size() + size_of::<Grid>() * records.len() + 4096;
            sequencer.finish(task, &mut results, bytes);
        }
    }
}

/// Cutting a chunk takes less time than falling asleep and being woken, so wait awake at first.
fn lock_soon<T>(feed: &Mutex<T>) -> MutexGuard<'_, T> {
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
struct Collector<'a> {
    sink: &'a mut dyn Sink,
    merge: &'a mut (dyn FnMut(AnyTotals) + Send),
    /// The records of the current input so far.
    records: u64,
    error: Option<RunError>,
}

impl Collector<'_> {
    fn consume(&mut self, results: &mut Results) -> ControlFlow<()> {
        self.error = self.unpack(results).err();
        results.page.clear();
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn unpack(&mut self, results: &mut Results) -> Result<(), RunError> {
        let written =
            self.sink.write(&results.page).and_then(|()| self.sink.save(&results.findings));
        // A task that is cut short still reports, since its failures count for the exit status.
        if results.totals.is_some() || written.is_err() {
            self.records += mem::take(&mut results.parsed);
            self.sink.report(mem::take(&mut results.findings));
            results.totals.take().map(&mut self.merge);
        }
        written?;
        if let Some(finish) = results.end.take().transpose()? {
            finish(mem::take(&mut self.records))?;
        }
        Ok(())
    }
}
