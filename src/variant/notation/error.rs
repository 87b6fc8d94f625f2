//! Why a link, its JSON, a JSudoku killer or a list of cages cannot be read.

use crate::variant::error::Word;

const EXPORT: &str = "use the puzzle's f-puzzles link or its constraint string";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("there is other text beside the puzzle; give one puzzle by itself")]
    NotAlone,

    // Links.
    #[error("the link has only a short id, and ninefold downloads nothing; {EXPORT}")]
    ShortLink,
    #[error("the link holds SudokuPad's {0} data, which has drawings but no rules; {EXPORT}")]
    OnlyDrawings(&'static str),
    #[error("the data of the link is damaged or cut off; copy the whole link again")]
    Damaged,
    #[error("the data of the link unpacks to more than the limit of 1,048,576 characters")]
    TooLarge,

    // The JSON of f-puzzles.
    #[error("the f-puzzles data is not a JSON object with a square `grid` from 4x4 to 16x16")]
    NoGrid,
    #[error("the f-puzzles key \"{0}\" states a rule that ninefold cannot apply")]
    UnknownKey(Word),
    #[error("the f-puzzles key \"{key}\" has {fault}")]
    Entry { key: &'static str, fault: &'static str },
    #[error("the f-puzzles key \"{key}\" has \"{found}\", which ninefold does not apply")]
    Unknown { key: &'static str, found: Word },
    #[error(
        "a drawing under the f-puzzles key \"{0}\" belongs to no rule that ninefold applies; remove it if it is only decoration"
    )]
    Drawing(&'static str),
    #[error(
        "the ruleset is prose, and the puzzle is not unique without it; remove the ruleset if it adds no rule"
    )]
    Prose,
    #[error(
        "the ruleset is prose, and the --timeout passed before the puzzle proved unique without it; remove the ruleset if it adds no rule"
    )]
    UndecidedProse,

    // Killers.
    #[error(
        "a JSudoku killer must start like 3x3::k: or 3x3:d:k:, followed by a number and a colon for each cell"
    )]
    JSudoku,
    #[error("the JSudoku killer gives cage {0} two sums")]
    TwoSums(u32),
    #[error("cage {0} is not written like {{\"sum\":15,\"cells\":[\"r1c1\",\"r1c2\"]}}")]
    CageObject(usize),
    #[error("the cells of the cages may count from 0 or from 1; name them like \"r1c1\"")]
    CageOrigin,
}
