//! Finding the answer in a model's reply.
//!
//! ```text
//! reply -> the model's own text -> its answer -> runs of cells -> grids -> the last
//!              (structure)           (tags)          (runs)       (grids)
//! ```

#[cfg(feature = "io")]
mod columns;
#[cfg(feature = "io")]
mod file;
mod grids;
mod markup;
mod numbers;
mod runs;
mod structure;
mod tags;

use std::str::FromStr;

#[cfg(feature = "io")]
pub use {columns::NAME_THE_COLUMN, file::read_predictions};

use self::tags::TaggedReply;
use crate::engine::Digits;
use crate::input::{lone_board, normalize};
use crate::named::named_enum;
use crate::variant::{Board, Cells};

const TWO_GRIDS: &str = "two grids, expected one";
const NEGATIVE: &str = "a negative number or a fraction";
/// A longer text is not searched for a board in an unusual form.
const LONGEST_BOARD: usize = 8 << 10;

named_enum! {
    /// Which of the grids in a reply is its answer. A grid in its reasoning never is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Extract {
        /// The last, if no full grid differs from it.
        #[default]
        Only = "only",
        /// The last, within the last tags if there are any.
        Last = "last",
        /// The only one in the last `<answer>`.
        Tags = "tags",
    }
}

impl FromStr for Extract {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(name)
            .ok_or_else(|| format!("extract is {name:?}; choose from {}", Self::names()))
    }
}

/// The board that `reply` gives for a puzzle with these `givens`, or why there is none.
#[inline]
pub fn read_reply<B: Digits>(reply: &str, extract: Extract, givens: &B) -> Result<B, String> {
    match givens.read_like(reply).filter(|_| extract != Extract::Tags) {
        Some(board) => Ok(board),
        None => find_answer(reply, extract, &givens.to_board()).map(B::from_board),
    }
}

/// The answer in a reply that is more than a bare board.
fn find_answer(reply: &str, extract: Extract, givens: &Board) -> Result<Board, String> {
    let own = structure::own_text(reply)?;
    if let Some(best) = numbers::best_digits(&own, givens).filter(|_| extract != Extract::Tags) {
        return Ok(best);
    }
    let tagged = TaggedReply::new(&normalize(own.as_bytes()));
    let answer = tagged.answer(extract).ok_or("no <answer> tag")?;
    let answer = &*structure::own_text_of_block(answer)?;
    let mut grids = grids::grids_in(answer, givens);
    let is_restated = |grid: &Result<Board, _>| grid.as_ref() == Ok(givens);
    if !grids.iter().all(is_restated) {
        grids.retain(|grid| !is_restated(grid));
    }
    let has_sound = grids.iter().any(Result::is_ok);
    let last = match grids.pop() {
        Some(last) if has_sound => last?,
        damaged => return read_unusual(answer, damaged.and_then(Result::err), givens),
    };
    let others = match extract {
        Extract::Last => Vec::new(),
        Extract::Only if answer.len() < tagged.text.len() => grids::grids_in(&tagged.text, givens),
        _ => grids,
    };
    let contradicts = |it: &Board| *it != last && it != givens && (it.is_full() || !last.is_full());
    if others.iter().flatten().any(contradicts) { Err(TWO_GRIDS.into()) } else { Ok(last) }
}

/// A board in any other form that a puzzle may have, or else the `fault` of the last grid.
fn read_unusual(answer: &str, fault: Option<String>, givens: &Board) -> Result<Board, String> {
    let what = if answer.trim().is_empty() { "empty" } else { "text" };
    let none = || format!("{what}, expected {} cells", givens.values().len());
    match (answer.len() <= LONGEST_BOARD).then(|| lone_board(answer, givens)).flatten() {
        // The reader of puzzles forgives too much to accept a full grid in rows that ours refused.
        Some(Ok(board)) if !board.is_full() || !answer.trim().contains([' ', ',', '\n', '-']) => {
            Ok(board.in_symbols(givens.symbols()))
        }
        Some(Err(other)) if fault.as_deref() != Some(NEGATIVE) => Err(other.to_string()),
        _ => Err(fault.unwrap_or_else(none)),
    }
}

/// The board of these codes, in the symbols of the `givens` or else in those that they show.
fn board_of(codes: &[u8], givens: &Board) -> Result<Board, String> {
    let read = |symbols| Board::read(&Cells(codes.into()), givens.size(), symbols);
    let board = read(Some(givens.symbols())).or_else(|defect| read(None).or(Err(defect)));
    board.map(|it| it.in_symbols(givens.symbols())).map_err(|defect| defect.to_string())
}
