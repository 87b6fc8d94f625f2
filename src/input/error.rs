//! Why an input as a whole cannot be read.

use std::{fmt, io};

/// What ended the reading of an input. It displays as `name:line: cause`.
#[derive(Debug)]
pub struct ReadError {
    pub(super) name: String,
    pub(super) line: Option<u64>,
    pub(super) kind: ReadErrorKind,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not open or read the input.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ReadError {
    /// The cause.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    /// The line at fault, from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.name, self.kind),
            None => write!(f, "{}: {}", self.name, self.kind),
        }
    }
}

impl std::error::Error for ReadError {}
