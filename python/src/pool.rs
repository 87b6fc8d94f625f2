//! Work without the GIL that answers Ctrl-C and reports its progress.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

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
        Self::up_to(usize::MAX, asked)
    }

    /// The same, but no more than are `useful`.
    pub fn up_to(useful: usize, asked: Option<usize>) -> Self {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        if useful <= 1 { Self::Caller } else { Self::Pool(asked.unwrap_or_else(cores).min(useful)) }
    }
}

/// Runs `work` without the GIL. What a signal handler raises meanwhile becomes the result.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Threads,
    work: impl FnOnce(&Monitor) -> T + Send,
) -> PyResult<T> {
    let monitor = Monitor::default();
    let result = py.detach(|| match threads {
        Threads::Caller => Some(work(&monitor)),
        Threads::Pool(threads) => monitor.in_pool(threads, || work(&monitor)),
    });
    match (monitor.error.into_inner(), result) {
        (None, Some(result)) => Ok(result),
        (error, _) => Err(error.expect("only an error leaves no result")),
    }
}

/// What the caller's thread shares with the work.
#[derive(Default)]
pub struct Monitor {
    /// The work must end soon once this is set.
    pub stop: Arc<AtomicBool>,
    /// How many puzzles are done.
    pub done: AtomicU64,
    error: OnceLock<PyErr>,
}

impl Monitor {
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Runs `work` in a new pool. This thread, which must be the caller's, runs Python's signal
    /// handlers and reports progress meanwhile.
    ///
    /// A fork copies no threads, so a pool that outlived the call would hang the child.
    pub fn in_pool<T: Send>(&self, threads: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let result = builder.build_scoped(ThreadBuilder::run, |pool| self.wait_for(pool, work));
        let failure = |it| PyRuntimeError::new_err(format!("cannot start {threads} threads: {it}"));
        result.map_err(|cause| self.fail(failure(cause))).ok()?
    }

    fn wait_for<T: Send>(&self, pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> Option<T> {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work())));
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(result) => return Some(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| self.tick(py)).map_err(|it| self.fail(it)).ok()?;
                    }
                    // The scope resumes the panic.
                    Err(RecvTimeoutError::Disconnected) => return None,
                }
            }
        })
    }

    fn tick(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        let done = self.done.load(Ordering::Relaxed);
        py.import("ninefold._progress")?.call_method1("advance", (done,)).map(drop)
    }

    fn fail(&self, error: PyErr) {
        self.error.get_or_init(|| error);
        self.stop.store(true, Ordering::Relaxed);
    }
}
