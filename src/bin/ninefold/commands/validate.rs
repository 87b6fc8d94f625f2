//! `ninefold validate`

use std::collections::BTreeMap;
use std::fmt;

use ninefold::internal::input::{Entry, Records, Solution};
use ninefold::internal::output::{Value, columns};
use ninefold::internal::pipeline::{Batch, Job, Row, Solving, Totals, note};
use ninefold::{Cell, Goal, Grid, Outcome, Solver, Status};

use crate::frame::{Exit, Needs, Options, Session, Summary, grouped};

/// Check that every puzzle has exactly one solution, and that the solutions given are right
///
/// Lists the records that have a problem, and exits with 1 if there are any. A solution column is
/// checked whenever there is one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold validate sudoku.csv
  ninefold validate puzzles.txt --all --summary totals.json -o verdicts.csv")]
pub struct Args {
    /// List every record, also those without a problem
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {
        Problems = "problems": Text,
        Solution = "solution": Text,
        Clues = "clues": Integer,
    }
    default = [Line, Puzzle, Status, Problems, Note];
    board = Puzzle;
    formats = [Csv, Jsonl, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let needs = Needs { solutions: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(&args.options, needs)?;
    let job = Validate { solver: session.solver(), all: args.all };
    let Counts { problems, solutions_checked } = session.run(inputs, &job)?;

    let failed = session.tally().failed;
    let mut summary = Summary::default()
        .field("failed", failed)
        .field("problems", &problems)
        .field("solutions_checked", solutions_checked);
    if solutions_checked > 0 {
        summary = summary.line(format!("solutions checked: {}", grouped(solutions_checked)));
    }
    let counts: Vec<_> =
        problems.iter().map(|(name, &n)| format!("{} {name}", grouped(n))).collect();
    session.finish(summary.line(match failed {
        0 => "no problems".to_owned(),
        _ => format!("{} with problems: {}", grouped(failed), counts.join(", ")),
    }))
}

struct Validate {
    solver: Solver,
    all: bool,
}

#[derive(Default)]
struct Counts {
    /// How many records have each problem.
    problems: BTreeMap<&'static str, u64>,
    solutions_checked: u64,
}

impl Totals for Counts {
    fn merge(&mut self, later: Self) {
        for (problem, records) in later.problems {
            *self.problems.entry(problem).or_default() += records;
        }
        self.solutions_checked += later.solutions_checked;
    }
}

/// The problems of one record, as its `problems` and `note` columns.
#[derive(Default)]
struct Findings {
    problems: String,
    note: String,
}

impl Findings {
    fn add(&mut self, problem: &'static str, cause: impl fmt::Display, counts: &mut Counts) {
        if !self.problems.is_empty() {
            self.problems.push(';');
            self.note.push_str("; ");
        }
        self.problems.push_str(problem);
        self.note.push_str(&cause.to_string());
        *counts.problems.entry(problem).or_default() += 1;
    }
}

impl Job for Validate {
    type Column = Column;
    type Worker = Solving;
    type Totals = Counts;

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        let outcomes = worker.solve(records, Goal::Uniqueness);
        batch.count_all(outcomes);
        for entry in records.entries() {
            match entry {
                Entry::Puzzle(index) => self.check(records, index, &outcomes[index], batch),
                Entry::Malformed(bad) => {
                    let malformed = Status::Malformed.name();
                    *batch.totals.problems.entry(malformed).or_default() += 1;
                    batch.push_malformed(bad, |column| match column {
                        Column::Problems => Value::Name(malformed),
                        _ => Value::Empty,
                    });
                }
            }
        }
    }
}

impl Validate {
    fn check(&self, records: &Records, index: usize, outcome: &Outcome, batch: &mut Batch<Self>) {
        let (puzzle, status) = (&records.puzzles()[index], outcome.status());
        let mut findings = Findings::default();
        if status != Status::Unique {
            findings.add(status.name(), note(outcome, puzzle), &mut batch.totals);
        }
        let mistake = match records.solution(index) {
            Solution::Absent => None,
            Solution::Unreadable(fault) => Some(Some(fault.to_string())),
            Solution::Given(given) if outcome.solution() == Some(given) => Some(None),
            Solution::Given(given) => Some(mistake(given, records, index)),
        };
        batch.totals.solutions_checked += u64::from(mistake.is_some());
        if let Some(cause) = mistake.flatten() {
            findings.add("wrong-solution", format_args!("solution: {cause}"), &mut batch.totals);
        }

        let has_problem = !findings.problems.is_empty();
        if has_problem {
            batch.fail(index, &findings.note);
        }
        if has_problem || self.all {
            let row = Row::new(index).status(status).note(has_problem.then_some(&findings.note));
            batch.push(row, |column| match column {
                Column::Problems => has_problem.then_some(&findings.problems).into(),
                Column::Solution => outcome.solution().into(),
                Column::Clues => puzzle.clue_count().into(),
            });
        }
    }
}

/// Why `given` does not solve the puzzle at `index`, unless it does.
fn mistake(given: &Grid, records: &Records, index: usize) -> Option<String> {
    let (puzzle, marks) = (&records.puzzles()[index], records.candidates().get(index));
    let wrong_cell = Cell::all().find_map(|cell| match (given.get(cell), puzzle.get(cell)) {
        (None, _) => Some(format!("{cell} is blank")),
        (Some(digit), Some(clue)) if digit != clue => {
            Some(format!("{digit} at {cell}, where the puzzle gives {clue}"))
        }
        (Some(digit), _) if marks.is_some_and(|marks| !marks[cell].contains(digit)) => {
            Some(format!("{digit} is not a candidate at {cell}"))
        }
        _ => None,
    });
    wrong_cell.or_else(|| Some(given.conflict()?.to_string()))
}
