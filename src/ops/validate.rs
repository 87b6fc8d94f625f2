//! `validate`

use std::fmt::{self, Display, Write};

use super::canon::TOO_SYMMETRIC;
use super::matching::{Matcher, Matches};
use super::solved::{Solved, TIMED_OUT, unique_puzzles};
use crate::engine::{Answer, Digits, Halted, Sudoku, UniquePuzzles};
use crate::grid::Symmetry;
use crate::input::Entry;
use crate::pipeline::{Batch, Evidence, Names, Operation, RecordRef, Tools, totals};
use crate::rows::{Column, Row, Schema, Value};
use crate::solver::{Goal, Status};

/// Something that is wrong with a record. It displays as in the `problems` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// It is not a puzzle with exactly one solution, but has this status.
    Status(Status),
    /// The solution that came with it does not solve it.
    WrongSolution,
    /// A clue is not needed.
    NotMinimal,
    /// Its clues lack the symmetry.
    Asymmetric,
    /// It repeats an earlier record. The first copy without a problem of its own never does.
    Duplicate,
    /// The other collection holds it.
    Leaked,
}

impl Problem {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Self; 10] = [
        Self::Status(Status::Multiple),
        Self::Status(Status::Unsolvable),
        Self::Status(Status::Conflict),
        Self::Status(Status::Malformed),
        Self::Status(Status::Undecided),
        Self::WrongSolution,
        Self::NotMinimal,
        Self::Asymmetric,
        Self::Duplicate,
        Self::Leaked,
    ];

    /// The name in the `problems` column.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Status(status) => status.name(),
            Self::WrongSolution => "wrong-solution",
            Self::NotMinimal => "not-minimal",
            Self::Asymmetric => "asymmetric",
            Self::Duplicate => "duplicate",
            Self::Leaked => "leaked",
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The problems of one record, and their causes. It displays as the `problems` column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems {
    pub list: Vec<Problem>,
    pub note: String,
}

impl Problems {
    fn add(&mut self, problem: Problem, cause: impl Display) {
        let separator = if self.list.is_empty() { "" } else { "; " };
        write!(self.note, "{separator}{cause}").expect("writing to a string succeeds");
        self.list.push(problem);
    }

    fn add_spare(&mut self, spare: Result<Vec<usize>, Halted>, givens: &impl Digits) {
        let Ok(cells) = spare else { return self.add_undecided(TIMED_OUT) };
        let cells = Vec::from_iter(cells.into_iter().map(|cell| givens.spot(cell).to_string()));
        if !cells.is_empty() {
            let (names, verb) = (cells.join(" and "), if cells.len() == 1 { "is" } else { "are" });
            self.add(Problem::NotMinimal, format_args!("{names} {verb} not needed"));
        }
    }

    fn add_asymmetry(&mut self, symmetry: Symmetry, givens: &impl Digits) {
        let (values, size) = (givens.values(), givens.size());
        let mut pairs = (0..values.len()).map(|cell| [cell, symmetry.image_on(size, cell)]);
        if let Some(pair) = pairs.find(|&[cell, image]| values[cell] != 0 && values[image] == 0) {
            let [clue, blank] = pair.map(|cell| givens.spot(cell));
            self.add(Problem::Asymmetric, format_args!("{clue} is a clue but {blank} is blank"));
        }
    }

    pub fn add_undecided(&mut self, cause: &str) {
        if !self.list.contains(&Problem::Status(Status::Undecided)) {
            self.add(Problem::Status(Status::Undecided), cause);
        }
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separators = [""].into_iter().chain(std::iter::repeat(";"));
        separators.zip(&self.list).try_for_each(|(before, problem)| write!(f, "{before}{problem}"))
    }
}

impl Row for Problems {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        match column {
            _ if self.list.is_empty() => None,
            Column::Problems => Some(Value::Display(self)),
            Column::Note => Some(Value::Text(&self.note)),
            _ => None,
        }
    }
}

/// Checks that each puzzle has one solution, and that the one that came with it is right. A record
/// with any problem fails.
#[derive(Debug, Default)]
pub struct Validate {
    /// Give every record a row, also those without a problem.
    pub all: bool,
    /// Check that every clue is needed, or every group of them that the symmetry makes.
    pub minimal: bool,
    /// Check that the pattern of the clues has this.
    pub symmetry: Symmetry,
    /// Check for duplicates and leaks.
    pub matcher: Matcher,
}

totals! {
    pub struct ProblemTotals {
        /// How many records have each problem.
        pub problems: Names,
        /// How many puzzles came with a solution.
        pub solutions_checked: u64,
        /// In a search for duplicates, the numbers of the puzzles with a problem of their own. A
        /// resumed run cannot find those again, since a timeout may fall differently.
        pub flawed: Vec<u64>,
    }
}

impl Operation for Validate {
    const SCHEMA: Schema = {
        use Column::*;
        let default = &[Line, Puzzle, Status, Problems, Note];
        Schema { default, extra: &[Solution, Clues, AllRules], board: Puzzle }
    };
    type Totals = ProblemTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> ProblemTotals {
        let mut totals = ProblemTotals::default();
        if let malformed @ 1.. = batch.records().malformed().len() {
            totals.problems.insert(Status::Malformed.name().into(), malformed as u64);
        }
        let mut is_good = Vec::with_capacity(batch.records().len());
        let numbers = self.matcher.duplicates.then(|| batch.numbers());
        self.judge(tools, batch, |record, solved, problems, batch| {
            is_good.push(problems.list.is_empty());
            if problems.list.first().is_some_and(|&it| it < Problem::Duplicate) {
                totals.flawed.extend(numbers.as_ref().map(|number| number(record.place())));
            }
            totals.solutions_checked += u64::from(record.label().is_some());
            for problem in &problems.list {
                *totals.problems.entry(problem.name().into()).or_default() += 1;
            }
            if !problems.list.is_empty() {
                batch.fail(record, &problems.note);
                let evidence = evidence(record, solved.1, problems);
                batch.show_in_report(record, problems, &problems.note, evidence);
            }
            if !problems.list.is_empty() || self.all {
                batch.push(record, (problems, solved));
            }
        });
        // The good records are the first part, and the bad ones the second.
        batch.copy_to_parts(|entry| {
            usize::from(!matches!(entry, Entry::Puzzle(at) if is_good.get(at) == Some(&true)))
        });
        totals
    }

    fn recall<P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
        earlier: &ProblemTotals,
    ) {
        if self.matcher.duplicates {
            let number = batch.numbers();
            let is_good =
                |it: RecordRef<P>| earlier.flawed.binary_search(&number(it.place())).is_err();
            let good = Vec::from_iter(batch.puzzles().map(is_good));
            self.matcher.find(&self.matcher.solve_for_keys(tools, batch), &good, batch);
        }
    }
}

fn evidence<P: Sudoku>(
    record: RecordRef<P>,
    outcome: &P::Outcome,
    problems: &Problems,
) -> Evidence {
    match record.label() {
        Some(Ok(label)) if problems.list.contains(&Problem::WrongSolution) => {
            Evidence::of_attempt(record.givens, label, outcome.solution())
        }
        _ => Evidence::of(record.givens),
    }
}

impl Validate {
    /// Tells `found` the problems of each puzzle, in order.
    pub(crate) fn judge<'a, P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<'a, P>,
        mut found: impl FnMut(RecordRef<'a, P>, Solved<P::Outcome>, &Problems, &mut Batch<'a, P>),
    ) {
        let (mut own, matches) = self.check(tools, batch);
        batch.each(|record, batch| {
            let problems = &mut own[record.index];
            // The first good copy stays, however many bad ones came before it.
            let is_bad = !problems.list.is_empty();
            let duplicate =
                matches.duplicate(record.index).filter(|earlier| earlier.is_good() || is_bad);
            for (problem, origin) in
                [(Problem::Duplicate, duplicate), (Problem::Leaked, matches.leak(record.index))]
            {
                origin.inspect(|&it| problems.add(problem, self.matcher.describe(it, record.file)));
            }
            found(record, Solved::of(record, &tools.outcomes), problems, batch);
        });
    }

    /// The problems that each puzzle has by itself, and the records that it matches.
    fn check<P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
    ) -> (Vec<Problems>, Matches) {
        batch.solve(tools, Goal::Uniqueness);
        // Only a puzzle with one solution can be minimal or not, so the others are not tried.
        let puzzles =
            if self.minimal { unique_puzzles(batch, &tools.outcomes) } else { Vec::new() };
        let unique = UniquePuzzles { puzzles, symmetry: self.symmetry, stop: batch.stop() };
        let mut spare = P::spare_clues(&mut tools.solver, unique).into_iter();
        let mut own = vec![Problems::default(); tools.outcomes.len()];
        for (record, problems) in batch.puzzles().zip(&mut own) {
            let solved = Solved::of(record, &tools.outcomes);
            if solved.status() != Status::Unique {
                problems.add(Problem::Status(solved.status()), solved.note());
            }
            if let Some(mistake) = solution_mistake(record, solved.1.solution()) {
                problems.add(Problem::WrongSolution, format_args!("solution: {mistake}"));
            }
            if let Some(spare) = solved.1.unique_solution().and_then(|_| spare.next()) {
                problems.add_spare(spare, record.givens);
            }
            if self.symmetry != Symmetry::None {
                problems.add_asymmetry(self.symmetry, record.givens);
            }
        }
        if !self.matcher.is_active() {
            return (own, Matches::default());
        }
        let (keys, symmetric) = self.matcher.keys(&tools.outcomes, batch);
        symmetric.into_iter().for_each(|index| own[index].add_undecided(TOO_SYMMETRIC));
        let good = Vec::from_iter(own.iter().map(|problems| problems.list.is_empty()));
        (own, self.matcher.find(&keys, &good, batch))
    }
}

/// What is wrong with the solution that came with a record. One that the solver `found` too needs
/// no further look.
#[inline]
pub(super) fn solution_mistake<P: Sudoku>(
    record: RecordRef<P>,
    found: Option<&P::Board>,
) -> Option<String> {
    match record.label()? {
        Ok(label) if found == Some(label) => None,
        Ok(label) => record.puzzle().mistake(label).map(|it| it.to_string()),
        Err(fault) => Some(fault.to_string()),
    }
}
