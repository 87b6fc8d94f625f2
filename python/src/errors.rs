//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use ninefold::internal::pipeline::RunError;
use ninefold::{ReadError, ReadErrorKind, Status};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(ninefold._errors, PuzzleError);

/// The flags that the reader's messages recommend, and that are keywords in Python.
const FLAGS: [&str; 5] =
    ["puzzle-column", "solution-column", "input-format", "encoding", "subtract-one"];

/// Reads an option's value as the command line does.
pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn puzzle_error(status: Status, note: impl Display) -> PyErr {
    PuzzleError::new_err((status.name(), note.to_string()))
}

pub fn run_error(error: RunError) -> PyErr {
    match error {
        RunError::Read(error) => read_error(error),
        RunError::Late(late) => {
            value_error(format!("{late}; a pipe can be read only once, so save it to a file first"))
        }
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

pub fn read_error(error: ReadError) -> PyErr {
    error_of_kind(error.kind(), error.to_string())
}

/// `OSError` or a subclass if the system refused, and otherwise `ValueError`.
pub fn error_of_kind(kind: ReadErrorKind, message: String) -> PyErr {
    let as_keyword = |text: String, flag: &str| {
        text.replace(&format!(" --{flag}"), &format!(" `{}`", flag.replace('-', "_")))
    };
    match kind {
        ReadErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        _ => value_error(FLAGS.into_iter().fold(message, as_keyword)),
    }
}
