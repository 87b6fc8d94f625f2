//! The time to make a puzzle on one core, without rating it for show.

use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::{Constraints, Difficulty, Generator, Grid, Level, Minimizer, Symmetry};

fn generate(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread starts");
    let mut group = criterion.benchmark_group("generate");
    group.sample_size(10);
    let mut measure = |name: &str, constraints: Constraints, count: usize| {
        let generator = Generator::new(&constraints, 1).expect("the constraints can be met");
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| generator.generate(count, Duration::MAX)));
        });
    };

    let new = Constraints::new;
    measure("minimal", new().minimal(true), 20_000);
    measure("rotate180", new().symmetry(Symmetry::Rotate180), 20_000);
    measure("30 to 35 clues", new().clues(30..=35), 20_000);
    for level in Level::ALL {
        measure(level.name(), new().level(level), 1000);
    }
    measure("21 clues", new().clues(21..=21), 100);
    measure("20 clues", new().clues(20..=20), 20);
    measure("rated 9 and up", new().rating(Difficulty::from_tenths(90)..=Difficulty::MAX), 10);
    group.finish();
}

fn minimize(criterion: &mut Criterion) {
    let lines = include_str!("../datasets/easy.txt").lines();
    let puzzles: Vec<Grid> = lines.filter_map(|line| line.parse().ok()).collect();
    let mut minimizer = Minimizer::new(1);
    let mut group = criterion.benchmark_group("minimize");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function("easy", |bencher| bencher.iter(|| minimizer.minimize(&puzzles)));
    group.finish();
}

criterion_group!(benches, generate, minimize);
criterion_main!(benches);
