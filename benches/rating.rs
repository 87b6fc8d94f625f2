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
    let mut rater = Rater::new();
    for level in Level::ALL {
        let mut some = all.clone();
        some.retain(|puzzle| rater.rate_unique(puzzle, level.range()).is_some());
        measure(&format!("{name}/{level}"), &some, Difficulty::MAX);
    }
    group.finish();
}

criterion_group!(benches, rating);
criterion_main!(benches);
