//! `ninefold count`

use std::fmt;

use crate::input::Records;
use crate::internal::output::{Value, columns};
use crate::pipeline::{Batch, Job, Row};
use crate::{Count, Grid, Solver, Status};

use crate::cli::{Exit, Needs, Options, Session, Summary, counted, grouped};

/// Count each puzzle's solutions
///
/// Only a malformed record fails: no solutions and a limit reached are results.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold count puzzles.txt
  ninefold count --limit 0 sparse.txt -o counts.csv")]
pub struct Args {
    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    options: Options<Column>,
}

/// The limit that `count` and `enumerate` share. It displays as the note on a puzzle that is past it.
#[derive(Clone, Copy, clap::Args)]
pub struct Limit {
    /// Stop at this many solutions a puzzle; 0 lifts the limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,
}

impl Limit {
    pub fn get(self) -> u64 {
        if self.limit == 0 { u64::MAX } else { self.limit }
    }

    /// The totals of a run that found `solutions`, and stopped `incomplete` puzzles at the limit.
    pub fn summary(self, (solutions, incomplete): (u64, u64)) -> Summary {
        let mut line = counted(solutions, "solution");
        if incomplete > 0 {
            line += &format!("; {} {self}", counted(incomplete, "puzzle"));
        }
        Summary::default().field("solutions", solutions).field("incomplete", incomplete).line(line)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped at the limit of {}", grouped(self.limit))
    }
}

columns! {
    enum Column {
        Solutions = "solutions": Integer,
        Complete = "complete": Boolean,
    }
    default = [Line, Puzzle, Solutions, Complete, Note];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    let job = Counting { solver: session.solver(), limit: args.limit };
    let totals = session.run(inputs, &job)?;
    session.finish(args.limit.summary(totals))
}

struct Counting {
    solver: Solver,
    limit: Limit,
}

impl Job for Counting {
    type Column = Column;
    type Worker = Solver;
    /// The solutions, and the puzzles that have more than the limit.
    type Totals = (u64, u64);

    fn worker(&self) -> Solver {
        self.solver.clone()
    }

    fn run(&self, solver: &mut Solver, records: &Records, batch: &mut Batch<'_, Self>) {
        let (puzzles, limit) = (records.puzzles(), self.limit.get());
        let counts = match &records.candidates()[..] {
            [] => solver.count_batch(puzzles, limit),
            marks => solver.count_batch(marks, limit),
        };
        for (index, count) in counts.iter().enumerate() {
            batch.count(self.verdict(count, &puzzles[index]).0);
            batch.totals.0 += count.solutions();
            if !count.is_complete() {
                batch.totals.1 += 1;
                batch.warn(index, self.limit);
            }
        }
        batch.push_all(
            |index| {
                let (status, note) = self.verdict(&counts[index], &puzzles[index]);
                Row::new(index).status(status).note(note)
            },
            |index, column| match column {
                Column::Solutions => counts[index].solutions().into(),
                Column::Complete => counts[index].is_complete().into(),
            },
        );
    }
}

impl Counting {
    /// The status and the note.
    fn verdict(&self, count: &Count, puzzle: &Grid) -> (Status, Value<'_>) {
        match count.solutions() {
            _ if !count.is_complete() => (Status::Multiple, Value::Display(&self.limit)),
            0 => match puzzle.conflict() {
                Some(conflict) => (Status::Conflict, conflict.into()),
                None => (Status::Unsolvable, Value::Empty),
            },
            1 => (Status::Unique, Value::Empty),
            _ => (Status::Multiple, Value::Empty),
        }
    }
}
