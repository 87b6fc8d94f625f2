//! A board as it was written, and what it seems to be by its content alone.

use super::{CellRun, Spelling};
use crate::grid::Candidates;
use crate::input::Flaw;
use crate::variant::Board;
use crate::variant::notation::{Notated, Notation};

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Digits(Board),
    Marks(Box<Candidates>),
    /// A puzzle that brings its own size and rules.
    Whole(Box<Notated>),
    /// A map of regions, which may be damaged.
    Regions(String),
}

/// What a board looks like. The earlier in this list, the likelier it is to be a record's puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// With many blanks, whether sound or damaged.
    Puzzle,
    /// A solution with a few blanks, or a puzzle that is nearly done.
    NearlyFull,
    /// Without a digit: a killer's givens, or what holds the place of a solution.
    Empty,
    /// A damaged solution, or a small part of any board.
    Remnant,
    Full,
    Regions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub content: Result<Content, Flaw>,
    pub likeness: Likeness,
    /// How many cells it has, and how many of those are blank.
    pub cells: usize,
    pub blanks: usize,
    /// As it stood, if it is damaged or in a notation.
    pub text: String,
}

impl Default for Written {
    fn default() -> Self {
        Self::of_text(Flaw::Missing, "")
    }
}

impl Written {
    pub fn of_board(board: Board) -> Self {
        let cells = board.values().len();
        let blanks = cells - board.clue_count();
        let likeness = match blanks {
            0 => Likeness::Full,
            _ if blanks == cells => Likeness::Empty,
            _ if 5 * blanks <= cells => Likeness::NearlyFull,
            _ => Likeness::Puzzle,
        };
        Self { content: Ok(Content::Digits(board)), likeness, cells, blanks, text: String::new() }
    }

    pub fn of_marks(marks: Candidates) -> Self {
        let (content, likeness) = (Ok(Content::Marks(marks.into())), Likeness::Puzzle);
        Self { content, likeness, ..Self::of_board((&marks.givens()).into()) }
    }

    /// A link or a constraint string. Sound or not, it can be nothing but a puzzle.
    pub(super) fn of_notation(notation: Notation, text: &str, spelling: Spelling) -> Self {
        let content = notation.read(text).map(|it| Content::Whole(it.into())).map_err(Flaw::from);
        let cells = spelling.cells();
        Self { content, likeness: Likeness::Puzzle, cells, blanks: cells, text: text.into() }
    }

    /// What stands where a board should, and has no cells.
    pub fn of_text(flaw: Flaw, text: &str) -> Self {
        let (content, likeness) = (Err(flaw), Likeness::Remnant);
        Self { content, likeness, cells: 0, blanks: 0, text: text.into() }
    }

    pub(super) fn of_cells(run: &CellRun, spelling: Spelling) -> Self {
        let (cells, size) = (run.len(), spelling.size);
        if cells.abs_diff(size * size) <= size / 2 && is_region_map(&run.codes, size) {
            let (content, text) = (Ok(Content::Regions(run.text())), run.text());
            return Self { content, likeness: Likeness::Regions, cells, blanks: 0, text };
        }
        run.to_board(spelling).map_or_else(|it| Self::damaged(it, run, spelling), Self::of_board)
    }

    pub(super) fn damaged(flaw: Flaw, run: &CellRun, spelling: Spelling) -> Self {
        let (cells, blanks, size) = (run.len(), run.blanks(), spelling.size);
        let board = Self { cells, blanks, ..Self::of_text(flaw, &run.text()) };
        let is_open = board.is_nearly_whole(spelling) && blanks.max(run.strays) > size;
        if is_open { Self { likeness: Likeness::Puzzle, ..board } } else { board }
    }

    /// Its givens if they are all of it, or else its text as it stood.
    pub fn to_text(&self) -> String {
        let givens = self.givens().filter(|_| self.whole().is_none());
        givens.map_or_else(|| self.text.clone(), |it| it.to_string())
    }

    /// Whether it has too many cells to be a hash or a serial number.
    pub fn is_nearly_whole(&self, spelling: Spelling) -> bool {
        5 * self.cells >= 4 * spelling.cells()
    }

    /// Whether it is plainly meant for a puzzle of this size, sound or not.
    pub fn is_meant_for(&self, spelling: Spelling) -> bool {
        match self.content {
            Ok(Content::Regions(_)) | Err(Flaw::OtherSize { .. }) => false,
            Ok(_) | Err(Flaw::Spreadsheet | Flaw::Marks(_) | Flaw::LeadingZeros(..)) => true,
            Err(Flaw::Length(found, all)) if self.is_joined() => found % all == 0 && all == 81,
            Err(Flaw::Rows { found, size: 9 }) => found > 4,
            Err(_) => self.cells.abs_diff(spelling.cells()) <= spelling.size,
        }
    }

    /// Its digits, unless it is damaged or something else.
    pub fn digits(&self) -> Option<&Board> {
        if let Ok(Content::Digits(board)) = &self.content { Some(board) } else { None }
    }

    pub fn whole(&self) -> Option<&Notated> {
        if let Ok(Content::Whole(whole)) = &self.content { Some(whole) } else { None }
    }

    /// Whether it is a puzzle that other numbers would hardly make by chance.
    pub fn is_clean_puzzle(&self) -> bool {
        self.likeness == Likeness::Puzzle && self.cells >= self.blanks + 4 && self.is_clean()
    }

    /// Whether it is sound, and repeats no digit in a row or a column.
    pub(super) fn is_clean(&self) -> bool {
        self.digits().is_some_and(|board| board.repeats_in_lines() == 0)
    }

    /// Whether it has the cells of two boards or more.
    pub fn is_joined(&self) -> bool {
        matches!(self.content, Err(Flaw::Length(found, expected)) if found >= 2 * expected)
    }

    pub fn is_like_solution(&self) -> bool {
        matches!(self.likeness, Likeness::Full | Likeness::NearlyFull)
    }

    /// Whether it is a damaged board that had no blanks.
    pub fn is_ruined_solution(&self, spelling: Spelling) -> bool {
        let is_long = self.is_nearly_whole(spelling) || self.cells >= 20 && self.blanks == 0;
        self.likeness == Likeness::Remnant && is_long
    }

    /// Whether its rows or columns repeat so many digits that it marks or counts something.
    pub fn is_tally(&self) -> bool {
        let is_mask = |it: &Board| it.clue_count() > 1 && it.values().iter().all(|&it| it <= 1);
        self.digits().is_some_and(|board| board.repeats_in_lines() > board.size() || is_mask(board))
    }

    /// Whether it is sound, and has most of the givens of `puzzle` in their places.
    pub fn keeps_givens_of(&self, puzzle: &Self) -> bool {
        let (Some(board), Some(givens)) = (self.givens(), puzzle.givens()) else { return false };
        let is_kept = |(own, given): &(&u8, &u8)| **given != 0 && own == given;
        let kept = board.values().iter().zip(givens.values()).filter(is_kept).count();
        board.size() == givens.size() && 10 * kept >= 9 * givens.clue_count()
    }

    /// Of pencil marks, those are the cells with one candidate.
    pub fn givens(&self) -> Option<Board> {
        match &self.content {
            Ok(Content::Marks(marks)) => Some((&marks.givens()).into()),
            Ok(Content::Whole(whole)) => Some(whole.puzzle.givens().clone()),
            _ => self.digits().cloned(),
        }
    }
}

/// Whether these symbols lie in patches of about this size, unlike the digits of any board.
pub fn is_region_map(symbols: &[u8], size: usize) -> bool {
    let joints = |step| symbols.iter().skip(step).zip(symbols).filter(|(a, b)| a == b).count();
    let (across, down, cells) = (joints(1), joints(size), symbols.len());
    // The numbers of the cells' rows, or of their columns, are stripes. A lost symbol shifts the
    // rows.
    let both_ways = down > 0 && 2 * (across + down) >= cells;
    let has_patches = if cells == size * size { both_ways } else { 4 * across >= cells };
    let is_patch = |&it: &u8| memchr::memchr_iter(it, symbols).count() <= size + size.div_ceil(4);
    across > 0 && has_patches && symbols.iter().all(is_patch)
}
