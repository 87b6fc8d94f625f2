//! The formats that lay a row out in a way of their own: boards, and prose.

use std::fmt::Display;

use super::variant;
use crate::output::{Buffer, Format, Page, Writer, plain};
use crate::printable::Printable;
use crate::rows::{Column, Row, Value};
use crate::variant::Variant;

/// Writes the operation's board, or why there is none.
pub(super) fn write_row(writer: &Writer, page: &mut Page, row: &dyn Row) {
    let (out, format, column) = (&mut page.text, writer.format(), writer.board);
    // A board that is too large for a constraint string keeps its line, which loses nothing.
    if format == Format::Iss
        && let Some(text) = constraint_string(board(row, column), row.value(Column::AllRules))
    {
        return writeln!(out, "{text}");
    }
    // A reader applies the rules in a comment to the later grids too, so a classic one must say so.
    let is_among_others = writer.variety.rules
        && column != Column::Solution
        && matches!(format, Format::Grid | Format::Pretty);
    if is_among_others
        && matches!(
            (row.value(column), row.value(Column::Rules)),
            (Value::Grid(_) | Value::Board(..), Value::Empty)
        )
    {
        writeln!(out, "# rules: classic");
    }
    let (dot, zero) = (writer.blank.unwrap_or(b'.'), writer.blank.unwrap_or(b'0'));
    match (board(row, column), format) {
        // A copy of a malformed record must not lose its text.
        (Value::Empty, _) if writer.is_copy => {
            writeln!(out, "{}", Printable(row.value(Column::Spelling)))
        }
        (Value::Empty, _) => return write_comment(out, row.value(Column::Note)),
        (Value::Grid(grid), Format::Grid) => write_rows(out, grid.to_ascii(zero)),
        (Value::Grid(grid), Format::Pretty) => write_boxed(out, grid.to_ascii(dot)),
        (Value::Board(board, _), _) => variant::write(writer, out, board, row),
        (board, _) => write_line(out, board, dot, b"\n"),
    }
    if format == Format::Pretty && !matches!(row.value(Column::Caption), Value::Empty) {
        out.push(b"\n");
        write_comment(out, row.value(Column::Caption));
    }
}

/// Writes `puzzle,solution`, and counts the puzzle.
pub(super) fn write_golf(writer: &Writer, page: &mut Page, row: &dyn Row) {
    let (out, puzzle) = (&mut page.text, board(row, Column::Puzzle));
    if let Value::Empty = puzzle {
        return write_comment(out, row.value(Column::Note));
    }
    write_line(out, puzzle, writer.blank.unwrap_or(b'0'), b",");
    write_line(out, row.value(Column::Solution), b'0', b"\n");
    page.puzzles += 1;
}

/// Writes `puzzle ED=7.2/1.5/1.5`, with nothing for a value that is not known.
pub(super) fn write_serate(writer: &Writer, Page { text: out, .. }: &mut Page, row: &dyn Row) {
    if let Value::Empty = row.value(Column::Level) {
        return write_comment(out, row.value(Column::Note));
    }
    let [rating, pearl, diamond] =
        [Column::Rating, Column::Pearl, Column::Diamond].map(|column| row.value(column));
    write_line(out, board(row, Column::Puzzle), writer.blank.unwrap_or(b'.'), b" ");
    writeln!(out, "ED={rating}/{pearl}/{diamond}");
}

pub(super) fn write_prose(writer: &Writer, Page { text: out, .. }: &mut Page, row: &dyn Row) {
    write!(out, "{}", writer.heading.text(row.value(Column::File), row.value(Column::Line)));
    match row.value(Column::Prose) {
        Value::Empty => write_comment(out, row.value(Column::Note)),
        prose => write!(out, "{prose}"),
    }
}

/// What says in prose which record follows.
#[derive(Clone, Copy, Debug, Default)]
pub enum Heading {
    /// Nothing, since the user has just typed the only one.
    #[default]
    None,
    Line,
    FileAndLine,
}

impl Heading {
    pub fn text(self, file: impl Display, line: impl Display) -> String {
        match self {
            Self::None => String::new(),
            Self::Line => format!("# line {line}\n"),
            Self::FileAndLine => format!("# {}:{line}\n", Printable(file)),
        }
    }
}

/// Pencil marks stand for their puzzle, in one line: it is their only layout that loses nothing.
fn board(row: &dyn Row, column: Column) -> Value<'_> {
    match (column == Column::Puzzle).then(|| row.value(Column::Candidates)) {
        Some(marks @ Value::Candidates(_)) => marks,
        _ => row.value(column),
    }
}

/// A board under its rules, unless there is none or it is too large.
fn constraint_string(board: Value<'_>, rules: Value<'_>) -> Option<String> {
    let puzzle = match (board, rules) {
        (Value::Board(board, _), Value::Rules(rules, _)) => {
            Variant::new(board.clone(), rules.clone()).ok()?
        }
        (Value::Grid(grid), _) => grid.into(),
        (Value::Candidates(marks), _) => Variant::of_marks(marks),
        _ => return None,
    };
    puzzle.to_constraint_string()
}

fn write_comment(out: &mut Buffer, text: Value<'_>) {
    writeln!(out, "# {}", Printable(text));
}

/// A board on one line, and what comes `after` it.
fn write_line(out: &mut Buffer, board: Value<'_>, blank: u8, after: &[u8]) {
    match board {
        Value::Grid(grid) if plain::push(out, Value::Spelled(grid, blank)) => {}
        Value::Board(board, _) => board.spell(blank, |text| out.push(text)),
        other => write!(out, "{other}"),
    }
    out.push(after);
}

/// Nine rows of nine cells.
fn write_rows(out: &mut Buffer, cells: [u8; 81]) {
    let mut text = [b' '; 2 * 81];
    for (pair, cell) in text.chunks_exact_mut(2).zip(cells) {
        pair[0] = cell;
    }
    for row in text.chunks_exact_mut(2 * 9) {
        row[2 * 9 - 1] = b'\n';
    }
    out.push(&text);
}

/// The board with its boxes drawn.
fn write_boxed(out: &mut Buffer, cells: [u8; 81]) {
    const BELOW_BAND: [&str; 3] = [
        "├───────┼───────┼───────┤\n",
        "├───────┼───────┼───────┤\n",
        "└───────┴───────┴───────┘\n",
    ];
    out.push("┌───────┬───────┬───────┐\n".as_bytes());
    for (band, below) in cells.chunks(27).zip(BELOW_BAND) {
        for row in band.chunks(9) {
            for triad in row.chunks(3) {
                out.push("│".as_bytes());
                out.push(&[b' ', triad[0], b' ', triad[1], b' ', triad[2], b' ']);
            }
            out.push("│\n".as_bytes());
        }
        out.push(below.as_bytes());
    }
}
