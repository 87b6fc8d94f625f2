//! The pipeline, with operations that try its order and its limits.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use ninefold::internal::engine::Sudoku;
use ninefold::internal::input::{ReadOptions, Records, Source};
use ninefold::internal::output::{Destination, Format, Page, WriteError, Writer};
use ninefold::internal::pipeline::{Batch, Inputs, Operation, Pipeline, RunError, Sink, Tools};
use ninefold::internal::rows::Column::{Guesses, Line, Note, Puzzle};
use ninefold::internal::rows::{Row, Schema, Selection, Value};
use ninefold::{Goal, Grid, Solver, Transform};
use rayon::prelude::*;

const PUZZLE: &str =
    ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";

const SCHEMA: Schema =
    Schema { default: &[Line, Puzzle, Guesses, Note], extra: &[], board: Puzzle };

/// Defines an operation that collects line numbers, and may hold some state.
macro_rules! operation {
    ($Name:ident($State:ty), |$state:pat_param, $batch:ident| $body:block) => {
        struct $Name($State);

        impl Operation for $Name {
            const SCHEMA: Schema = SCHEMA;
            type Totals = Vec<u64>;

            fn run<P: Sudoku>(&self, _: &mut Tools<P>, $batch: &mut Batch<P>) -> Vec<u64> {
                let $state = &self.0;
                $body
            }
        }
    };
}

/// A sink made of a closure.
struct Writing<F>(F);

impl<F: FnMut(&[u8]) -> Result<(), WriteError> + Send> Sink for Writing<F> {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        self.0(page.text.as_bytes())
    }
}

fn csv_writer() -> Writer {
    Writer::new(Format::Csv, &SCHEMA, Selection::default().resolve(&SCHEMA).unwrap())
}

/// Runs `operation` on four threads over so many `puzzles`.
fn run(
    puzzles: usize,
    operation: &impl Operation<Totals = Vec<u64>>,
    write: impl FnMut(&[u8]) -> Result<(), WriteError> + Send,
) -> Result<Vec<u64>, RunError> {
    let source = Source::from_bytes(format!("{PUZZLE}\n").repeat(puzzles));
    let mut inputs = Inputs::open(vec![source], ReadOptions::default()).unwrap();
    let writer = csv_writer();
    let pipeline = Pipeline { is_parallel: true, ..Pipeline::new(&writer) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| pipeline.run(operation, &mut inputs, &mut Writing(write)))
}

/// Holds back the first batch, so that the others overtake it.
fn dawdle(records: &Records) {
    if records.lines().first() == Some(&1) {
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn rows_totals_and_the_serial_stage_keep_input_order() {
    operation!(Staging(Mutex<Vec<u64>>), |staged, batch| {
        let records = batch.records();
        dawdle(records);
        batch.in_order(|| staged.lock().unwrap().extend_from_slice(records.lines()));
        batch.push_all::<Self, _>(|_| ());
        records.lines().par_iter().copied().collect()
    });
    let (operation, mut text) = (Staging(Mutex::default()), Vec::new());
    let totals = run(20_000, &operation, |rows| {
        text.extend_from_slice(rows);
        Ok(())
    });
    let lines: Vec<u64> = (1..=20_000).collect();
    assert!(totals.unwrap() == lines && *operation.0.lock().unwrap() == lines);
    let rows: String = lines.iter().map(|line| format!("{line},{PUZZLE},,\n")).collect();
    assert!(text == rows.as_bytes());
}

#[test]
fn very_many_rows_for_one_record_stream_in_order() {
    const ROWS: u64 = 150_000;
    operation!(Flood(()), |(), batch| {
        let records = batch.records();
        dawdle(records);
        batch.each(|record, batch| {
            let numbers = if record.line % 100 == 0 { 0..ROWS } else { 0..0 };
            numbers.for_each(|n| batch.push(record, Guesses.is(record.line / 100 * ROWS + n)));
        });
        Vec::new()
    });
    let mut expected = ROWS..;
    let totals = run(200, &Flood(()), |rows| {
        assert!(rows.len() < 5 << 20);
        for row in str::from_utf8(rows).unwrap().lines() {
            assert_eq!(row.split(',').nth(2).unwrap().parse().ok(), expected.next());
        }
        Ok(())
    });
    assert!(totals.is_ok());
    assert_eq!(expected.start, 3 * ROWS);
}

#[test]
fn a_stalled_reader_stalls_the_workers() {
    const PUZZLES: usize = 100_000;
    operation!(Notes(AtomicUsize), |made, batch| {
        let records = batch.records();
        let note = ".".repeat(1000);
        batch.each(|record, batch| batch.push(record, Note.is(&note)));
        made.fetch_add(1000 * records.len(), Ordering::Relaxed);
        Vec::new()
    });
    let (operation, mut made_while_stalled) = (Notes(AtomicUsize::new(0)), None);
    let stall = || {
        thread::sleep(Duration::from_millis(300));
        operation.0.load(Ordering::Relaxed)
    };
    let totals = run(PUZZLES, &operation, |_| {
        made_while_stalled.get_or_insert_with(stall);
        Ok(())
    });
    assert!(totals.is_ok() && operation.0.into_inner() == 1000 * PUZZLES);
    assert!(made_while_stalled.unwrap() < 40 << 20, "{made_while_stalled:?}");
}

#[test]
fn a_panic_stops_all_workers_and_spares_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "earlier").unwrap();
    let mut output = Destination::create(&path, false, |_| ()).unwrap();
    operation!(Buggy(()), |(), batch| {
        let records = batch.records();
        assert!(!records.lines().contains(&500), "a bug in an operation");
        // The later batches wait here for the one that will never come.
        batch.in_order(|| ());
        batch.push_all::<Self, _>(|_| ());
        Vec::new()
    });
    let result = run(20_000, &Buggy(()), move |rows| output.write(rows));
    assert!(matches!(result, Err(RunError::Panic)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_direct_path_writes_what_the_csv_crate_does() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let grids: Vec<_> = (0..400).map(|index| Transform::random(2, index).apply(&puzzle)).collect();
    let notes =
        [Value::Empty, Value::Name("word"), Value::Text("a, \"b\"\nc"), Value::Name("a few words")];
    let row = |row: usize| {
        let puzzle = Some(&grids[row]).filter(|_| !row.is_multiple_of(7));
        let number = u64::MAX >> (row % 64);
        (Line.is(row), Puzzle.is(puzzle), Note.is(notes[row % notes.len()]), Guesses.is(number))
    };
    let mut ours = Page::default();
    csv_writer().write_all(&mut ours, || SCHEMA.default, 0..grids.len(), row);

    let mut theirs = csv::Writer::from_writer(Vec::new());
    for row in (0..grids.len()).map(row) {
        theirs.write_record(SCHEMA.default.iter().map(|&it| row.value(it).to_string())).unwrap();
    }
    assert_eq!(str::from_utf8(ours.text.as_bytes()), str::from_utf8(&theirs.into_inner().unwrap()));
}

#[test]
fn solve_all_gives_the_outcomes_of_one_batch() {
    let puzzles: Vec<Grid> =
        (0..300).map(|n| (".".repeat(n % 40) + &PUZZLE[n % 40..]).parse().unwrap()).collect();
    let mut expected = Vec::new();
    Solver::new().solve_batch(&puzzles, Goal::Uniqueness, &mut expected);
    for count in [0, 1, 33, 300] {
        assert_eq!(ninefold::solve_all(&puzzles[..count], Goal::Uniqueness), expected[..count]);
    }
}
