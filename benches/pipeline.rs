//! Formatting rows, and the whole program from a file to CSV.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::internal::ops::solve::Solve;
use ninefold::internal::ops::solved::Solved;
use ninefold::internal::output::{Format, Page, Writer};
use ninefold::internal::pipeline::Operation;
use ninefold::internal::rows::{Column, Selection};
use ninefold::{Goal, Grid, Transform};

const SAMPLES: [(&str, &str); 3] = [
    ("easy", include_str!("../datasets/easy.txt")),
    ("minimal", include_str!("../datasets/minimal.txt")),
    ("hard", include_str!("../datasets/hard.txt")),
];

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
    let (puzzles, outcomes) = (&puzzles[..], &outcomes[..]);
    let chosen = ["puzzle", "solution", "status"].map(String::from);
    let mut group = criterion.benchmark_group("format");
    group.throughput(Throughput::Elements(ROWS as u64));
    for (name, format, columns) in [
        ("csv", Format::Csv, &[][..]),
        ("csv, three columns", Format::Csv, &chosen),
        ("arrays", Format::Arrays, &[]),
        ("jsonl", Format::Jsonl, &[]),
        ("line", Format::Line, &[]),
        ("grid", Format::Grid, &[]),
    ] {
        let chosen = Selection { columns, ..Selection::default() }.resolve(&Solve::SCHEMA).unwrap();
        let (writer, mut page) = (Writer::new(format, &Solve::SCHEMA, chosen), Page::default());
        let mut write = || {
            page.clear();
            writer.write_all(
                &mut page,
                || Solve::SCHEMA.default,
                0..ROWS,
                #[inline(always)]
                move |row| {
                    let line = Column::Line.is(1_000_000 + row);
                    (line, Solved(&puzzles[row], &outcomes[row]), &puzzles[row])
                },
            );
            black_box(&page);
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
