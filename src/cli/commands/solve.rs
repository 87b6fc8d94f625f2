//! `ninefold solve`

use std::time::Instant;

use crate::input::{Entry, Records};
use crate::internal::output::{Format, Value, columns};
use crate::pipeline::{Batch, Job, Row, Solving, note};
use crate::{Goal, Grid, Outcome, Puzzle, Solver, Status};

use crate::cli::{Exit, Needs, Options, ReportOption, Session, Summary, Survey};

/// Solve puzzles, and prove each solution unique
///
/// A puzzle with several solutions gets one of them and a warning. A record fails when it is
/// malformed, conflicting or unsolvable.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold solve puzzles.txt -o solved.csv
  ninefold solve sudoku.csv.gz --keep id --columns solution
  ninefold solve 061030020050008107000007034009006078003209500570300900190700000802400060040010250")]
pub struct Args {
    /// Stop at the first solution, with the status `solved`
    #[arg(long)]
    first: bool,

    #[command(flatten)]
    options: Options<Column>,

    #[command(flatten)]
    report: ReportOption,
}

columns! {
    enum Column {
        Solution = "solution": Text,
        Clues = "clues": Integer,
        Propagated = "propagated": Integer,
        Guesses = "guesses": Integer,
        Depth = "depth": Integer,
        Backtracks = "backtracks": Integer,
        Micros = "micros": Decimal,
    }
    default = [Line, Puzzle, Solution, Status, Clues, Propagated, Guesses, Depth, Note];
    board = Solution;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty, Golf];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    let goal = if args.first { Goal::FirstSolution } else { Goal::Uniqueness };
    let surveys = args.report.start(&mut session, "solve")?;
    let job = Solve { solver: session.solver(), goal, surveys };

    let is_golf = session.format() == Format::Golf;
    if is_golf {
        session.hold_back()?;
    }
    let (without_guess, survey) = session.run(inputs, &job)?;
    let tally = session.tally();
    if is_golf {
        let puzzles = tally.records - tally.with_status(Status::Malformed);
        session.release(format!("{puzzles}\n").as_bytes())?;
    }

    let mut summary = Summary::default().field("solved_without_guess", without_guess);
    if tally.records > tally.failed {
        // Rounding down, so that 100% means all.
        let share = (1000 * without_guess / tally.records) as f64 / 10.0;
        summary = summary.line(format!("{share}% solved without a guess"));
    }
    session.finish(summary.survey(survey))
}

struct Solve {
    solver: Solver,
    goal: Goal,
    surveys: bool,
}

impl Job for Solve {
    type Column = Column;
    type Worker = Solving;
    /// The puzzles solved without a guess, and what the report shows.
    type Totals = (u64, Survey);

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        let nanos = match &records.candidates()[..] {
            _ if !batch.shows(Column::Micros) => Vec::new(),
            [] => self.time_each(&mut worker.solver, records.puzzles()),
            marks => self.time_each(&mut worker.solver, marks),
        };
        let (puzzles, outcomes) = (records.puzzles(), worker.solve(records, self.goal));
        if self.surveys {
            batch.totals.1 = Survey::new(batch.file(), records, outcomes);
        }
        judge(records, outcomes, batch);
        if batch.format() == Format::Golf {
            return write_golf(records, outcomes, batch);
        }
        // Counted in a pass of their own, so that no row's length waits for a count.
        let counted = if batch.shows(Column::Clues) { puzzles } else { &[] };
        let clues: Vec<_> = counted.iter().map(Grid::clue_count).collect();
        let (clues, nanos) = (&clues[..], &nanos[..]);
        batch.push_all(
            #[inline(always)]
            move |index| {
                let outcome = &outcomes[index];
                Row::new(index).status(outcome.status()).note(note(outcome, &puzzles[index]))
            },
            #[inline(always)]
            move |index, column| match column {
                Column::Solution => outcomes[index].solution().into(),
                Column::Clues => clues[index].into(),
                Column::Propagated => outcomes[index].propagated().into(),
                Column::Guesses => outcomes[index].guesses().into(),
                Column::Depth => outcomes[index].depth().into(),
                Column::Backtracks => outcomes[index].backtracks().into(),
                Column::Micros => Value::Decimal { units: nanos[index], places: 3 },
            },
        );
    }
}

impl Solve {
    /// How many nanoseconds each puzzle takes when it is solved alone.
    fn time_each(&self, solver: &mut Solver, puzzles: &[impl Puzzle]) -> Vec<u64> {
        let mut outcome = Vec::with_capacity(1);
        let time = |alone| {
            let start = Instant::now();
            solver.solve_batch(alone, self.goal, &mut outcome);
            start.elapsed().as_nanos() as u64
        };
        puzzles.chunks(1).map(time).collect()
    }
}

fn judge(records: &Records, outcomes: &[Outcome], batch: &mut Batch<'_, Solve>) {
    batch.count_all(outcomes);
    let mut without_guess = 0;
    for (index, (outcome, puzzle)) in outcomes.iter().zip(records.puzzles()).enumerate() {
        match outcome.status() {
            Status::Unique | Status::Solved => without_guess += u64::from(outcome.guesses() == 0),
            Status::Multiple => batch.warn(index, note(outcome, puzzle)),
            status => {
                let cause = note(outcome, puzzle);
                batch.fail(index, cause);
                batch.totals.1.add_failure(records, index, status, cause, None);
            }
        }
    }
    batch.totals.0 = without_guess;
}

fn write_golf(records: &Records, outcomes: &[Outcome], batch: &mut Batch<'_, Solve>) {
    for entry in records.entries() {
        let out = batch.text();
        match entry {
            Entry::Malformed(bad) => write!(out, "# {}", bad.fault),
            Entry::Puzzle(index) => {
                match records.marks(index) {
                    Some(marks) => out.push(&marks.to_ascii()),
                    None => out.push(&records.puzzles()[index].to_ascii(b'0')),
                }
                out.push(b",");
                if let Some(solution) = outcomes[index].solution() {
                    out.push(&solution.to_ascii(b'0'));
                }
            }
        }
        out.push(b"\n");
    }
}
