//! How a text writes its grids.

use super::row::{is_heading, read_marks, read_row};
use super::{EMPTY, NULL, Spelling, words::is_comment};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GridStyle {
    /// Whether the cells are separate numbers, but not a row to a line.
    pub is_wrapped: bool,
    pub has_marks: bool,
    /// The blanks in use. They tell a blank row of `-`, or of separators, from a rule.
    pub(super) blanks: Vec<u8>,
}

impl GridStyle {
    /// The style that these lines of normalized text show.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>, spelling: Spelling) -> Self {
        let (mut blanks, mut marked_cells, size) = (Vec::new(), 0, spelling.size);
        for line in lines.filter(|it| it.contains(char::is_alphanumeric) && !is_comment(it)) {
            let may_be_marks = spelling.is_classic() && !line.contains('.');
            let marks = may_be_marks.then(|| read_marks(line, spelling)).flatten();
            let marked = marks.filter(|row| row.is_row(9)).map_or(0, |row| row.blanks());
            let row = read_row(line, spelling).filter(|row| row.len() + 1 >= size && marked == 0);
            blanks.extend(row.filter(|row| !is_heading(row, size)).unwrap_or_default().codes);
            marked_cells += marked;
        }
        blanks.retain(|&it| matches!(it, EMPTY | NULL | b'0' | b'?') || spelling.is_blank(it));
        blanks.sort_unstable();
        blanks.dedup();
        // One or two cells of two digits are likelier slips of the finger.
        Self { is_wrapped: false, has_marks: marked_cells > 2, blanks }
    }

    /// Whether an empty field is a blank cell, rather than a margin.
    pub(super) fn leaves_blanks_empty(&self, spelling: Spelling) -> bool {
        let is_written = |&code: &u8| code == NULL || spelling.is_blank(code);
        self.blanks.contains(&EMPTY) && !self.blanks.iter().any(is_written)
    }
}
