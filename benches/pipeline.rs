//! Formatting rows, and the whole program from a file to CSV.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::internal::output::{Buffer, Field, Format, Selection, Table, Value, columns};
use ninefold::{Goal, Grid, Transform};

const SAMPLES: [(&str, &str); 3] = [
    ("easy", include_str!("../datasets/easy.txt")),
    ("minimal", include_str!("../datasets/minimal.txt")),
    ("hard", include_str!("../datasets/hard.txt")),
];

// The default columns of `solve`.
columns! {
    enum Column {
        Solution = "solution": Text,
        Clues = "clues": Integer,
        Propagated = "propagated": Integer,
        Guesses = "guesses": Integer,
        Depth = "depth": Integer,
    }
    default = [Line, Puzzle, Solution, Status, Clues, Propagated, Guesses, Depth, Note];
    board = Solution;
    formats = [Csv, Jsonl, Line, Grid];
}

/// The puzzles of `sample`, over and over, each in a new disguise.
fn puzzles(sample: &str, count: u64) -> Vec<Grid> {
    let grids: Vec<Grid> = sample.lines().filter_map(|line| line.parse().ok()).collect();
    let disguise = |(index, grid)| Transform::random(1, index).apply(grid);
    (0..count).zip(grids.iter().cycle()).map(disguise).collect()
}

fn formatting(criterion: &mut Criterion) {
    const ROWS: usize = 1024;
    let puzzles = puzzles(SAMPLES[0].1, ROWS as u64);
    let outcomes = ninefold::solve_all(&puzzles, Goal::Uniqueness);
    let clues: Vec<_> = puzzles.iter().map(Grid::clue_count).collect();
    let (puzzles, outcomes, clues) = (&puzzles[..], &outcomes[..], &clues[..]);
    let chosen = ["puzzle", "solution", "status"].map(String::from);
    let mut group = criterion.benchmark_group("format");
    group.throughput(Throughput::Elements(ROWS as u64));
    for (name, format, columns) in [
        ("csv", Format::Csv, &[][..]),
        ("csv, three columns", Format::Csv, &chosen),
        ("jsonl", Format::Jsonl, &[]),
        ("line", Format::Line, &[]),
        ("grid", Format::Grid, &[]),
    ] {
        let table = Table::new(format, &Selection { columns, ..Selection::default() }).unwrap();
        let mut out = Buffer::default();
        let mut write = || {
            out.clear();
            table.write_rows(
                &mut out,
                0..ROWS,
                #[inline(always)]
                move |row| {
                    #[inline(always)]
                    move |field| match field {
                        Field::Line => (1_000_000 + row).into(),
                        Field::Puzzle => (&puzzles[row]).into(),
                        Field::Status => Value::Name(outcomes[row].status().name()),
                        Field::Own(Column::Solution) => outcomes[row].solution().into(),
                        Field::Own(Column::Clues) => clues[row].into(),
                        Field::Own(Column::Propagated) => outcomes[row].propagated().into(),
                        Field::Own(Column::Guesses) => outcomes[row].guesses().into(),
                        Field::Own(Column::Depth) => outcomes[row].depth().into(),
                        _ => Value::Empty,
                    }
                },
            );
            black_box(out.as_bytes());
        };
        group.bench_function(name, |bencher| bencher.iter(&mut write));
    }
}

fn solve(input: impl AsRef<std::ffi::OsStr>, threads: usize) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.arg("solve").arg(input).args(["--quiet", "--threads", &threads.to_string()]);
    assert!(command.stdout(std::process::Stdio::null()).status().unwrap().success());
}

fn whole_program(criterion: &mut Criterion) {
    const PUZZLES: u64 = 250_000;
    let (folder, cores) = (tempfile::tempdir().unwrap(), rayon::current_num_threads());
    let mut group = criterion.benchmark_group("pipeline");
    group.sample_size(10).throughput(Throughput::Elements(1));
    let typed = puzzles(SAMPLES[1].1, 1)[0].to_string();
    group.bench_function("one typed puzzle", |bencher| bencher.iter(|| solve(&typed, cores)));

    group.throughput(Throughput::Elements(PUZZLES));
    for (name, sample) in SAMPLES {
        let path = folder.path().join(name);
        let lines: String = puzzles(sample, PUZZLES).iter().map(|it| format!("{it}\n")).collect();
        fs::write(&path, lines).unwrap();
        for (cores, threads) in [("one thread", 1), ("all cores", cores)] {
            let name = format!("{name}, {cores}");
            group.bench_function(name, |bencher| bencher.iter(|| solve(&path, threads)));
        }
    }
}

criterion_group!(benches, formatting, whole_program);
criterion_main!(benches);
