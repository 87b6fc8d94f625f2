//! What every operation counts.

use std::fmt;
use std::sync::Arc;

use crate::output::Printable;
use crate::solver::Status;

/// How many diagnostics a run shows. The rest are only counted.
pub const SHOWN_DIAGNOSTICS: usize = 20;

const STATUSES: [Status; 6] = [
    Status::Unique,
    Status::Multiple,
    Status::Solved,
    Status::Unsolvable,
    Status::Conflict,
    Status::Malformed,
];

/// Something to say about one record. It displays as `file:line: cause`, safely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The name of the input.
    pub file: Arc<str>,
    /// The line on which the record starts.
    pub line: u64,
    /// What is wrong with it.
    pub cause: String,
}

impl Diagnostic {
    pub(super) fn new(file: &Arc<str>, line: u64, cause: impl fmt::Display) -> Self {
        Self { file: Arc::clone(file), line, cause: cause.to_string() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", Printable(&self.file), self.line, Printable(&self.cause))
    }
}

/// The counts of a batch, or of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Records of either kind.
    pub records: u64,
    /// Records that failed, by the command's own rule.
    pub failed: u64,
    /// Failures and warnings, shown or not.
    pub diagnostics: u64,
    /// Bytes of input, as stored.
    pub bytes: u64,
    statuses: [u64; STATUSES.len()],
}

impl Tally {
    /// Counts `records` more with this status.
    #[inline]
    pub fn count(&mut self, status: Status, records: u64) {
        self.statuses[status as usize] += records;
    }

    /// How many records have this status.
    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// Every status and its count.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        STATUSES.into_iter().map(|status| (status, self.with_status(status)))
    }

    /// Adds the counts of `other`.
    pub fn add(&mut self, other: &Self) {
        self.records += other.records;
        self.failed += other.failed;
        self.diagnostics += other.diagnostics;
        self.bytes += other.bytes;
        other.statuses().for_each(|(status, records)| self.count(status, records));
    }
}
