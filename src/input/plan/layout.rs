//! What it takes to make a file of the records' own text.

use crate::input::text::BYTE_ORDER_MARK;

/// What it takes to make a file of the records' own text.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Layout {
    /// A record a line, with what stands between its fields if it has any.
    Lines(Option<u8>),
    /// A table, with its delimiter and its header.
    Table(u8, Vec<u8>),
    /// Nine rows a record.
    Grids,
    /// A JSON value a line.
    JsonLines,
    /// Objects in an array.
    JsonList,
    /// OpenSudoku's `<game>` tags, with what stands before the first and closes it after the last.
    Xml(Vec<u8>, String),
    /// A record has no text, or that is not all of it.
    #[default]
    None,
}

impl Layout {
    /// The layout of a file with the records of both.
    pub fn joined(&self, other: &Self) -> Self {
        let bare = |it: &[u8]| it.strip_prefix(BYTE_ORDER_MARK).unwrap_or(it).trim_ascii().to_vec();
        match (self, other) {
            (Self::Table(_, a), Self::Table(_, b)) if bare(a) == bare(b) => self.clone(),
            (Self::Xml(..), Self::Xml(..)) => self.clone(),
            _ if self == other => self.clone(),
            (Self::Lines(_), Self::Lines(_)) => Self::Lines(None),
            _ => Self::None,
        }
    }
}
