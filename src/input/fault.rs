//! Why a record is not a puzzle.

use crate::grid::{Cell, ParseGridError};
use crate::variant::{Defect, Kind, VariantError};

/// Why one record is not a puzzle. It displays as the cause.
///
/// ```
/// let record = ninefold::Reader::new(&[b'.'; 80][..])?.next().unwrap()?;
/// assert_eq!(record.puzzle().unwrap_err().to_string(), "80 cells, expected 81");
/// # Ok::<(), ninefold::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Fault(pub(super) Flaw);

impl Fault {
    /// That of a number in an array which is no digit.
    #[doc(hidden)]
    pub fn of_number(number: f64, cell: Cell) -> Self {
        Self(Flaw::Number(number.to_bits(), cell))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error(transparent)]
    Cells(#[from] ParseGridError),
    #[error("{number} at {1}, expected 0 to 9", number = f64::from_bits(*.0))]
    Number(u64, Cell),
    #[error("the puzzle is missing")]
    Missing,
    #[error("empty, expected 81 cells")]
    Empty,
    #[error("two grids, expected one")]
    TwoGrids,
    #[error("text, expected 81 cells")]
    Text,
    #[error("81 cells in groups of uneven length, so that some may be other numbers")]
    Uneven,
    #[error("{0} is empty, though other blanks are written out")]
    EmptyCell(Cell),
    #[error("a solution without its puzzle")]
    OnlySolution,
    #[error("solutions that stand apart from the puzzles cannot all be paired; write JSON Lines")]
    Unpaired,
    #[error("this solution does not fit the puzzle above it")]
    Unfitting,
    #[error("the solution stands where the puzzle should, and the puzzle in its place")]
    Swapped,
    #[error("a second puzzle in the record; a newline may be lost")]
    Crowded,
    #[error("{0} cells, expected 81; a newline may be lost")]
    Joined(usize),
    #[error("a quoted field holds another row's puzzle; a stray quote seems to open it")]
    Swallowed,
    #[error("another rule ({0}) is named, but cannot be applied; --rules classic sets it aside")]
    Rule(&'static str),
    #[error(transparent)]
    Variant(#[from] Defect),
    #[error("a {0} puzzle, where only classic 9x9 ones are taken")]
    NotClassic(Kind),
    #[error("pencil marks cannot have other rules")]
    MarksWithRules,
    #[error("empty, expected a board")]
    NoPrediction,
    #[error("{found} rows do not make grids of {size}")]
    OtherRows { found: usize, size: usize },
    #[error("the row on line {line} has {found} cells, expected {size}")]
    OtherRow { line: u64, found: usize, size: usize },
    #[error("the struck-out candidates are not each a digit, a row and a column")]
    StruckOut,
    #[error("a pattern of clues without their digits")]
    Pattern,
    #[error("a list of cells (row, column, digit); write each puzzle as its 81 cells")]
    CellList,
    #[error("clauses for a SAT solver")]
    Clauses,
    #[error("{0} puzzles, expected one")]
    Several(usize),
    #[error(
        "a spreadsheet turned the digits into a number and lost most of them; \
         import the original again, with this column as text"
    )]
    Spreadsheet,
    #[error("{0} cells, expected 81; leading zeros seem to be stripped, as from a number")]
    LeadingZeros(usize),
    #[error("a {0}x{0} puzzle, expected 9x9")]
    OtherSize(usize),
    #[error("pencil marks among plain puzzles; keep them in a file of their own")]
    MarksAmongGivens,
    #[error("9 cells, expected 81; if these are rows of a grid, use --input-format grid")]
    RowAmongLines,
    #[error("a solution on a line of its own; --input-format grid pairs it with the puzzle above")]
    SolutionBelow,
    #[error("a quote is never closed")]
    UnclosedQuote,
    #[error("{found} fields, expected {expected}")]
    Fields { found: usize, expected: usize },
    #[error("{0} {rows}, expected 9", rows = if *.0 == 1 { "row" } else { "rows" })]
    Rows(usize),
    #[error("{0} rows do not divide clearly into grids of 9; put an empty line between grids")]
    Undivided(usize),
    #[error("row {row} has {found} cells, expected 9")]
    RowLength { row: usize, found: usize },
    #[error("row {row} (line {line}) has {found} cells, expected 9")]
    LineLength { row: usize, line: u64, found: usize },
    #[error("unexpected {found:?} in row {row} (line {line})")]
    RowCharacter { row: usize, line: u64, found: char },
    #[error("invalid JSON: {0}")]
    Json(&'static str),
}

impl From<VariantError> for Flaw {
    fn from(VariantError(defect): VariantError) -> Self {
        Self::Variant(defect)
    }
}

impl Flaw {
    /// The cause for a puzzle of `found` cells.
    pub(super) fn length(found: usize) -> Self {
        Self::Cells(ParseGridError::Length { found, expected: 81 })
    }
}
