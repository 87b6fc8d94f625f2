//! Grading a predicted solution.

use crate::grid::{Cell, Conflict, Digit, Grid};
use crate::solver::Puzzle;

/// How well a prediction solves a puzzle.
///
/// Two accuracies are built on it, and they are far apart. *Exact accuracy* is the share of
/// predictions that are [correct](Score::is_correct). *Blank accuracy* is the sum of
/// [`blanks_right`](Score::blanks_right) over the sum of [`blanks`](Score::blanks).
///
/// ```
/// use ninefold::{Cell, Grid, Score, Solver};
///
/// let puzzle: Grid =
///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
/// let outcome = Solver::new().solve(&puzzle);
/// let mut prediction = *outcome.solution().unwrap();
/// prediction.set(Cell::at(0, 0).unwrap(), None);
///
/// let score = Score::new(&puzzle, &prediction, outcome.solution());
/// assert_eq!((score.blanks_right(), score.blanks()), (46, 47));
/// assert_eq!(score.mistake().unwrap().to_string(), "r1c1 is blank");
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    mistake: Option<PredictionMistake>,
    blanks: u8,
    blanks_right: u8,
}

/// Why a predicted grid does not solve a puzzle. See [`Score::mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PredictionMistake {
    /// A given became another digit, or a blank.
    #[error("the given {given} at {cell} was changed")]
    #[non_exhaustive]
    ChangedGiven {
        /// Where it is.
        cell: Cell,
        /// What the puzzle has there.
        given: Digit,
    },
    /// A cell was not filled.
    #[error("{0} is blank")]
    Blank(Cell),
    /// A digit is not among its cell's pencil marks.
    #[error("{digit} is not a candidate of {cell}")]
    #[non_exhaustive]
    NotACandidate {
        /// Where it is.
        cell: Cell,
        /// The digit.
        digit: Digit,
    },
    /// Two equal digits share a house.
    #[error(transparent)]
    Conflict(Conflict),
}

impl Score {
    /// Grades `prediction`. Any valid completion of `puzzle` is correct, with every blank right.
    /// The blanks of any other are right where they agree with `solution`, if there is one.
    pub fn new(puzzle: &impl Puzzle, prediction: &Grid, solution: Option<&Grid>) -> Self {
        let givens = puzzle.to_givens();
        let mistake = PredictionMistake::find(puzzle, prediction);
        let key = if mistake.is_none() { Some(prediction) } else { solution };
        let blanks_right = key.map_or(0, |key| {
            let cells = givens.values().iter().zip(prediction.values()).zip(key.values());
            cells.map(|((&given, got), wanted)| u8::from((given == 0) & (got == wanted))).sum()
        });
        Self { mistake, blanks: 81 - givens.clue_count() as u8, blanks_right }
    }

    /// Whether the prediction is full, obeys the rules and keeps to the puzzle.
    pub fn is_correct(&self) -> bool {
        self.mistake.is_none()
    }

    /// What is wrong with the prediction. A changed given is named before anything else.
    pub fn mistake(&self) -> Option<PredictionMistake> {
        self.mistake
    }

    /// The number of cells that the puzzle leaves to fill.
    pub fn blanks(&self) -> usize {
        self.blanks.into()
    }

    /// How many of them the prediction has right.
    pub fn blanks_right(&self) -> usize {
        self.blanks_right.into()
    }
}

impl PredictionMistake {
    pub(crate) fn find(puzzle: &impl Puzzle, grid: &Grid) -> Option<Self> {
        let givens = puzzle.to_givens();
        let ruled_out = puzzle.as_marks().and_then(|marks| {
            let (cell, digit) = grid.clues().find(|&(cell, digit)| !marks[cell].contains(digit))?;
            Some(Self::NotACandidate { cell, digit })
        });
        if ruled_out.is_none() && grid.solves(&givens) {
            return None;
        }
        let has_changed = |(&given, &value): (&u8, &u8)| (given != 0) & (given != value);
        let mut cells = givens.values().iter().zip(grid.values());
        // No early exit, so that it vectorises.
        let any_changed = cells.clone().fold(false, |any, it| any | has_changed(it));
        let changed =
            any_changed.then(|| cells.position(has_changed)).flatten().map(Cell::from_index);
        changed
            .and_then(|cell| Some(Self::ChangedGiven { cell, given: givens.get(cell)? }))
            .or_else(|| memchr::memchr(0, grid.values()).map(Cell::from_index).map(Self::Blank))
            .or(ruled_out)
            .or_else(|| grid.conflict().map(Self::Conflict))
    }
}
