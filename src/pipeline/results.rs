//! What a task leaves for the sink.

use std::any::Any;

use super::feed::Finish;
use super::observations::Observations;
use super::run::RunError;
use super::tally::{Diagnostic, Tally};
use crate::output::Page;

/// What the pipeline notes of a batch, whatever the operation.
#[derive(Default)]
pub struct Findings {
    pub tally: Tally,
    /// How many records its chunk had that no earlier run has processed, those of other shards too.
    pub read: u64,
    /// The operation's totals, if they are to be stored.
    pub saved: Option<Vec<u8>>,
    /// The first few things to say of its records.
    pub diagnostics: Vec<Diagnostic>,
    /// What a report shows, if one is wanted.
    pub observations: Option<Box<Observations>>,
}

/// Totals without their type, so that the workers' loop is compiled once for all operations.
pub(super) type AnyTotals = Box<dyn Any + Send>;

/// The results of one task. A large page is written before the rest are ready.
#[derive(Default)]
pub(super) struct Results {
    pub page: Page,
    pub findings: Findings,
    /// The operation's own, once the batch is done.
    pub totals: Option<AnyTotals>,
    /// How many records the chunk held.
    pub parsed: u64,
    pub end: Option<Result<Finish, RunError>>,
}
