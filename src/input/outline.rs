//! What the start of an input shows of the rest.

use std::ops::Range;

use crate::stored::StoredType;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub has_solutions: bool,
    pub has_marks: bool,
    /// Whether the first puzzle has blanks and no name, so that a full grid may be a solution.
    pub expects_blanks: bool,
    pub columns: Vec<String>,
    /// Whether later records may have further columns, as JSON objects may.
    pub is_open: bool,
    pub puzzle_columns: Option<Range<usize>>,
    pub solution_columns: Option<Range<usize>>,
    /// The type of each field that is carried as it is stored. Those past its end are text.
    pub stored: Vec<Option<StoredType>>,
    /// The line that announces the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// Lines and causes.
    pub warnings: Vec<(u64, String)>,
}
