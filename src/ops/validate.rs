//! `validate`

use std::fmt::{self, Display, Write};

use super::judged::{Judged, TIMED_OUT};
use super::matching::{Matcher, Matches};
use super::minimize::AT_ONCE;
use super::solved::Solved;
use crate::audit::Score;
use crate::grid::{CellSet, Symmetry};
use crate::input::{Entry, Solution};
use crate::pipeline::{Batch, Evidence, Names, Operation, RecordRef, Tools, totals};
use crate::rows::{Column, Row, Schema, Value};
use crate::solver::{Goal, Status};
use crate::variant::{Digger, Halt, Variant, VariantOutcome, VariantSolver};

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
    pub fn add(&mut self, problem: Problem, cause: impl Display) {
        let separator = if self.list.is_empty() { "" } else { "; " };
        write!(self.note, "{separator}{cause}").expect("writing to a string succeeds");
        self.list.push(problem);
    }

    fn add_spare(&mut self, cells: impl Iterator<Item: Display>) {
        let cells: Vec<_> = cells.map(|cell| cell.to_string()).collect();
        let verb = if cells.len() == 1 { "is" } else { "are" };
        self.add(Problem::NotMinimal, format_args!("{} {verb} not needed", cells.join(" and ")));
    }

    fn add_asymmetry<Cell: Display>(&mut self, mismatch: Option<(Cell, Cell)>) {
        if let Some((clue, blank)) = mismatch {
            self.add(Problem::Asymmetric, format_args!("{clue} is a clue but {blank} is blank"));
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
        Schema {
            default,
            extra: &[Solution, Clues, Rules, Regions, Cages, Column::Box, Column::Symbols],
            board: Puzzle,
        }
    };
    type Totals = ProblemTotals;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> ProblemTotals {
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
            totals.solutions_checked += u64::from(
                *record.solution() != Solution::Absent || record.variant_solution().is_some(),
            );
            for problem in &problems.list {
                *totals.problems.entry(problem.name().into()).or_default() += 1;
            }
            if !problems.list.is_empty() {
                batch.fail(record, &problems.note);
                batch.exhibit(record, problems, &problems.note, evidence(record, solved, problems));
            }
            if !problems.list.is_empty() || self.all {
                batch.push(record, (problems, solved));
            }
        });
        // The good records are the first part, and the bad ones the second.
        batch.deal(|entry| {
            usize::from(!matches!(entry, Entry::Puzzle(at) if is_good.get(at) == Some(&true)))
        });
        totals
    }

    fn recall(&self, tools: &mut Tools, batch: &mut Batch, earlier: &ProblemTotals) {
        if self.matcher.duplicates {
            let (number, records) = (batch.numbers(), batch.records());
            let is_good = |at| earlier.flawed.binary_search(&number(records.place_of(at))).is_err();
            self.matcher.find(&self.matcher.solve_for_keys(tools, batch), is_good, batch);
        }
    }
}

fn evidence(record: RecordRef, judged: Judged, problems: &Problems) -> Evidence {
    match (*record.solution(), judged) {
        (Solution::Given(attempt), Judged::Classic(Solved(&puzzle, outcome)))
            if problems.list.contains(&Problem::WrongSolution) =>
        {
            Evidence::Attempt { puzzle, attempt, solution: outcome.solution().copied() }
        }
        _ => Evidence::of(record),
    }
}

impl Validate {
    /// Tells `found` the problems of each puzzle, in order.
    pub(crate) fn judge<'a>(
        &self,
        tools: &mut Tools,
        batch: &mut Batch<'a>,
        mut found: impl FnMut(RecordRef<'a>, Judged, &Problems, &mut Batch<'a>),
    ) {
        let (mut own, matches) = self.check(tools, batch);
        batch.each(|record, batch| {
            let problems = &mut own[record.index];
            // The first good copy stays, however many bad ones came before it.
            let is_bad = !problems.list.is_empty();
            let duplicate = matches.duplicate(record).filter(|earlier| earlier.is_good() || is_bad);
            for (problem, origin) in
                [(Problem::Duplicate, duplicate), (Problem::Leaked, matches.leak(record))]
            {
                origin.inspect(|&it| problems.add(problem, self.matcher.describe(it, record)));
            }
            let solved = Judged::of(record, &tools.outcomes, &tools.variant_outcomes);
            found(record, solved, problems, batch);
        });
    }

    /// The problems that each puzzle has by itself, and the records that it matches.
    fn check(&self, tools: &mut Tools, batch: &mut Batch) -> (Vec<Problems>, Matches) {
        batch.solve(tools, Goal::Uniqueness);
        let spare = if self.minimal { self.spare_clues(tools, batch) } else { Vec::new() };
        let mut own = vec![Problems::default(); batch.records().puzzles().len()];
        for (record, problems) in batch.puzzles().zip(&mut own) {
            let solved = Judged::of(record, &tools.outcomes, &tools.variant_outcomes);
            if solved.status() != Status::Unique {
                problems.add(Problem::Status(solved.status()), solved);
            }
            if let Some(mistake) = solution_mistake(record, Some(solved)) {
                problems.add(Problem::WrongSolution, format_args!("solution: {mistake}"));
            }
            match solved {
                Judged::Classic(Solved(givens, _)) => {
                    let spare = spare.get(record.index).copied().flatten();
                    spare.inspect(|cells| problems.add_spare(cells.iter()));
                    if self.symmetry != Symmetry::None {
                        problems.add_asymmetry(self.symmetry.mismatch(givens.filled()));
                    }
                }
                Judged::Variant(puzzle, outcome) => {
                    self.check_variant(puzzle, outcome, &mut tools.variant_solver, batch, problems);
                }
            }
        }
        if !self.matcher.is_active() {
            return (own, Matches::default());
        }
        let keys = self.matcher.keys(&tools.outcomes, batch);
        let matches = self.matcher.find(&keys, |index| own[index].list.is_empty(), batch);
        (own, matches)
    }

    /// Only a puzzle with one solution can be minimal or not, so the others are not tried.
    fn spare_clues(&self, tools: &mut Tools, batch: &Batch) -> Vec<Option<CellSet>> {
        let is_unique = |record: &RecordRef| {
            record.variant().is_none() && tools.outcomes[record.index].status() == Status::Unique
        };
        let unique: Vec<_> = batch.puzzles().filter(is_unique).map(RecordRef::puzzle).collect();
        let groups = unique.chunks(AT_ONCE).take_while(|_| !batch.is_stopped());
        let mut spare = groups.flat_map(|group| tools.solver.spare_clues(group, self.symmetry));
        batch.puzzles().map(|record| is_unique(&record).then(|| spare.next()?)?).collect()
    }

    fn check_variant(
        &self,
        puzzle: &Variant,
        outcome: &VariantOutcome,
        solver: &mut VariantSolver,
        batch: &Batch,
        problems: &mut Problems,
    ) {
        let is_tried = self.minimal && outcome.status() == Status::Unique;
        if let Some(solution) = outcome.solution().filter(|_| is_tried) {
            let (is_stopped, symmetry) = (batch.stop_signal(), self.symmetry);
            let halt = Halt::new(solver.timeout, &is_stopped);
            match (Digger { solver, solution, symmetry, patience: None, halt })
                .spare(puzzle.clone())
            {
                Some(cells) if cells.is_empty() => {}
                Some(cells) => problems.add_spare(cells.iter().map(|&cell| puzzle.spot(cell))),
                None => problems.add(Problem::Status(Status::Undecided), TIMED_OUT),
            }
        }
        if self.symmetry != Symmetry::None {
            problems.add_asymmetry(puzzle.asymmetry(self.symmetry));
        }
    }
}

/// What is wrong with the solution that came with a record. One that the solver `found` too needs
/// no further look.
#[inline]
pub(super) fn solution_mistake(record: RecordRef, found: Option<Judged>) -> Option<String> {
    if let Some(puzzle) = record.variant() {
        return match (record.variant_solution()?, found) {
            (Ok(given), Some(Judged::Variant(_, it))) if it.solution() == Some(given) => None,
            (Ok(given), _) => puzzle.mistake(given),
            (Err(fault), _) => Some(fault.to_string()),
        };
    }
    match (record.solution(), found) {
        (Solution::Absent, _) => None,
        (Solution::Given(given), Some(Judged::Classic(it))) if it.1.solution() == Some(given) => {
            None
        }
        (Solution::Given(given), _) => {
            Score::new(&record.puzzle(), given, None).mistake().map(|it| it.to_string())
        }
        (Solution::Unreadable(fault), _) => Some(fault.to_string()),
    }
}
