//! Why a board or its rules make no puzzle.

use std::fmt;

use super::constraint::Type;
use super::notation::Unreadable;
use super::rule::Rule;
use super::spot::Spot;

/// Why a [`Board`](super::Board), some [`Rules`](super::Rules) or a request for puzzles is
/// invalid. It displays as the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct VariantError(#[from] pub(crate) Defect);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    #[error("the size is {0}, but a board has 4 to 25 cells on a side")]
    Size(usize),
    #[error("{0} cells make no board from 4x4 to 25x25")]
    NotSquare(usize),
    #[error("{found} cells, expected {expected}")]
    Length { found: usize, expected: usize },
    #[error("{found} at {spot} is beyond the digits of this {size}x{size} puzzle")]
    Beyond { found: Word, spot: Spot, size: u8 },
    #[error("unexpected {found:?} at {spot}; if it is a digit, list the digits with --symbols")]
    Symbol { found: char, spot: Spot },
    #[error("0 may be a digit or a blank here; list the digits with --symbols, as in 0-F or 1-G")]
    Ambiguous,
    #[error("expected `numbers`, a range such as 0-F, or 4 to 25 different letters and figures")]
    Symbols,
    #[error("there are too few symbols for a {0}x{0} puzzle, which has {0} digits")]
    FewSymbols(usize),
    #[error(
        "a {0}x{0} puzzle has no boxes, so it needs regions; give them with --regions, or generate with --jigsaw"
    )]
    NoBoxes(usize),
    #[error(
        "boxes of {rows}x{columns} do not fit a {size}x{size} puzzle, whose boxes have {size} cells"
    )]
    Boxes { rows: usize, columns: usize, size: u8 },
    #[error("the regions have {found} cells, expected {expected}")]
    RegionCells { found: usize, expected: usize },
    #[error("the region at {spot} has {found} cells, expected {size}")]
    RegionSize { spot: Spot, found: usize, size: u8 },
    #[error(
        "the rule \"{0}\" is none of diagonal, windoku, disjoint, anti-knight and anti-king; put thermometers, arrows and the like in a column named `constraints`"
    )]
    UnknownRule(Word),
    #[error("a {size}x{size} puzzle cannot have the rule {rule}, which needs {needs}")]
    Unfit { rule: Rule, needs: &'static str, size: u8 },
    #[error("cage {0} is not written like 15=r1c1+r1c2")]
    CageSpelling(usize),
    #[error("cage {0} has a cell that is off the board")]
    OffBoard(usize),
    #[error("cages overlap at {0}")]
    Overlap(Spot),
    #[error("the cage at {spot} cannot add up to {sum} with {cells} different digits")]
    CageSum { spot: Spot, sum: u32, cells: usize },
    #[error(
        "the cages cover the board and add up to {found}, but a full board adds up to {expected}"
    )]
    Total { found: u32, expected: u32 },
    #[error(
        "the constraint \"{0}\" has a type that ninefold does not know, so it cannot be applied; \
         check its spelling and capitals against docs/constraints.md"
    )]
    UnknownConstraint(Word),
    #[error("\"{found}\" is not written like {}, or does not fit a {size}x{size} board", kind.example(*size))]
    ConstraintSpelling { found: Word, kind: Type, size: u8 },
    #[error(
        "\"{found}\" in the constraint {kind} is no cell of a {size}x{size} board; write cells like R1C2, with a to g for 10 to 16"
    )]
    ConstraintCell { found: Word, kind: Type, size: u8 },
    #[error("the constraint {kind} needs {demand}")]
    ConstraintDemand { kind: Type, demand: &'static str },
    #[error(
        "the Shape \"{0}\" must be a square from 4x4 to 16x16 whose digits start at 1, as in .Shape~6x6"
    )]
    Shape(Word),
    #[error("the Shape \"{0}\" does not match the size of this {1}x{1} puzzle")]
    OtherShape(Word, usize),
    #[error("a {0}x{0} puzzle cannot have constraints, because they work only up to 16x16")]
    LargeWithConstraints(usize),
    #[error(
        "the constraints are too long; they may have 8,192 arguments in all, and 256 cells each"
    )]
    ManyConstraints,
    #[error(transparent)]
    Notation(#[from] Unreadable),
    #[error("\"{0}\" is none of thermo, arrow, kropki, xv, whisper, renban, even-odd and sandwich")]
    UnknownMarking(Word),
    #[error("no {0}x{0} grid obeys these rules")]
    NoGrid(usize),
    #[error("a {size}x{size} puzzle cannot have that number of clues; choose {fewest} to {}", size * size)]
    Clues { size: usize, fewest: usize },
    #[error("every 4x4 puzzle without further rules is easy; choose that level or a larger size")]
    AlwaysEasy,
}

/// The start of a word, for a message that must be `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word([u8; 28]);

impl Word {
    pub fn new(text: &str) -> Self {
        let shown = String::from_iter(text.chars().take(29).map(|it| match it.is_control() {
            true => it.escape_debug().to_string(),
            false => it.to_string(),
        }));
        let mut bytes = [0; 28];
        let (kept, mark) = if shown.len() > 28 {
            (shown.floor_char_boundary(25), "...")
        } else {
            (shown.len(), "")
        };
        bytes[..kept + mark.len()].copy_from_slice([&shown[..kept], mark].concat().as_bytes());
        Self(bytes)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.0).trim_end_matches('\0'))
    }
}
