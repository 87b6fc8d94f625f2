//! Where an input comes from.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::bytes::Zipped;
use super::text::unicode::normalize;
use crate::grid::cell_value;

/// Where an input comes from.
pub enum Source {
    /// A file, a FIFO or a device.
    Path(PathBuf),
    /// One file of the zip archive at this path.
    Zipped(PathBuf, Zipped),
    /// Standard input.
    Stdin,
    /// One puzzle, typed as an argument. It is one record, however mistyped.
    Typed(String),
    /// Any stream of bytes.
    Stream(Box<dyn Read + Send>),
}

impl Source {
    /// What an argument stands for: `-` is standard input, and one that names no file and is
    /// mostly digits and blanks is a typed puzzle.
    pub fn from_argument(argument: &OsStr) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if looks_typed(text) && !Path::new(text).exists() => {
                Self::Typed(text.to_owned())
            }
            _ => Self::Path(argument.into()),
        }
    }

    /// A source that holds these bytes.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::Stream(Box::new(io::Cursor::new(bytes.into())))
    }

    /// A copy, if reading it does not use it up.
    pub(crate) fn second_look(&self) -> Option<Self> {
        match self {
            Self::Path(path) if path.is_file() || path.is_dir() || !path.exists() => {
                Some(Self::Path(path.clone()))
            }
            Self::Zipped(path, file) => Some(Self::Zipped(path.clone(), file.clone())),
            Self::Typed(text) => Some(Self::Typed(text.clone())),
            _ => None,
        }
    }

    /// The name in messages and in the `file` column.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Zipped(path, file) => format!("{}/{}", path.display(), file.name),
            Self::Stdin => "<stdin>".to_owned(),
            Self::Typed(_) => "<argument>".to_owned(),
            Self::Stream(_) => "<stream>".to_owned(),
        }
    }
}

fn looks_typed(text: &str) -> bool {
    let text = normalize(text.as_bytes());
    let cells = text.chars().filter(|&symbol| cell_value(symbol).is_some()).count();
    let letters = text.chars().filter(|&c| c.is_alphabetic() && cell_value(c).is_none()).count();
    let is_only_cells =
        cells == text.chars().count() && text.contains(|c: char| c.is_ascii_digit());
    // A board of 12x12 or more has letters for digits.
    let is_large = text.len() >= 144
        && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"._-*".contains(&it));
    is_only_cells || is_large || (cells >= 4 && letters * 10 <= cells)
}
