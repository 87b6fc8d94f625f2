//! Solving alone: in batches on each back end, one by one, other sizes and rules, and counting.

use criterion::{Criterion, Throughput};
use ninefold::{Backend, Goal, Grid, Marking, Reader, Rules, Solver, Transform};
use ninefold::{VariantGenerator, VariantSolver};

/// `count` disguises of the puzzles of a bundled sample.
fn sample(name: &str, count: usize) -> Vec<Grid> {
    let reader =
        Reader::open(format!("{}/datasets/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let puzzles: Vec<_> = reader.map(|record| record.unwrap().puzzle().unwrap()).collect();
    let in_turn = puzzles.iter().cycle().take(count).zip(0..);
    in_turn.map(|(puzzle, index)| Transform::random(1, index).apply(puzzle)).collect()
}

fn solve(criterion: &mut Criterion) {
    for name in ["easy", "minimal", "hard", "hardest"] {
        let (puzzles, mut outcomes) = (sample(name, 4096), Vec::new());
        let mut group = criterion.benchmark_group(format!("solve/{name}"));
        group.sample_size(20).throughput(Throughput::Elements(puzzles.len() as u64));
        for backend in Backend::available() {
            let mut solver = Solver::with_backend(backend).unwrap();
            group.bench_function(backend.name(), |bencher| {
                bencher.iter(|| solver.solve_batch(&puzzles, Goal::Uniqueness, &mut outcomes));
            });
        }
        let (mut solver, mut in_turn) = (Solver::new(), puzzles.iter().cycle());
        group.throughput(Throughput::Elements(1)).bench_function("one by one", |bencher| {
            bencher.iter(|| in_turn.next().map(|puzzle| solver.solve(puzzle)));
        });
    }
}

fn constraints(criterion: &mut Criterion) {
    const COUNT: usize = 50;
    let mut group = criterion.benchmark_group("constraints");
    group.sample_size(10).throughput(Throughput::Elements(COUNT as u64));
    for marking in [Marking::Thermo, Marking::Arrow, Marking::Renban, Marking::Sandwich] {
        let generator = VariantGenerator::new(Rules::new(9).unwrap(), 1).with(marking);
        let made = (0..).filter_map(|attempt| Some(generator.attempt(attempt)?.0));
        let (puzzles, mut solver) = (Vec::from_iter(made.take(COUNT)), VariantSolver::new());
        group.bench_function(marking.name(), |bencher| {
            bencher.iter(|| solver.solve_batch(&puzzles))
        });
    }
}

/// Public collections, if they are at hand.
fn variants(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("variants");
    let files =
        ["variants/killer", "variants/killer_hard", "cases/slow_killer_16x16", "variants/25x25"];
    for name in files {
        let path = format!("{}/../shared/data/{name}.csv", env!("CARGO_MANIFEST_DIR"));
        let Ok(reader) = Reader::open(path) else { continue };
        let puzzles = Vec::from_iter(reader.map(|it| it.unwrap().variant().unwrap().clone()));
        let mut solver = VariantSolver::new();
        group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(|| solver.solve_batch(&puzzles)));
    }
}

/// The puzzles of a sample without their first clues.
fn without_clues(name: &str, count: usize, clues: usize) -> Vec<Grid> {
    let fewer = |puzzle: Grid| puzzle.to_string().replacen(char::is_numeric, ".", clues).parse();
    sample(name, count).into_iter().map(|puzzle| fewer(puzzle).unwrap()).collect()
}

fn several_solutions(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (mut group, mut solver) = (criterion.benchmark_group("several solutions"), Solver::new());
    let puzzles = without_clues("minimal", 4096, 1);
    let mut in_turn = puzzles.iter().cycle();
    group.bench_function("one by one", |bencher| {
        bencher.iter(|| in_turn.next().map(|puzzle| solver.solve(puzzle)));
    });
    let puzzles = without_clues("minimal", 20, 4);
    group.sample_size(10).bench_function("count", |bencher| {
        bencher.iter(|| pool.install(|| solver.count_batch(&puzzles, u64::MAX)));
    });
}

fn count(criterion: &mut Criterion) {
    const LIMIT: u64 = 1_000_000;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut solver = Solver::new();
    let mut group = criterion.benchmark_group("empty grid");
    group.sample_size(10).throughput(Throughput::Elements(LIMIT));
    group.bench_function("count", |bencher| {
        bencher.iter(|| pool.install(|| solver.count(&Grid::EMPTY, LIMIT)));
    });
    group.bench_function("list", |bencher| {
        bencher
            .iter(|| pool.install(|| solver.solutions(&Grid::EMPTY).take(LIMIT as usize).last()));
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    solve(&mut criterion);
    constraints(&mut criterion);
    variants(&mut criterion);
    several_solutions(&mut criterion);
    count(&mut criterion);
    criterion.final_summary();
}
