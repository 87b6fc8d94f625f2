//! Why an input as a whole cannot be read, and the limits that it must keep.

use std::io;

use crate::printable::Printable;

/// The most bytes in one record, and in the text before the first.
pub(super) const RECORD_LIMIT: usize = 1 << 20;
/// How many records are looked at, at most, to learn what the rest are like.
pub(super) const SAMPLED_RECORDS: usize = 100;
/// The most levels of nesting in JSON and XML.
pub(super) const DEPTH_LIMIT: usize = 64;
/// The most bytes in a row that hold no record.
pub(super) const GAP_LIMIT: usize = 64 << 20;
/// The most bytes in a JSON value that must be read whole, as one with a list for each column is.
pub(super) const DOCUMENT_LIMIT: usize = 64 << 20;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// What ended the reading of an input. It displays as `name:line: cause`.
///
/// ```
/// use ninefold::{ReadErrorKind, Reader};
///
/// let error = Reader::new(&b"Dear diary,"[..]).unwrap_err();
/// assert_eq!(error.kind(), ReadErrorKind::NoPuzzle);
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{}: {}", Printable(name), line.map_or(String::new(), |it| format!(":{it}")), Printable(cause))]
pub struct ReadError {
    name: String,
    line: Option<u64>,
    kind: ReadErrorKind,
    cause: String,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not open or read the input.
    Io(io::ErrorKind),
    /// An archive or a document is cut off or corrupt.
    Damaged,
    /// The input is of a kind that is not read, such as a workbook.
    Unsupported,
    /// There is no puzzle in the input.
    NoPuzzle,
    /// A column is missing, or cannot be told from another.
    Column,
    /// The input goes past a limit on size or nesting.
    Limit,
}

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        Self { name: String::new(), line: None, kind, cause: cause.into() }
    }

    pub(super) fn damaged(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Damaged, cause)
    }

    pub(super) fn unsupported(cause: impl ToString) -> Self {
        Self::new(ReadErrorKind::Unsupported, cause.to_string())
    }

    pub(crate) fn column(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Column, cause)
    }

    pub(super) fn not_utf8() -> Self {
        let mend = "name the file's encoding, as in --encoding windows-1252 or --encoding gbk";
        Self::unsupported(format!("a field is not UTF-8 text; {mend}"))
    }

    pub(super) fn limit(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Limit, cause)
    }

    pub(super) fn too_long() -> Self {
        Self::limit("a record is longer than the limit of 1 MiB")
    }

    pub(super) fn too_deep() -> Self {
        Self::limit(format!("nested past the limit of {DEPTH_LIMIT} levels"))
    }

    pub(super) fn no_column(wanted: &str, names: &[String]) -> Self {
        let are_numbers = (1..).zip(names).all(|(number, name)| name.parse() == Ok(number));
        let known = match names.len() {
            0 => ": the input has no named columns".into(),
            last if are_numbers => format!(": without a header, columns go by number, 1 to {last}"),
            21.. => format!(" among {:?}...", &names[..20]),
            _ => format!(" among {names:?}"),
        };
        Self::column(format!("no column {wanted:?}{known}"))
    }

    pub(crate) fn at(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn of(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// The kind of cause.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line at fault, from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

/// Decoders pass a `ReadError` through [`io::Read`], and get it back here.
impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        let kind = ReadErrorKind::Io(error.kind());
        error.downcast().unwrap_or_else(|error| Self::new(kind, error.to_string()))
    }
}

impl From<ReadError> for io::Error {
    fn from(error: ReadError) -> Self {
        Self::other(error)
    }
}
