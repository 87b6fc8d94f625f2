//! Sudoku in bulk: solve, validate, rate, explain and generate millions of puzzles.
//!
//! The solver works on one puzzle in each SIMD lane, with the instruction set chosen at run time.
//! So **hand it batches**: a thousand puzzles at once take far less than a thousand calls.
//!
//! ```
//! use ninefold::{Goal, Grid, Solver, Status, solve_all};
//!
//! let puzzle: Grid =
//!     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
//!
//! let outcome = Solver::new().solve(&puzzle);
//! assert_eq!(outcome.status(), Status::Unique);
//! assert!(outcome.solution().unwrap().to_string().starts_with("761934825"));
//!
//! // A batch, on all cores.
//! let outcomes = solve_all(&[puzzle, Grid::EMPTY], Goal::Uniqueness);
//! assert_eq!(outcomes[1].status(), Status::Multiple);
//! # Ok::<(), ninefold::ParseGridError>(())
//! ```
//!
//! # A tour
//!
//! | To | Start at |
//! |---|---|
//! | Hold a puzzle | [`Grid`] for digits, [`Candidates`] for pencil marks; either is a [`Puzzle`] |
//! | Name its parts | [`Cell`], [`Digit`], [`House`], [`CellSet`], [`DigitSet`] |
//! | Read a file in any format | [`Reader`]; [`ReaderBuilder`] chooses columns |
//! | Solve, count or list solutions | [`Solver`], or [`solve_all`] for all cores |
//! | Give hints and explanations | [`Game`], whose every [`Step`] has a [`Technique`] |
//! | Rate | [`Rater`]; its [`Rating`] holds a [`Difficulty`], such as 7.2, and a [`Level`] |
//! | Make puzzles | [`Generator`] with [`Constraints`], and [`Minimizer`] |
//! | Audit a collection | [`Validator`], [`Grid::canonical`], [`PuzzleSet`], [`Transform`] |
//! | Grade predictions | [`grade_all`] and its [`Accuracy`], or [`Score`] for one |
//! | Take other sizes and rules | [`Variant`], of a [`Board`] and [`Rules`]; [`VariantSolver`], [`VariantGenerator`] |
//! | Print a book | `Book`, with the feature `print` |
//!
//! Cells, rows, columns and boxes count from 0 in code, and from 1 when they are displayed.
//!
//! ## Make a puzzle, rate it and explain it
//!
//! ```
//! use std::time::Duration;
//!
//! use ninefold::{Constraints, Game, Generator, Language, Level, Rater};
//!
//! let generator = Generator::new(&Constraints::new().level(Level::Hard), 42)?;
//! let made = &generator.generate(1, Duration::MAX)[0];
//! assert_eq!(Rater::new().rate(&made.puzzle)?.level(), Level::Hard);
//!
//! let mut game = Game::new(&made.puzzle);
//! for step in game.explain() {
//!     println!("{}", step.text(Language::English));
//! }
//! assert_eq!(game.grid(), &made.solution);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! ## Read a collection, and find its disguised copies
//!
//! ```
//! # #[cfg(feature = "io")] {
//! use ninefold::{Equivalence, PuzzleSet, Reader};
//!
//! // `Reader::open` takes a path.
//! let file = "\
//! .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
//! .9.65..417.4.8.2...6....38.64.8....2..9.275.6..39.1...27....19.....7...84.53.9...
//! ";
//! let mut puzzles = Vec::new();
//! for record in Reader::new(file.as_bytes())? {
//!     puzzles.push(record?.puzzle()?);
//! }
//! let earlier = PuzzleSet::new(Equivalence::Symmetry).insert_batch(&puzzles);
//! assert_eq!(earlier, [None, Some(0)]);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Debug builds
//!
//! Unoptimised, the solver is about a thousand times slower. Put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.ninefold]
//! opt-level = 1
//! ```
//!
//! # Cargo features
//!
//! All are on by default. What is left with `default-features = false` is plain Rust, and builds
//! for `wasm32-unknown-unknown`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | The `ninefold` program. The library does not need it. |
//! | `io` | Files: [`Reader`], [`Validator`] and [`grade_all`]. It compiles the C of zstd. |
//! | `ops` | Nothing public. `io` and the JavaScript package build on it. |
//! | `parquet` | Parquet files, for [`Reader`] and for the program. |
//! | `print` | `Book`, `Card` and `Font`: PDF books and SVG pictures of puzzles. |
//!
//! # Promises
//!
//! Apart from the program itself, the library never prints, exits or installs a signal handler.
//! Parallel work runs on the current [rayon] pool, and results are the same on any number of
//! threads and any [`Backend`]. What this documentation shows is stable. What it hides is not, and
//! neither is the wording of hints and errors.

// The rest of the crate has some helpers that only the operations on files call.
#![cfg_attr(not(feature = "io"), allow(dead_code, unused_imports))]

mod audit;
#[cfg(feature = "io")]
mod background;
mod bits;
mod canon;
#[cfg(feature = "io")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod clock;
#[cfg(feature = "ops")]
#[allow(missing_docs)]
mod engine;
mod generate;
mod grid;
#[cfg(feature = "ops")]
mod input;
mod logic;
mod named;
#[cfg(feature = "ops")]
#[allow(missing_docs)]
mod ops;
#[cfg(feature = "ops")]
#[allow(missing_docs)]
mod output;
#[cfg(feature = "ops")]
#[allow(missing_docs)]
mod pipeline;
mod point;
#[cfg(feature = "print")]
mod print;
#[cfg(feature = "ops")]
mod printable;
mod random;
#[cfg(feature = "ops")]
#[allow(missing_docs)]
mod reply;
#[cfg(feature = "ops")]
#[allow(missing_docs)]
mod rows;
mod solver;
#[cfg(feature = "ops")]
mod stored;
mod trial;
mod variant;

pub use audit::{Accuracy, Correctness, Equivalence, Grade, PredictionMistake, PuzzleSet, Score};
#[cfg(feature = "io")]
pub use check::{Validator, Verdict, grade_all};
pub use generate::{ConstraintError, Constraints, Generated, Generator, Minimizer, Progress};
pub use grid::{
    Candidates, Cell, CellSet, Conflict, Digit, DigitSet, Grid, House, HouseKind, Members,
    ParseGridError, ParseSymmetryError, Symmetry, Transform,
};
#[cfg(feature = "io")]
pub use input::{Fault, ReadError, ReadErrorKind, Reader, ReaderBuilder, Record};
pub use logic::{
    Candidate, Diagram, Game, Language, Link, ParseLanguageError, ParseTechniqueError,
    PlayerMistake, Step, Technique, Techniques,
};
pub use logic::{
    Difficulty, Level, ParseDifficultyError, ParseLevelError, RateError, Rater, Rating,
};
#[cfg(feature = "io")]
pub use ops::validate::Problem;
#[cfg(feature = "print")]
pub use print::{Book, Card, Font, Paper, PerPage, PrintError};
pub use solver::{
    Backend, BackendError, Count, Goal, Outcome, Puzzle, Solutions, Solver, Status, solve_all,
};
pub use variant::{
    Board, Marking, Rule, Rules, Symbols, Variant, VariantError, VariantGenerator, VariantOutcome,
    VariantSolver,
};

/// What the program, the Python package, the benchmarks and the tests need beyond the public
/// interface. Nothing here is promised: any release may change it.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::run_command_line;
    pub use crate::grid::{AnyPuzzle, Puzzles};
    pub use crate::logic::stack_svg;
    pub use crate::random::Random;
    pub use crate::solver::count_until;

    #[cfg(feature = "ops")]
    macro_rules! open_up {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }
    #[cfg(feature = "ops")]
    open_up!(engine input ops output pipeline reply rows);
}

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
