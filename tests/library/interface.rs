//! Promises that no signature shows, and that a private field could break unseen.

use std::error::Error;
use std::fmt::Debug;

use ninefold::*;

/// Fails to compile unless each type has the bounds.
macro_rules! assert_bounds {
    ([$($bounds:tt)+]: $($Type:ty),+ $(,)?) => {
        const _: () = {
            const fn holds<T: $($bounds)+>() {}
            $(holds::<$Type>();)+
        };
    };
}

assert_bounds!([Copy + Debug + Eq + Send + Sync]:
    Backend, Candidate, Candidates, Cell, CellSet, Count, Difficulty, Digit, DigitSet, Equivalence,
    Goal, Grid, House, Language, Level, Link, Outcome, PlayerMistake, Rating, Score, Status,
    Symmetry, Technique, Techniques, Transform,
);
assert_bounds!([Clone + Debug + Send + Sync]:
    Constraints, Diagram, Game, Generated, Generator, Minimizer, PuzzleSet, Record, Solver, Step,
);
assert_bounds!([Clone + Debug + Send + Sync]:
    Board, Marking, Rule, Rules, Symbols, Variant, VariantGenerator, VariantOutcome, VariantSolver,
);
assert_bounds!([Debug + Send]: Rater, Reader, Solutions<'static>);
assert_bounds!([Error + Send + Sync + 'static]:
    BackendError, Conflict, ConstraintError, Fault, ParseDifficultyError, ParseGridError,
    ParseLanguageError, ParseLevelError, ParseSymmetryError, ParseTechniqueError,
    PredictionMistake, RateError, ReadError, VariantError,
);
#[cfg(feature = "print")]
assert_bounds!([Clone + Debug + Send + Sync]: Book, Card, Font, Paper, PerPage, PrintError);

#[test]
fn places_count_from_0_in_code_and_from_1_on_display() {
    let cell = Cell::at(3, 4).unwrap();
    assert_eq!(cell.to_string(), "r4c5");
    assert_eq!(cell.houses().map(House::index_in_kind), [3, 4, 4]);
    assert_eq!(cell.houses().map(|house| house.to_string()), ["row 4", "column 5", "box 5"]);
}
