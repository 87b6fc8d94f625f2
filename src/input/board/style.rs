//! How a text writes its grids.

use super::cells::CellRun;
use super::listing::{code, listed_cells, row_words};
use super::row::Row;
use super::spelling::{EMPTY, NULL, Spelling};
use super::words::is_comment;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GridStyle {
    /// Whether the cells are separate numbers, but not a row to a line.
    pub is_wrapped: bool,
    pub has_marks: bool,
    /// The blanks in use. They tell a blank row of `-`, or of separators, from a rule.
    blanks: Vec<u8>,
}

impl GridStyle {
    /// That which these lines of normalized text show.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>, spelling: Spelling) -> Self {
        let (mut style, mut marked_cells) = (Self::default(), 0);
        for line in lines.filter(|it| it.contains(char::is_alphanumeric) && !is_comment(it)) {
            let marks = (spelling.is_classic() && !line.contains('.'))
                .then(|| Row::read_marks(line, spelling));
            let marked =
                marks.flatten().filter(|row| row.is_sound(9)).map_or(0, |row| row.cells.blanks());
            marked_cells += marked;
            let row = Row::read(line, spelling).filter(|_| marked == 0);
            let Some(row) =
                row.filter(|it| it.width() + 1 >= spelling.size && !it.is_heading(spelling.size))
            else {
                continue;
            };
            for code in row.cells.codes {
                let is_blank =
                    matches!(code, EMPTY | NULL | b'0' | b'?') || spelling.is_blank(code);
                if is_blank && !style.blanks.contains(&code) {
                    style.blanks.push(code);
                }
            }
        }
        // One or two cells of two digits are likelier slips of the finger.
        Self { has_marks: marked_cells > 2, ..style }
    }

    pub fn has_blank(&self, code: u8) -> bool {
        self.blanks.contains(&code)
    }

    /// Whether an empty field is a blank cell, rather than a margin.
    pub(super) fn leaves_blanks_empty(&self, spelling: Spelling) -> bool {
        self.has_blank(EMPTY) && !self.blanks.iter().any(|&it| it == NULL || spelling.is_blank(it))
    }
}

/// The cells of a line that has nothing else: separate numbers, or whole rows in a run.
pub fn wrapped_cells(text: &str, spelling: Spelling) -> Option<Vec<u8>> {
    let read = |text: &str| Option::from_iter(row_words(text).map(|it| spelling.lone_cell(it)));
    let rows = || {
        let run = CellRun::of_characters(&String::from_iter(row_words(text)), spelling);
        (run.strays == 0 && run.len().is_multiple_of(spelling.size)).then_some(run.codes)
    };
    // YAML gives each number a line, after a dash.
    let item = text.trim_start().trim_start_matches("- ");
    let text = code(if row_words(item).count() == 1 { item } else { text });
    let cells: Option<Vec<u8>> = read(text).or_else(|| read(listed_cells(text, spelling)?));
    cells.or_else(rows).filter(|cells| (1..spelling.cells()).contains(&cells.len()))
}
