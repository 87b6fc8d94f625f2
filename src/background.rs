//! Work on the large pieces of an input or an output, beside the workers and beside each other.

use std::collections::VecDeque;
use std::io;
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

/// Jobs whose results are wanted in order. The threads of rayon's pool cannot take them: those
/// are all busy until the run ends.
pub struct Background<T> {
    running: VecDeque<JoinHandle<io::Result<T>>>,
    most: usize,
}

impl<T: Send + 'static> Background<T> {
    /// Runs up to `most` jobs at once, and one more than the run has threads, so that none idles
    /// while the oldest is awaited. If `most` is 0, each job runs on the caller's thread.
    pub fn new(most: usize) -> Self {
        Self { running: VecDeque::new(), most }
    }

    /// Starts `job`. If there is no room for it, this first waits for the oldest result.
    pub fn start(
        &mut self,
        job: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<Option<T>> {
        let threads = rayon::current_num_threads();
        if (threads == 1 || self.most == 0) && self.running.is_empty() {
            return job().map(Some);
        }
        let oldest =
            if self.running.len() >= self.most.min(threads + 1) { self.next()? } else { None };
        self.running.push_back(thread::Builder::new().spawn(job)?);
        Ok(oldest)
    }

    /// The results of some `jobs`, which start when the first is asked for.
    pub fn run_all(
        mut self,
        mut jobs: impl Iterator<Item = impl FnOnce() -> T + Send + 'static>,
    ) -> impl Iterator<Item = io::Result<T>> {
        std::iter::from_fn(move || {
            let done = jobs.find_map(|job| self.start(|| Ok(job())).transpose());
            done.or_else(|| self.next().transpose())
        })
    }

    /// Waits for the oldest result, if any is left.
    pub fn next(&mut self) -> io::Result<Option<T>> {
        let result = |job: JoinHandle<_>| job.join().unwrap_or_else(|panic| resume_unwind(panic));
        self.running.pop_front().map(result).transpose()
    }
}
