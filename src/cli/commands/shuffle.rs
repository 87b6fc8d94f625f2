//! `ninefold shuffle`

use std::sync::atomic::{AtomicU64, Ordering};

use crate::Transform;
use crate::input::{Entry, Records};
use crate::internal::Random;
use crate::internal::output::{Value, columns};
use crate::pipeline::{Batch, Job, Row};

use crate::cli::{Exit, Needs, Options, Session, Summary, fresh_seed, grouped};

/// Make disguised copies of each puzzle, with its solution moved alike
///
/// A copy has its bands, stacks, rows and columns reordered, is perhaps transposed, and has its
/// digits relabelled. Its logic is that of the original.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold shuffle train.csv --copies 100 --seed 1 -o augmented.csv.zst
  ninefold shuffle puzzles.txt -f line")]
pub struct Args {
    /// How many copies to make of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    /// The same seed makes the same copies [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {
        Solution = "solution": Text,
        Number = "copy": Integer,
        Clues = "clues": Integer,
    }
    default = [Line, Puzzle];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let needs = Needs { solution_column: Some(Column::Solution), ..Needs::default() };
    let (mut session, inputs) = Session::open(&args.options, needs)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    if args.seed.is_none() {
        session.announce_seed(seed);
    }
    let job = Shuffle { seed, copies: args.copies, records_before: AtomicU64::new(0) };
    let copies = session.run(inputs, &job)?;
    let line = format!("copies: {}, from --seed {seed}", grouped(copies));
    session.finish(Summary::default().field("copies", copies).field("seed", seed).line(line))
}

struct Shuffle {
    seed: u64,
    copies: u64,
    records_before: AtomicU64,
}

impl Job for Shuffle {
    type Column = Column;
    type Worker = ();
    /// The copies made.
    type Totals = u64;

    fn worker(&self) {}

    fn run(&self, (): &mut (), records: &Records, batch: &mut Batch<'_, Self>) {
        // Each record has the stream of its place in the input, however that is cut into batches.
        let count = records.len() as u64;
        let first = batch.in_order(|| self.records_before.fetch_add(count, Ordering::Relaxed));
        for (stream, entry) in (first..).zip(records.entries()) {
            match entry {
                Entry::Puzzle(index) => self.copy(records, index, stream, batch),
                Entry::Malformed(bad) => batch.push_malformed(bad, |_| Value::Empty),
            }
        }
    }
}

impl Shuffle {
    fn copy(&self, records: &Records, index: usize, stream: u64, batch: &mut Batch<'_, Self>) {
        let (original, marks) = (&records.puzzles()[index], records.marks(index));
        let solution = batch.carried_solution(index);
        let mut random = Random::new(self.seed, stream);
        for number in 1..=self.copies {
            if batch.is_stopped() {
                return;
            }
            let transform = Transform::draw(&mut random);
            let puzzle = transform.apply(original);
            let marks = marks.map(|marks| transform.apply_to_candidates(marks));
            let solution = solution.map(|solution| transform.apply(solution));
            batch.push(Row::new(index).puzzle(&puzzle, marks.as_ref()), |column| match column {
                Column::Solution => solution.as_ref().into(),
                Column::Number => number.into(),
                Column::Clues => puzzle.clue_count().into(),
            });
            batch.totals += 1;
        }
    }
}
