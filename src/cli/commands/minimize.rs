//! `ninefold minimize`

use crate::input::Records;
use crate::internal::output::{Value, columns};
use crate::pipeline::{Batch, Job, Row, Solving, note};
use crate::{Candidates, Goal, Grid, Minimizer, Solver, Symmetry};

use super::validate::symmetry_parser;
use crate::cli::{Exit, Needs, Options, Session, Summary, grouped};

/// Remove clues, in a random order, until each that is left is needed
///
/// The solution stays the same. A puzzle without a unique solution fails.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold minimize puzzles.txt -o minimal.csv
  ninefold minimize solutions.txt --symmetry rotate180 --seed 7 -f line")]
pub struct Args {
    /// Another seed removes the clues in another order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Remove symmetric groups of clues together, so that a symmetric pattern stays so
    #[arg(long, value_parser = symmetry_parser(), default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {
        Clues = "clues": Integer,
        Removed = "removed": Integer,
        Solution = "solution": Text,
    }
    default = [Line, Puzzle, Clues, Note];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    let removed = session.run(inputs, &Minimize { args, solver: session.solver() })?;
    let summary = Summary::default().field("seed", args.seed).field("removed", removed);
    session.finish(summary.line(format!("clues removed: {}", grouped(removed))))
}

struct Minimize<'a> {
    args: &'a Args,
    solver: Solver,
}

impl Job for Minimize<'_> {
    type Column = Column;
    type Worker = (Solving, Minimizer);
    /// The clues removed.
    type Totals = u64;

    fn worker(&self) -> Self::Worker {
        let minimizer = Minimizer::new(self.args.seed).symmetry(self.args.symmetry);
        (Solving::new(self.solver.clone()), minimizer.solver(self.solver.clone()))
    }

    fn run(&self, worker: &mut Self::Worker, records: &Records, batch: &mut Batch<Self>) {
        let (solving, minimizer) = worker;
        let (puzzles, outcomes) = (records.puzzles(), solving.solve(records, Goal::Uniqueness));
        batch.count_all(outcomes);
        let marks = minimizer.minimize_candidates(&records.candidates());
        let minimal: Vec<Option<Grid>> = match marks.is_empty() {
            true => minimizer.minimize(puzzles),
            false => marks.iter().map(|marks| marks.as_ref().map(Candidates::givens)).collect(),
        };
        let cause = |index: usize| note(&outcomes[index], &puzzles[index]);
        let removed =
            |index: usize| Some(puzzles[index].clue_count() - minimal[index]?.clue_count());
        for index in 0..puzzles.len() {
            match removed(index) {
                Some(clues) => batch.totals += clues as u64,
                None => batch.fail(index, cause(index)),
            }
        }
        batch.push_all(
            |index| {
                match &minimal[index] {
                    Some(puzzle) => {
                        Row::new(index).puzzle(puzzle, marks.get(index).and_then(Option::as_ref))
                    }
                    None => Row::new(index).note(cause(index)),
                }
                .status(outcomes[index].status())
            },
            |index, column| match (column, &minimal[index]) {
                (_, None) => Value::Empty,
                (Column::Clues, Some(puzzle)) => puzzle.clue_count().into(),
                (Column::Removed, _) => removed(index).into(),
                (Column::Solution, _) => outcomes[index].solution().into(),
            },
        );
    }
}
