//! What a board seems to be, by its content alone.

use super::rules::{self, REGIONS};
use crate::grid::{AnyPuzzle, Grid, cell_value};
use crate::input::fault::Flaw;

/// A shorter text is never taken for a damaged board.
pub const SHORTEST_BOARD: usize = 20;
/// More cells than this are surely a board, rather than a hash or a serial number.
pub const LONGEST_HASH: usize = 64;

/// With more of one digit, a board is neither a puzzle nor a solution.
pub const MOST_OF_A_DIGIT: u8 = 16;

/// A board, or why the cells that stand for it make none.
pub type MaybeBoard = Result<AnyPuzzle, Flaw>;

/// In falling order of the claim to be a record's puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// With many blanks, whether sound or damaged.
    Puzzle,
    /// A solution with a few blanks, or a puzzle that is nearly done.
    NearlyFull,
    /// A damaged solution, a piece of any board, or one that is all blank.
    Scrap,
    Full,
    Regions,
}

impl Likeness {
    #[inline(always)]
    pub fn of(grid: &Grid) -> Self {
        match grid.clue_count() {
            0 => Self::Scrap,
            1..=64 => Self::Puzzle,
            _ if rules::is_region_map(grid.values()) => Self::Regions,
            81 => Self::Full,
            _ => Self::NearlyFull,
        }
    }
}

/// A board that was seen where no name tells what it is.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub board: MaybeBoard,
    pub likeness: Likeness,
    /// The length of its text.
    pub length: usize,
}

impl Sighting {
    pub fn new(board: MaybeBoard, text: &[u8]) -> Self {
        let is_blank = |byte: &&u8| cell_value(char::from(**byte)) == Some(0);
        let likeness = match board {
            Ok(AnyPuzzle::Givens(grid)) => Likeness::of(&grid),
            Ok(AnyPuzzle::Marks(_)) => Likeness::Puzzle,
            Err(_) if rules::is_region_map(text) => Likeness::Regions,
            Err(Flaw::Text | Flaw::Missing) => Likeness::Scrap,
            Err(_) if text.len() > LONGEST_HASH && text.iter().filter(is_blank).count() > 8 => {
                Likeness::Puzzle
            }
            Err(_) => Likeness::Scrap,
        };
        Self { board, likeness, length: text.len() }
    }

    pub fn is_like_solution(&self) -> bool {
        matches!(self.likeness, Likeness::Full | Likeness::NearlyFull)
    }

    /// Whether one digit fills it, so that it marks or counts something.
    pub fn is_mask(&self) -> bool {
        let Ok(AnyPuzzle::Givens(grid)) = self.board else { return false };
        let count = |digit| grid.values().iter().filter(|&&value| value == digit).count();
        (1..=9).any(|digit| count(digit) > MOST_OF_A_DIGIT.into())
    }

    /// Whether it is at least a damaged board, rather than text or nothing.
    pub fn has_cells(&self) -> bool {
        !matches!(self.board, Err(Flaw::Text | Flaw::Missing))
    }

    /// The board as a record's puzzle, which a map of regions cannot be.
    pub fn as_puzzle(&self) -> MaybeBoard {
        if self.likeness == Likeness::Regions { Err(Flaw::Rule(REGIONS)) } else { self.board }
    }
}

/// Whether `text` has room for a board, or for regions in letters. This is quick, and errs on the side
/// of yes.
#[inline]
pub fn could_hold_board(text: &[u8]) -> bool {
    let is_cell = |&&byte: &&u8| matches!(byte, b'*' | b'-'..=b'9' | b'_' | b'x' | b'X' | 0x80..);
    text.len() > LONGEST_HASH
        && (text.iter().filter(is_cell).count() > LONGEST_HASH || rules::has_patches(text))
}
