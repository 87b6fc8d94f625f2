//! What all commands share: options, files, progress, the summary and the exit status.

mod console;
mod family;
mod files;
mod matching;
mod options;
mod report;
mod session;
pub mod signals;
mod summary;

use ninefold::internal::output::WriteError;

pub use console::{counted, grouped, say};
pub use family::Family;
pub use files::Files;
pub use matching::{MatchOptions, Matcher, Matches};
pub use options::{
    InputOptions, Options, OutputOptions, RunOptions, available_backend, fresh_seed, parse_seconds,
};
pub use report::{ReportOption, Survey};
pub use session::{Needs, Session};
pub use summary::Summary;

/// The exit status. An interrupt ends the process with 130 from [`signals`].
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
