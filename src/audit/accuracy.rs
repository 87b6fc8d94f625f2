//! Grades of predictions, and their totals.

use std::fmt::Display;
use std::iter::Sum;
use std::ops::AddAssign;

use crate::named::named_enum;

named_enum! {
    /// Whether a prediction solves its puzzle. It displays as in the `verdict` column of `score`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Correctness {
        /// It is a valid completion.
        Correct = "correct",
        /// It is a grid, but no solution.
        Wrong = "wrong",
        /// It cannot be read, or the puzzle cannot.
        Malformed = "malformed",
    }
}

/// What `ninefold score` says of one prediction. See [`grade_all`](crate::grade_all).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the prediction solves the puzzle.
    pub correctness: Correctness,
    /// The number of cells that the puzzle leaves to fill.
    pub blanks: usize,
    /// How many of them the prediction has right.
    pub blanks_right: usize,
    /// What is wrong, unless the prediction is correct.
    pub note: Option<String>,
}

impl Grade {
    /// That of a record which is not a puzzle.
    pub(crate) fn of_fault(fault: impl Display) -> Self {
        let (correctness, note) = (Correctness::Malformed, Some(fault.to_string()));
        Self { correctness, blanks: 0, blanks_right: 0, note }
    }
}

/// The totals of some [`Grade`]s: their sum. A malformed prediction is a miss in both accuracies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "ops", derive(serde::Deserialize, serde::Serialize))]
pub struct Accuracy {
    counts: [u64; Correctness::VARIANTS.len()],
    /// The number of cells that the puzzles leave to fill.
    pub blanks: u64,
    /// How many of them the predictions have right.
    pub blanks_right: u64,
}

impl Accuracy {
    /// The number of grades.
    pub fn puzzles(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many of them have this correctness.
    pub fn count(&self, correctness: Correctness) -> u64 {
        self.counts[correctness as usize]
    }

    /// The share of the puzzles that are wholly right, if there are any puzzles.
    pub fn exact(&self) -> Option<f64> {
        share(self.count(Correctness::Correct), self.puzzles())
    }

    /// The share of the blank cells that are right, if there are any blanks.
    pub fn blank(&self) -> Option<f64> {
        share(self.blanks_right, self.blanks)
    }
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl From<&Grade> for Accuracy {
    fn from(grade: &Grade) -> Self {
        let counts = Correctness::VARIANTS.map(|other| u64::from(other == grade.correctness));
        Self { counts, blanks: grade.blanks as u64, blanks_right: grade.blanks_right as u64 }
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        self.blanks += other.blanks;
        self.blanks_right += other.blanks_right;
    }
}

impl<'a> Sum<&'a Grade> for Accuracy {
    fn sum<I: Iterator<Item = &'a Grade>>(grades: I) -> Self {
        let mut sum = Self::default();
        grades.for_each(|grade| sum += grade.into());
        sum
    }
}
