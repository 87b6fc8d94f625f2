//! The time to rate a puzzle on one core, once it is known to be unique.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::{Difficulty, Grid, Level, Rater};

fn puzzles(text: &str) -> impl Iterator<Item = Grid> {
    text.lines().filter_map(|line| line.get(..81)?.parse().ok())
}

fn rating(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rate");
    group.sample_size(20);
    let mut measure = |name: &str, puzzles: &[Grid], ceiling| {
        let mut rater = Rater::new();
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for puzzle in puzzles {
                    black_box(rater.rate_unique(puzzle, Difficulty::MIN..=ceiling));
                }
            });
        });
    };

    // Random minimal puzzles if they are at hand; otherwise a few of each rating.
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/bench/typical.txt");
    let (name, all): (_, Vec<_>) = match fs::read_to_string(shared) {
        Ok(text) => ("typical", puzzles(&text).take(1000).collect()),
        Err(_) => ("assorted", puzzles(include_str!("../tests/library/rated.txt")).collect()),
    };
    measure(&format!("{name}/all"), &all, Difficulty::MAX);
    measure(&format!("{name}/all up to hard"), &all, *Level::Hard.range().end());
    measure(&format!("{name}/levels alone"), &all, *Level::Expert.range().end());
    let mut rater = Rater::new();
    for level in Level::ALL {
        let mut some = all.clone();
        some.retain(|puzzle| rater.rate_unique(puzzle, level.range()).is_some());
        measure(&format!("{name}/{level}"), &some, Difficulty::MAX);
    }
    group.finish();
}

/// The hardest puzzles, which only nested chains and trials tell apart.
fn hardest(criterion: &mut Criterion) {
    let all: Vec<_> = puzzles(include_str!("../datasets/hardest.txt")).take(8).collect();
    let (mut group, mut rater) = (criterion.benchmark_group("hardest"), Rater::new().nested());
    group.sample_size(10).throughput(Throughput::Elements(all.len() as u64));
    let mut measure = |name, run: fn(&mut Rater, &Grid) -> bool| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| all.iter().filter(|puzzle| run(&mut rater, puzzle)).count());
        });
    };
    measure("nested", |rater, puzzle| rater.rate(puzzle).is_ok());
    measure("trial depth", |rater, puzzle| rater.trial_depth(puzzle).is_ok());
    measure("backdoor", |rater, puzzle| rater.backdoor(puzzle).is_ok());
    group.finish();
}

criterion_group!(benches, rating, hardest);
criterion_main!(benches);
