//! `ninefold canon`

use crate::Grid;
use crate::input::Records;
use crate::internal::output::columns;
use crate::pipeline::{Batch, Job, Row};

use crate::cli::{Exit, Needs, Options, Session, Summary};

/// Find the canonical form of each puzzle, which all its disguises share
///
/// That is the smallest string, with a blank before 1, that can be had by reordering bands, stacks,
/// rows and columns, transposing, and relabelling the digits. Any grid has one, solvable or not.
/// Of pencil marks, only the cells with one candidate count.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold canon puzzles.txt -o canonical.csv
  ninefold canon puzzles.txt -f line | sort")]
pub struct Args {
    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {
        Canonical = "canonical": Text,
        Clues = "clues": Integer,
    }
    default = [Line, Puzzle, Canonical, Note];
    board = Canonical;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    session.run(inputs, &Canon)?;
    session.finish(Summary::default())
}

struct Canon;

impl Job for Canon {
    type Column = Column;
    type Worker = Vec<Grid>;
    type Totals = ();

    fn worker(&self) -> Vec<Grid> {
        Vec::new()
    }

    fn run(&self, forms: &mut Vec<Grid>, records: &Records, batch: &mut Batch<'_, Self>) {
        let puzzles = records.puzzles();
        forms.clear();
        if batch.shows(Column::Canonical) {
            forms.extend(puzzles.iter().map(Grid::canonical));
        }
        batch.push_all(Row::new, |index, column| match column {
            Column::Canonical => forms.get(index).into(),
            Column::Clues => puzzles[index].clue_count().into(),
        });
    }
}
