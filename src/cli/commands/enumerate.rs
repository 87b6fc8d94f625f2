//! `ninefold enumerate`

use crate::input::{Entry, Records};
use crate::internal::output::{Value, columns};
use crate::pipeline::{Batch, Job, Row, Solving, note};
use crate::{Goal, Grid, Solutions, Solver, Status};

use super::count::Limit;
use crate::cli::{Exit, Needs, Options, Session};

/// List every solution of each puzzle
///
/// Solutions stream out in constant memory, in the same order on any CPU and any number of threads.
/// Only a malformed record fails: no solutions and a limit reached are results.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold enumerate puzzle.txt -f grid
  ninefold enumerate --limit 0 sparse.txt -o solutions.csv.zst")]
pub struct Args {
    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {
        Solution = "solution": Text,
    }
    default = [Line, Solution];
    board = Solution;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    let shows_causes = session.shows_note() || !session.format().has_columns();
    let job = Enumerate { solver: session.solver(), limit: args.limit, shows_causes };
    let totals = session.run(inputs, &job)?;
    session.finish(args.limit.summary(totals))
}

struct Enumerate {
    solver: Solver,
    limit: Limit,
    /// A record without a solution gets a row only if that can say why.
    shows_causes: bool,
}

impl Job for Enumerate {
    type Column = Column;
    /// One solver for the batch's verdicts, and one for the puzzles that have several solutions.
    type Worker = (Solving, Solver);
    /// The solutions, and the puzzles that have more than the limit.
    type Totals = (u64, u64);

    fn worker(&self) -> Self::Worker {
        (Solving::new(self.solver.clone()), self.solver.clone())
    }

    fn run(
        &self,
        (verdicts, solver): &mut Self::Worker,
        records: &Records,
        batch: &mut Batch<'_, Self>,
    ) {
        let outcomes = verdicts.solve(records, Goal::Uniqueness);
        batch.count_all(outcomes);
        for entry in records.entries() {
            let index = match entry {
                Entry::Puzzle(index) => index,
                Entry::Malformed(bad) => {
                    if self.shows_causes {
                        batch.push_malformed(bad, |_| Value::Empty);
                    }
                    continue;
                }
            };
            let (outcome, puzzle) = (&outcomes[index], &records.puzzles()[index]);
            let row = Row::new(index).status(outcome.status());
            if outcome.status() == Status::Multiple {
                let solutions = match records.marks(index) {
                    Some(marks) => solver.solutions(marks),
                    None => solver.solutions(puzzle),
                };
                if !self.list(solutions, row, batch) {
                    batch.totals.1 += 1;
                    batch.warn(index, self.limit);
                }
            } else if let Some(solution) = outcome.solution() {
                batch.totals.0 += 1;
                batch.push(row, |_| solution.into());
            } else {
                batch.warn(index, note(outcome, puzzle));
                if self.shows_causes {
                    batch.push(row.note(note(outcome, puzzle)), |_| Value::Empty);
                }
            }
        }
    }
}

impl Enumerate {
    /// Writes a row for each solution. Returns whether the limit let all of them through.
    fn list(
        &self,
        mut solutions: Solutions<'_>,
        row: Row<'_>,
        batch: &mut Batch<'_, Self>,
    ) -> bool {
        const AT_ONCE: u64 = 256;
        let (mut some, mut allowed) = (Vec::<Grid>::new(), self.limit.get());
        while allowed > 0 {
            some.clear();
            some.extend(solutions.by_ref().take(allowed.min(AT_ONCE) as usize));
            if some.is_empty() || batch.is_stopped() {
                return true;
            }
            batch.push_many(row, some.len(), |place, _| (&some[place]).into());
            batch.totals.0 += some.len() as u64;
            allowed -= some.len() as u64;
        }
        solutions.next().is_none()
    }
}
