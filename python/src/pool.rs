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

/// The cores that this process may use, which honours a container's quota.
#[pyfunction]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Whether the result is no longer wanted.
#[derive(Default)]
pub struct Stop(AtomicBool);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Runs `work` in a pool of its own, while this thread runs Python's signal handlers. If one
/// raises, that stops the work and becomes the result.
///
/// A fork copies no threads, so a pool that outlived the call would hang the child.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Stop) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let result = builder.build_scoped(ThreadBuilder::run, |pool| watch(pool, work));
        result.map_err(|error| PyRuntimeError::new_err(format!("can't start a thread: {error}")))?
    })
}

fn watch<T: Send>(pool: &ThreadPool, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let stop = &Stop::default();
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(stop))));
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.0.store(true, Ordering::Relaxed))?,
                // The scope resumes the panic, so this error is never seen.
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err(())),
            }
        }
    })
}
