//! One kind of puzzle above the two solvers.
//!
//! An operation is written once, for any [`Sudoku`], and is compiled twice: for [`Classic`]
//! puzzles, which keep their fixed sizes and their lanes, and for every other [`Variant`]. Only
//! this folder knows how the two differ.

mod answer;
mod classic;
mod digits;
mod repair;
mod solution_digits;
mod variant;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::ControlFlow;

pub use answer::Answer;
pub use classic::Classic;
pub use digits::Digits;
pub use repair::{Repaired, repair};
pub use solution_digits::true_candidates;

use crate::audit::{Equivalence, Key};
use crate::canon::minlex::Minlex;
use crate::grid::{AnyPuzzle, Symmetry};
use crate::input::{Fault, Records};
pub use crate::logic::Stop;
use crate::logic::{Game, Level, Rater};
use crate::random::Random;
use crate::rows::Row;
use crate::solver::{Count, Goal};
use crate::variant::{Halt, Variant};

/// Work on one puzzle was given up.
#[derive(Clone, Copy)]
pub struct Halted;

/// A result for each puzzle, up to the one at which the run was given up.
pub type PerPuzzle<T> = Vec<Result<T, Halted>>;

/// What is shown some solutions, and says whether it wants more.
pub type Visitor<'a, B> = &'a mut dyn FnMut(&[B]) -> ControlFlow<()>;

/// Unique puzzles whose clues are to be tried.
pub struct UniquePuzzles<'a, P: Sudoku> {
    /// Each with its solution.
    pub puzzles: Vec<(P, &'a P::Board)>,
    /// Groups of clues go together.
    pub symmetry: Symmetry,
    pub stop: Stop<'a>,
}

/// A puzzle, with all that operations ask of it. Cells count from 0 in reading order, and the value
/// 0 is a blank. As a row it has the columns that state it.
pub trait Sudoku: Clone + Row + 'static {
    type Board: Digits;
    type Outcome: Answer<Board = Self::Board>;
    type Solver;
    type Mistake: Display;

    /// Only classic puzzles have hints, and rows so short that the writer has an unrolled path for
    /// them. What a test of this skips is not compiled for the other kind.
    const IS_CLASSIC: bool;

    fn givens(&self) -> &Self::Board;

    /// Gives a cell this value in the place of any other.
    fn set(&mut self, cell: usize, value: u8);

    /// Whether its pencil marks, if it has any, leave a cell this value.
    fn allows(&self, _cell: usize, _value: u8) -> bool {
        true
    }

    /// The puzzle, if the techniques and the ratings of classic Sudoku apply to it.
    fn to_classic(&self) -> Option<AnyPuzzle>;

    /// Its givens and its rules, without pencil marks.
    fn to_variant(&self) -> Cow<'_, Variant>;

    /// Which rule the givens break.
    fn conflict(&self) -> Option<String>;

    /// Why `board` does not solve it.
    fn mistake(&self, board: &Self::Board) -> Option<Self::Mistake>;

    /// A random disguise, and its `solution` moved alike.
    fn disguised(
        &self,
        solution: Option<&Self::Board>,
        random: &mut Random,
    ) -> (Self, Option<Self::Board>);

    /// Its canonical form and the number of its automorphisms, unless it is too symmetric.
    fn canonical(&self, minlex: &mut Minlex) -> Option<(Self, u64)>;

    /// A key that its equivalents share and no other puzzle does, unless it is too symmetric. Only
    /// [`Equivalence::Solution`] needs its `outcome`.
    fn key(&self, by: Equivalence, outcome: Option<&Self::Outcome>) -> Option<Key>;

    /// The level of a puzzle that is unique.
    fn level(&self, rater: &mut Rater, halt: Halt) -> Result<Level, Halted> {
        let classic = self.to_classic().map(|puzzle| rater.level(&puzzle, Level::Extreme));
        classic.or_else(|| self.to_variant().level_until(halt)).ok_or(Halted)
    }

    /// A game of it, if it has hints.
    fn game(&self, _outcome: &Self::Outcome) -> Option<Game> {
        None
    }

    /// Overwrites `outcomes` with one for each puzzle.
    fn solve(
        solver: &mut Self::Solver,
        puzzles: &[Self],
        goal: Goal,
        stop: Stop,
        outcomes: &mut Vec<Self::Outcome>,
    );

    /// Its solutions up to `limit`, or those so far if it is halted.
    fn count(&self, solver: &mut Self::Solver, limit: u64, halt: Halt) -> Count;

    /// Shows `visit` all its solutions, a few at a time, until that breaks.
    fn list(
        &self,
        solver: &mut Self::Solver,
        halt: Halt,
        visit: Visitor<Self::Board>,
    ) -> Result<(), Halted>;

    /// The values of any solution. If a search is slow, `random` makes it find a different one each
    /// time, so that fewer are needed.
    fn any_solution(
        &self,
        solver: &mut Self::Solver,
        random: &mut Random,
        halt: Halt,
    ) -> Result<Option<Vec<u8>>, Halted>;

    /// Each puzzle without the clues that it does not need, which go in the order of `seed`.
    fn minimize(solver: &mut Self::Solver, all: UniquePuzzles<Self>, seed: u64) -> PerPuzzle<Self>;

    /// For each puzzle, the first clues that it does not need, if there are any.
    fn spare_clues(solver: &mut Self::Solver, all: UniquePuzzles<Self>) -> PerPuzzle<Vec<usize>>;

    // The rest work on `records` whose puzzles are all of this kind. Only `stored` may copy one.

    fn stored(records: &Records, index: usize) -> Cow<'_, Self>;

    fn stored_givens<'a>(
        records: &'a Records,
    ) -> impl Fn(usize) -> &'a Self::Board + Copy + use<'a, Self>;

    /// The solution that came with it.
    fn stored_label(records: &Records, index: usize) -> Option<Result<&Self::Board, Fault>>;

    /// As [`Sudoku::solve`].
    fn solve_stored(
        solver: &mut Self::Solver,
        records: &Records,
        goal: Goal,
        stop: Stop,
        outcomes: &mut Vec<Self::Outcome>,
    );

    /// As [`Sudoku::count`] for each, if that is faster than one by one.
    fn count_stored(_: &mut Self::Solver, _: &Records, _limit: u64, _: Stop) -> Option<Vec<Count>> {
        None
    }
}
