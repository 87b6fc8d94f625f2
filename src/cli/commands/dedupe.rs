//! `ninefold dedupe`

use crate::input::{Entry, Records};
use crate::internal::output::{Value, columns};
use crate::pipeline::{Batch, Job, Row, Solving, Totals};
use crate::{Solver, Status};

use crate::cli::{Exit, MatchOptions, Matcher, Needs, Options, Session, Summary, counted, grouped};

/// Keep the first of each puzzle, however its copies are disguised
///
/// With --against it also drops the puzzles that another file holds. To see what is dropped and
/// which line it repeats, use `ninefold validate --duplicates`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold dedupe puzzles.txt -f line -o distinct.txt
  ninefold dedupe test.csv --against train.csv --keep id,rating -o clean.csv")]
pub struct Args {
    #[command(flatten)]
    matching: MatchOptions,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {
        Solution = "solution": Text,
        Clues = "clues": Integer,
    }
    default = [Line, Puzzle];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let needs = Needs { solution_column: Some(Column::Solution), ..Needs::default() };
    let (mut session, inputs) = Session::open(&args.options, needs)?;
    let matcher = Matcher::new(&args.matching, true, &args.options.input, &mut session)?;
    let job = Dedupe { matcher, solver: session.solver() };
    let Dropped { duplicates, leaked } = session.run(inputs, &job)?;

    let tally = session.tally();
    let kept = tally.records - tally.with_status(Status::Malformed) - duplicates - leaked;
    let mut line = format!("{} kept; dropped {}", grouped(kept), counted(duplicates, "duplicate"));
    if !args.matching.against.is_empty() {
        line += &format!(" and {}", counted(leaked, "leak"));
    }
    let summary = job.matcher.summarise(Summary::default());
    session.finish(
        summary
            .field("kept", kept)
            .field("duplicates", duplicates)
            .field("leaked", leaked)
            .line(line),
    )
}

struct Dedupe {
    matcher: Matcher,
    solver: Solver,
}

/// A puzzle that is both counts as leaked.
#[derive(Default)]
struct Dropped {
    duplicates: u64,
    leaked: u64,
}

impl Totals for Dropped {
    fn merge(&mut self, later: Self) {
        self.duplicates += later.duplicates;
        self.leaked += later.leaked;
    }
}

impl Job for Dedupe {
    type Column = Column;
    type Worker = Solving;
    type Totals = Dropped;

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        let matches = self.matcher.solve_and_find(worker, records, batch);
        for entry in records.entries() {
            match entry {
                Entry::Malformed(bad) => batch.push_malformed(bad, |_| Value::Empty),
                Entry::Puzzle(index) if matches.leak(index).is_some() => batch.totals.leaked += 1,
                Entry::Puzzle(index) if matches.duplicate(index).is_some() => {
                    batch.totals.duplicates += 1;
                }
                Entry::Puzzle(index) => {
                    let solution = batch.carried_solution(index);
                    batch.push(Row::new(index), |column| match column {
                        Column::Solution => solution.into(),
                        Column::Clues => records.puzzles()[index].clue_count().into(),
                    });
                }
            }
        }
    }
}
