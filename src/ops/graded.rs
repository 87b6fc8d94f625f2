//! One prediction beside its puzzle, and the columns that grade it.

use std::fmt;

use super::solved::TIMED_OUT;
use crate::audit::{Correctness, Grade};
use crate::engine::{Digits, Sudoku};
use crate::reply::{Extract, read_reply};
use crate::rows::{Column, Row, Value};
use crate::solver::Status;
use crate::variant::{Board, Variant};

/// It displays as its note.
pub struct Graded<P: Sudoku> {
    pub puzzle: P,
    pub prediction: Result<P::Board, String>,
    /// What a wrong prediction was compared with.
    pub solution: Option<P::Board>,
    /// Without its note, which is spelled only if it is written.
    pub grade: Grade,
    mistake: Option<P::Mistake>,
    status: Status,
}

impl<P: Sudoku> Graded<P> {
    /// If it is wrong, it is yet to be [compared](Self::compare).
    #[inline]
    pub fn new(puzzle: P, reply: &str, extract: Extract) -> Self {
        let givens = puzzle.givens();
        let prediction = read_reply(reply, extract, givens);
        let mistake = prediction.as_ref().ok().and_then(|it| puzzle.mistake(it));
        let blanks = givens.values().len() - givens.clue_count();
        let (correctness, blanks_right) = match (&prediction, &mistake) {
            (Err(_), _) => (Correctness::Malformed, 0),
            (_, Some(_)) => (Correctness::Wrong, 0),
            (_, None) => (Correctness::Correct, blanks),
        };
        let grade = Grade { correctness, blanks, blanks_right, note: None };
        Self { puzzle, prediction, solution: None, grade, mistake, status: Status::Solved }
    }

    pub fn is_wrong(&self) -> bool {
        self.mistake.is_some()
    }

    /// Counts the blanks that agree with the `solution` of a puzzle with this `status`.
    #[inline]
    pub fn compare(&mut self, solution: Option<&P::Board>, status: Status) {
        if let (Ok(prediction), Some(solution)) = (&self.prediction, solution) {
            let cells = self.puzzle.givens().values().iter().zip(prediction.values());
            let is_right = |((&given, got), wanted)| u16::from((given == 0) & (got == wanted));
            self.grade.blanks_right =
                cells.zip(solution.values()).map(is_right).sum::<u16>().into();
        }
        (self.solution, self.status) = (solution.cloned(), status);
    }

    /// A reply without a grid counts as an empty one, so that no grid scores worse.
    pub fn broken(&self) -> usize {
        if self.grade.correctness == Correctness::Correct {
            return 0;
        }
        let marks = self.puzzle.to_classic().and_then(|it| it.marks().map(Variant::of_marks));
        let empty = |_| Board::empty(self.puzzle.givens().size());
        let board = self.prediction.as_ref().map_or_else(empty, Digits::to_board);
        marks.map_or_else(|| self.puzzle.to_variant().broken(&board), |it| it.broken(&board))
    }
}

impl<P: Sudoku> fmt::Display for Graded<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.prediction, &self.mistake, self.status) {
            (Err(cause), ..) => write!(f, "prediction: {cause}"),
            (_, None, _) => Ok(()),
            (_, Some(it), _) if self.solution.is_some() => it.fmt(f),
            (_, Some(it), Status::Undecided) => write!(f, "{it}; the puzzle is {TIMED_OUT}"),
            (_, Some(it), _) => write!(f, "{it}; the puzzle has no solution"),
        }
    }
}

impl<P: Sudoku> Row for Graded<P> {
    #[inline(always)]
    fn get(&self, column: Column) -> Option<Value<'_>> {
        Some(match column {
            Column::Verdict => Value::Name(self.grade.correctness.name()),
            Column::Blanks => self.grade.blanks.into(),
            Column::BlanksRight => self.grade.blanks_right.into(),
            Column::Note if self.grade.correctness == Correctness::Correct => Value::Empty,
            Column::Note => Value::Display(self),
            Column::Prediction => self.prediction.as_ref().ok().map(Digits::field).into(),
            Column::Broken => self.broken().into(),
            _ => return None,
        })
    }
}
