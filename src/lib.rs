//! Sudoku in bulk: solve, validate, rate and generate millions of puzzles.

mod audit;
mod canon;
mod generate;
mod grid;
mod input;
mod logic;
mod output;
mod pipeline;
#[cfg(feature = "print")]
mod print;
mod random;
mod solver;
mod stored;

pub use audit::{Equivalence, Mistake, PuzzleSet, Score};
pub use generate::{ConstraintError, Constraints, Generated, Generator, Minimizer, Progress};
pub use grid::{
    Candidates, Cell, CellSet, Conflict, Digit, DigitSet, Grid, House, HouseKind, Members,
    ParseGridError, ParseSymmetryError, Symmetry, Transform,
};
pub use input::{Fault, ReadError, ReadErrorKind, Reader, Record};
pub use logic::{
    Candidate, Diagram, Game, Language, Link, ParseLanguageError, ParseTechniqueError,
    PlayerMistake, Step, Technique, Techniques,
};
pub use logic::{
    Difficulty, Level, ParseDifficultyError, ParseLevelError, RateError, Rater, Rating,
};
pub use pipeline::solve_all;
#[cfg(feature = "print")]
pub use print::{Book, Card, Font, Paper, PerPage, PrintError};
pub use solver::{Backend, BackendError, Count, Goal, Outcome, Puzzle, Solutions, Solver, Status};

/// What the command line, the benchmarks and the tests need beyond the public interface.
/// Nothing here is promised: any release may change it.
#[doc(hidden)]
pub mod internal {
    /// Sources, chunks and records.
    pub mod input {
        pub use crate::input::*;
    }
    /// Tables, boards and files.
    pub mod output {
        pub use crate::__columns as columns;
        pub use crate::output::*;
    }
    /// Jobs, and running them in parallel.
    pub mod pipeline {
        pub use crate::pipeline::*;
    }
    pub use crate::audit::{Key, KeyMap};
    pub use crate::logic::rate_opening;
    pub use crate::logic::{Remark, game_with_outcome, stack_svg};
    pub use crate::random::Random;
    pub use crate::solver::count_until;
    pub use crate::stored::{NO_PARQUET, StoredType};
}

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
