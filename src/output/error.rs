//! Why an output fails.

use std::io::{self, ErrorKind};

use crate::printable::Printable;

/// An output could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", Printable(name))]
pub struct WriteError {
    name: String,
    cause: io::Error,
}

impl WriteError {
    pub fn new(name: &str, cause: io::Error) -> Self {
        Self { name: name.to_owned(), cause }
    }

    /// Whether the reader has merely seen enough, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        self.cause.kind() == ErrorKind::BrokenPipe
    }
}
