//! Running a job over inputs on all threads, with the results in input order.
//!
//! ```text
//!            ┌─ worker: parse, job, format ─┐
//! Feed ──────┼─ worker: parse, job, format ─┼────── Relay ────── Sink
//! one at a   └─ worker: parse, job, format ─┘       one at a time, in order
//! time
//! ```
//!
//! There is no reading thread and no writing thread. Each worker takes a chunk from the feed, sees
//! it through and, if its turn has come, writes the rows while they are still in its cache. If not,
//! it leaves them with the relay and takes another chunk. So one thread hands nothing over, and
//! many keep no core waiting for a reader or a writer to be scheduled.

mod batch;
mod feed;
mod pace;
mod parallel;
mod relay;
mod run;
mod solving;
mod tally;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use batch::{Batch, Row};
pub use feed::Inputs;
pub use parallel::solve_all;
pub use run::{Job, RunError, Sink, Totals, run};
pub use solving::{Solving, note};
pub use tally::{Diagnostic, SHOWN_DIAGNOSTICS, Tally};

/// A panic stops the whole run, and the other workers need these locks to find that out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
