//! `validate`

use std::sync::Arc;

use super::records;
use crate::audit::Equivalence;
use crate::engine::Sudoku;
use crate::grid::Symmetry;
use crate::input::Record;
use crate::ops::validate::{Problem, Problems, Validate};
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Schema;
use crate::solver::Status;

/// Checks records as `ninefold validate` does: that each puzzle has exactly one solution, and
/// that the one which came with it is right. It is one thread's, and fastest on large batches.
///
/// ```
/// use ninefold::{Problem, Reader, Status, Validator};
///
/// let file = "\
/// .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
/// .9.65..417.4.8.2...6....38.64.8....2..9.275.6..39.1...27....19.....7...84.53.9...
/// .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25
/// ";
/// let records = Reader::new(file.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
/// let verdicts = Validator::new().duplicates(true).validate(&records);
/// assert_eq!(verdicts[0].problems, []);
/// assert_eq!(verdicts[1].problems, [Problem::Duplicate]);
/// assert_eq!(verdicts[1].note, "same as line 1");
/// assert_eq!(verdicts[2].status, Status::Malformed);
/// # Ok::<(), ninefold::ReadError>(())
/// ```
#[derive(Debug, Default)]
pub struct Validator {
    operation: Validate,
    /// The same for all batches, which makes them one input.
    name: Arc<str>,
    /// Why no record can be shown to be free of leaks.
    uncompared: Option<String>,
}

/// What a [`Validator`] says of one record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The line on which the record starts.
    pub line: u64,
    /// What the solver says of the puzzle, or [`Status::Malformed`].
    pub status: Status,
    /// All that is wrong with the record. It passes if there is nothing.
    pub problems: Vec<Problem>,
    /// The cause of each problem.
    pub note: String,
}

impl Validator {
    /// A validator without the further checks.
    pub fn new() -> Self {
        Self::default()
    }

    /// A validator for which puzzles are the same, as duplicates or leaks, if `equivalence` says
    /// so.
    pub fn by(equivalence: Equivalence) -> Self {
        let mut validator = Self::new();
        validator.operation.matcher.by = equivalence;
        validator
    }

    /// Checks that every clue is needed; with a symmetry, every group of clues.
    #[must_use]
    pub fn minimal(mut self, minimal: bool) -> Self {
        self.operation.minimal = minimal;
        self
    }

    /// Checks that the pattern of the clues has this symmetry.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.operation.symmetry = symmetry;
        self
    }

    /// Checks that no puzzle repeats an earlier one, of this batch or of any before it. The first
    /// copy without a problem of its own passes, even after copies that have one.
    #[must_use]
    pub fn duplicates(mut self, duplicates: bool) -> Self {
        self.operation.matcher.duplicates = duplicates;
        self
    }

    /// Checks that no puzzle is among `records`, which notes call `name`. Each call adds to those
    /// of the earlier ones. A malformed record may be any puzzle, so after one, a puzzle that
    /// would have passed has the problem [`Status::Undecided`].
    #[must_use]
    pub fn against(mut self, name: &str, records: &[Record]) -> Self {
        let matcher = &self.operation.matcher;
        records::run(&name.into(), &without_fields(records), matcher);
        let malformed = records.iter().filter(|it| it.variant().is_none());
        let malformed =
            malformed.filter_map(|it| Some((it.line(), it.puzzle().err()?.to_string())));
        let failure = matcher.failure.get().map(|&(line, cause)| (line, cause.to_owned()));
        let describe = |(line, cause)| format!("not compared with line {line} of {name}: {cause}");
        self.uncompared = self.uncompared.or(malformed.chain(failure).next().map(describe));
        self
    }

    /// A verdict for each of the next `records`, in order.
    pub fn validate(&mut self, records: &[Record]) -> Vec<Verdict> {
        records::map(&self.name, &without_fields(records), &Verdicts(self), |record, fault| {
            let (line, status, note) = (record.line(), Status::Malformed, fault.to_string());
            Verdict { line, status, problems: vec![Problem::Status(status)], note }
        })
    }
}

struct Verdicts<'a>(&'a Validator);

impl Operation for Verdicts<'_> {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<Verdict>;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        self.0.operation.judge(tools, batch, |record, solved, problems, _| {
            let mut problems = problems.clone();
            if let Some(cause) = self.0.uncompared.as_ref().filter(|_| problems.list.is_empty()) {
                problems.add_undecided(cause);
            }
            let Problems { list: problems, note } = problems;
            verdicts.push(Verdict { line: record.line, status: solved.status(), problems, note });
        });
        verdicts
    }
}

fn without_fields(records: &[Record]) -> Vec<(&Record, &str)> {
    records.iter().map(|record| (record, "")).collect()
}
