//! How a run ends.

use crate::output::WriteError;

/// The exit status. An interrupt has none: [`super::signals`] lets the signal end the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// All is well.
    Success = 0,
    /// The run finished, but some record failed.
    Failures = 1,
    /// Bad usage, an unreadable input or an unwritable output.
    Error = 2,
}

impl Exit {
    /// What a failed write means for a run that has earned this status so far.
    pub fn after(self, error: WriteError) -> anyhow::Error {
        if error.is_closed_pipe() { ClosedPipe(self).into() } else { error.into() }
    }
}

/// The reader of our output has left. The run ends quietly, with the status earned so far.
#[derive(Debug, thiserror::Error)]
#[error("the output was closed")]
pub struct ClosedPipe(pub Exit);
