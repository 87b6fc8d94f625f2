//! Where an input comes from.

use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Zipped;
use crate::grid::cell_value;
use crate::input::text::normalize;
use crate::variant::notation::is_notation;

/// Where an input comes from.
pub enum Source {
    /// A file, a FIFO or a device.
    Path(PathBuf),
    /// A file under folders such as `level=hard`, with the names and the values of those.
    Partitioned(PathBuf, Vec<(String, String)>),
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
    /// mostly digits and blanks, or a notation, is a typed puzzle.
    pub fn from_argument(argument: &OsStr) -> Self {
        match argument.to_str().filter(|&text| text == "-" || !Path::new(text).exists()) {
            Some("-") => Self::Stdin,
            Some(text) if looks_typed(text) || is_notation(text) => Self::Typed(text.to_owned()),
            _ => Self::Path(argument.into()),
        }
    }

    /// A source that holds these bytes.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::Stream(Box::new(io::Cursor::new(bytes.into())))
    }

    /// A copy of the source, if it can be read twice.
    pub(crate) fn second_look(&self) -> Option<Self> {
        let is_device = |path: &Path| path.exists() && !path.is_file() && !path.is_dir();
        Some(match self {
            Self::Path(path) if !is_device(path) => Self::Path(path.clone()),
            Self::Partitioned(path, values) => Self::Partitioned(path.clone(), values.clone()),
            Self::Zipped(path, file) => Self::Zipped(path.clone(), file.clone()),
            Self::Typed(text) => Self::Typed(text.clone()),
            _ => return None,
        })
    }

    /// The file that it is, or is in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) | Self::Partitioned(path, _) | Self::Zipped(path, _) => Some(path),
            _ => None,
        }
    }

    /// The name in messages and in the `file` column.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) | Self::Partitioned(path, _) => path.display().to_string(),
            Self::Zipped(path, file) => format!("{}/{}", path.display(), file.name),
            Self::Stdin => "<stdin>".to_owned(),
            Self::Typed(_) => "<argument>".to_owned(),
            Self::Stream(_) => "<stream>".to_owned(),
        }
    }
}

/// An open file, and what the system said of it when it was opened.
pub struct Stamp(File, Metadata);

impl Stamp {
    /// The stamp of a source that is a regular file, as standard input may be.
    pub fn of(source: &Source) -> Option<Self> {
        let stdin = matches!(source, Source::Stdin).then_some(Path::new("/dev/stdin"));
        let file = File::open(source.path().or(stdin).filter(|path| path.is_file())?).ok()?;
        file.metadata().ok().map(|metadata| Self(file, metadata))
    }

    /// Whether the file now has another length or another time of change.
    pub fn has_changed(&self) -> bool {
        let state = |it: &Metadata| (it.len(), it.modified().ok());
        !self.0.metadata().is_ok_and(|now| state(&now) == state(&self.1))
    }
}

fn looks_typed(text: &str) -> bool {
    let text = normalize(text.as_bytes());
    let cells = text.chars().filter(|&symbol| cell_value(symbol).is_some()).count();
    let letters = text.chars().filter(|&c| c.is_alphabetic() && cell_value(c).is_none()).count();
    let is_only_cells = cells == text.chars().count() && text.contains(char::is_numeric);
    // A board of 12x12 or more has letters for digits.
    let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"._-*".contains(&byte);
    let is_large = text.len() >= 144 && text.bytes().all(is_symbol);
    let has_rules = text.split_once('|').is_some_and(|it| it.0.len() >= 16 && looks_typed(it.0));
    is_only_cells || is_large || has_rules || (cells >= 4 && letters * 10 <= cells)
}
