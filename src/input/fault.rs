//! Why a record is not a puzzle.

use crate::grid::ParseGridError;
use crate::variant::{Defect, RulesName, Spot, VariantError, Word};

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

const CHOOSE: &str = "choose one with --puzzle-column";
const SET_ASIDE: &str = "set it aside with --rules classic";
const AS_STRING: &str = "state it under `constraints`, as in .Thermo~R1C1~R1C2";
const LOST_DIGITS: &str = "a spreadsheet turned the digits into a number and lost most of them";
const MIX_SIZES: &str = "to mix sizes, give each record a `size`";
const IN_TITLE: &str = "without it the puzzle is not unique; state the rule in the record";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    // The cells of a board.
    #[error("the puzzle is missing")]
    Missing,
    #[error("text, expected {0} cells")]
    Text(usize),
    #[error("{0} cell{s}, expected {1}{advice}", s = if *.0 == 1 { "" } else { "s" },
        advice = if *.0 >= 2 * *.1 { "; a newline may be lost" } else { "" })]
    Length(usize, usize),
    #[error("{0} cells, expected {1}; leading zeros seem to be stripped, as from a number")]
    LeadingZeros(usize, usize),
    #[error("{LOST_DIGITS}; import the original again, with this column as text")]
    Spreadsheet,
    #[error("a {found}x{found} puzzle, expected {expected}x{expected}; {MIX_SIZES}")]
    OtherSize { found: usize, expected: usize },
    #[error("unexpected '{found}' at {spot}")]
    Stray { found: Word, spot: Spot },
    #[error("{0} is empty, though other blanks are written out")]
    EmptyCell(Spot),
    #[error("the cells are in groups of uneven length; write them as one word or in equal groups")]
    Uneven,
    #[error("a pattern of clues without their digits")]
    Pattern,
    #[error(transparent)]
    Marks(ParseGridError),
    #[error("the struck-out candidate \"{0}\" is not a digit, a row and a column")]
    StruckOut(Word),

    // The rows of a grid.
    #[error("{found} row{}, expected {size}{}", if *found == 1 { "" } else { "s" },
        if 2 * *found > 3 * *size { "; put an empty line between grids" } else { "" })]
    Rows { found: usize, size: usize },
    #[error("row {row}{} has {found} cells, expected {size}",
        line.map(|it| format!(" (line {it})")).unwrap_or_default())]
    RowLength { row: usize, line: Option<u64>, found: usize, size: usize },
    #[error("unexpected '{found}' in row {row} (line {line})")]
    RowStray { row: usize, line: u64, found: Word },

    // The boards of a record.
    #[error("a solution without its puzzle")]
    OnlySolution,
    #[error("the full grid seems to be the solution of a puzzle beside it, which cannot be read")]
    Unread,
    #[error("the count says {0} puzzles, but there are {1}")]
    Count(u64, u64),
    #[error("a map of regions without its puzzle")]
    OnlyRegions,
    #[error("the solution stands where the puzzle should, and the puzzle in its place; swap them")]
    Swapped,
    #[error("a second puzzle in the record; a newline may be lost, or else {CHOOSE}")]
    Crowded,
    #[error("\"{0}\" holds a second puzzle; {CHOOSE}")]
    SecondPuzzle(Word),
    #[error("\"{0}\" holds a second solution, which is wrong; choose with --solution-column")]
    SecondSolution(Word),
    #[error("{0} holds a puzzle; make it a record of its own, or remove it")]
    Outside(&'static str),

    // Rules.
    #[error("the record has a rule ({0}) that cannot be applied; {AS_STRING}, or {SET_ASIDE}")]
    Rule(Word),
    #[error("the record names {0}, but has none; add them, or {SET_ASIDE}")]
    RuleWithoutParts(&'static str),
    #[error("a title or a comment names a rule ({0}), and {IN_TITLE}, or {SET_ASIDE}")]
    RuleInTitle(&'static str),
    #[error("the rule ({0}) on this line belongs to no puzzle; give it to all with --rules")]
    RuleApart(Word),
    #[error(transparent)]
    Variant(#[from] Defect),
    #[error(transparent)]
    Rules(#[from] VariantError),
    #[error("a {0} puzzle, where only classic 9x9 ones are taken; solve, count and rate take it")]
    NotClassic(RulesName),
    #[error("pencil marks cannot have other rules")]
    MarksWithRules,

    // The syntax of a record.
    #[error("a quote is never closed")]
    UnclosedQuote,
    #[error("a quoted field holds another row's puzzle; a stray quote seems to open it")]
    Swallowed,
    #[error("{found} fields, expected {expected}")]
    Fields { found: usize, expected: usize },
    #[error("invalid {0}: {1}")]
    Syntax(&'static str, &'static str),
}
