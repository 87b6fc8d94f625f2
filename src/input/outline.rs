//! What the start of an input shows of the rest.

use std::ops::Range;

use super::text::unicode::BYTE_ORDER_MARK;
use crate::rows::Variety;
use crate::stored::StoredType;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub has_solutions: bool,
    pub has_marks: bool,
    pub variety: Variety,
    /// Whether the first puzzle has blanks and no name, so that a full grid may be a solution.
    pub expects_blanks: bool,
    pub layout: Layout,
    pub columns: Vec<String>,
    /// Whether later records may have further columns, as JSON objects may.
    pub is_open: bool,
    /// Which columns are named by their paths in a struct. Those past its end are not.
    pub paths: Vec<bool>,
    pub puzzle_columns: Option<Range<usize>>,
    pub solution_columns: Option<Range<usize>>,
    /// The type of each field that is carried as it is stored. Those past its end are text.
    pub stored: Vec<Option<StoredType>>,
    /// The line that announces the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// Lines and causes.
    pub warnings: Vec<(u64, String)>,
}

/// What it takes to make a file of the records' own text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// With what stands between the fields, if there are any.
    Lines(Option<u8>),
    /// With its delimiter and its header.
    Table(u8, Vec<u8>),
    /// Nine rows a record.
    Grids,
    /// A JSON value a line.
    JsonLines,
    /// Objects in an array.
    JsonList,
    /// OpenSudoku's `<game>` tags.
    Xml,
    /// A record has no text, or that is not all of it.
    #[default]
    None,
}

impl Layout {
    /// That of a file with the records of both.
    pub fn joined(&self, other: &Self) -> Self {
        let bare = |header: &[u8]| {
            header.strip_prefix(BYTE_ORDER_MARK).unwrap_or(header).trim_ascii().to_vec()
        };
        match (self, other) {
            (Self::Table(_, one), Self::Table(_, other)) if bare(one) == bare(other) => {
                self.clone()
            }
            _ if self == other => self.clone(),
            (Self::Lines(_), Self::Lines(_)) => Self::Lines(None),
            _ => Self::None,
        }
    }
}
