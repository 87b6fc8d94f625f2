//! Work without the GIL that answers Ctrl-C.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// Where work runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Threads {
    /// On the caller's thread, for work that is done sooner than another has started.
    Caller,
    /// In a pool of so many.
    Pool(usize),
}

impl Threads {
    /// As many as were asked for, or else the cores that this process may use.
    pub fn all(asked: Option<usize>) -> Self {
        Self::Pool(most(asked))
    }

    /// A thread for every so many `rows`, given how many there are and what was asked for.
    pub fn one_for(rows: usize) -> impl Fn(usize, Option<usize>) -> Self {
        move |all, asked| match all.div_ceil(rows) {
            ..=1 => Self::Caller,
            useful => Self::Pool(most(asked).min(useful)),
        }
    }
}

fn most(asked: Option<usize>) -> usize {
    asked.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// Runs `work` without the GIL. While a pool runs it, this thread runs Python's signal handlers. If
/// one raises, that sets the flag which `work` is given, and becomes the result.
///
/// A fork copies no threads, so a pool that outlived the call would hang the child.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Threads,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let Threads::Pool(threads) = threads else { return Ok(work(&AtomicBool::new(false))) };
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let result = builder.build_scoped(ThreadBuilder::run, |pool| watch(pool, work));
        result.map_err(|error| PyRuntimeError::new_err(format!("can't start a thread: {error}")))?
    })
}

fn watch<T: Send>(pool: &ThreadPool, work: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(stop))));
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?,
                // The scope resumes the panic, so this error is never seen.
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err(())),
            }
        }
    })
}
