//! What every operation counts.

use std::fmt;
use std::sync::Arc;

use super::totals::totals;
use crate::output::Printable;
use crate::solver::Status;

/// How many diagnostics a run shows. The rest are only counted.
pub const SHOWN_DIAGNOSTICS: usize = 20;

/// Something to say about one record. It displays as `file:line: cause`, safely.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Diagnostic {
    /// The name of the input.
    pub file: Arc<str>,
    pub line: u64,
    pub cause: String,
}

impl Diagnostic {
    pub(super) fn new(file: &Arc<str>, line: u64, cause: &dyn fmt::Display) -> Self {
        Self { file: Arc::clone(file), line, cause: cause.to_string() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", Printable(&self.file), self.line, Printable(&self.cause))
    }
}

totals! {
    /// The counts of a batch, or of a run.
    #[derive(Clone, Debug)]
    pub struct Tally {
        /// Records of either kind.
        pub records: u64,
        /// Records that failed, by the operation's own rule.
        pub failed: u64,
        /// Failures and warnings, shown or not.
        pub diagnostics: u64,
        /// Bytes of input, as stored.
        pub bytes: u64,
        pub statuses: [u64; Status::VARIANTS.len()],
    }
}

impl Tally {
    #[inline]
    pub fn count(&mut self, status: Status, records: u64) {
        self.statuses[status as usize] += records;
    }

    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }
}
