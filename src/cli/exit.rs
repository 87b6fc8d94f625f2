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
    /// What an error means for a run that has this status so far: a closed pipe is no fault.
    pub fn after(self, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        let is_closed_pipe = error.downcast_ref().is_some_and(WriteError::is_closed_pipe);
        if is_closed_pipe { ClosedPipe(self).into() } else { error }
    }
}

/// The reader of our output has left. The run ends quietly, with the status that it had so far.
#[derive(Debug, thiserror::Error)]
#[error("the output was closed")]
pub struct ClosedPipe(pub Exit);
