//! Canonical forms, duplicates, minimality and scoring.
//!
//! `cargo bench --bench audit -- ten-million` runs the long measure of time and memory instead.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{array, env, fs};

use criterion::{Criterion, Throughput, criterion_group};
use ninefold::internal::Random;
use ninefold::internal::engine::Sudoku;
use ninefold::{Cell, Equivalence, Goal, Grid, PuzzleSet, Score, Solver, Symmetry, Transform};
use ninefold::{Rule, Rules, Variant, VariantGenerator};

/// Too many for a branch predictor to learn.
const BATCH: usize = 20_000;

/// Endless disguises of the sample puzzles, each with its solution. A few `extra_clues` from
/// that solution make nearly all of them different puzzles.
fn puzzles(extra_clues: usize) -> impl Iterator<Item = (Grid, Grid)> {
    let lines = include_str!("../datasets/minimal.txt").lines();
    let samples: Vec<Grid> = lines.filter_map(|line| line.parse().ok()).collect();
    let (mut outcomes, mut random) = (Vec::new(), Random::new(1, 0));
    Solver::new().solve_batch(&samples, Goal::FirstSolution, &mut outcomes);
    samples.into_iter().zip(outcomes).cycle().map(move |(mut puzzle, outcome)| {
        let solution = outcome.solution().unwrap();
        for _ in 0..extra_clues {
            let cell = Cell::new(random.below(81)).unwrap();
            puzzle.set(cell, solution.get(cell));
        }
        let transform = Transform::draw(&mut random);
        (transform.apply(&puzzle), transform.apply(solution))
    })
}

fn batch(extra_clues: usize) -> (Vec<Grid>, Vec<Grid>) {
    puzzles(extra_clues).take(BATCH).unzip()
}

fn canon(criterion: &mut Criterion) {
    let pattern = |value: fn(u8, u8) -> u8| {
        vec![Grid::from_values(array::from_fn(|at| value(at as u8 / 9, at as u8 % 9))).unwrap()]
    };
    let (minimal, solved) = batch(0);
    let mut group = criterion.benchmark_group("canon");
    for (name, grids) in [
        ("minimal", minimal),
        ("solved", solved),
        ("empty", vec![Grid::EMPTY]),
        ("one-clue", pattern(|row, column| u8::from(row + column == 0))),
        ("diagonal", pattern(|row, column| if row == column { row + 1 } else { 0 })),
        ("regular-solved", pattern(|r, c| (r + c / 3) % 3 * 3 + (r / 3 + c) % 3 + 1)),
        ("equal-rows", pattern(|_, column| column + 1)),
        ("cyclic-rows", pattern(|row, column| (row + column) % 9 + 1)),
    ] {
        group.throughput(Throughput::Elements(grids.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| grids.iter().for_each(|grid| _ = black_box(grid.canonical())));
        });
    }
}

fn dedupe(criterion: &mut Criterion) {
    let (puzzles, _) = batch(3);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("dedupe");
    group.throughput(Throughput::Elements(BATCH as u64));
    for by in [Equivalence::Exact, Equivalence::Symmetry, Equivalence::Solution] {
        let dedupe = || PuzzleSet::new(by).insert_batch(&puzzles);
        let name = format!("{by:?}").to_lowercase();
        group.bench_function(&name, |bencher| bencher.iter(|| one_thread.install(dedupe)));
        group.bench_function(name + "-all-cores", |bencher| bencher.iter(dedupe));
    }
}

/// The keys of puzzles of other sizes and rules, and of their solutions.
fn keys(criterion: &mut Criterion) {
    let of_size = |size| VariantGenerator::new(Rules::new(size).unwrap(), 1);
    let diagonal = Rules::new(9).unwrap().with(Rule::Diagonal).unwrap();
    let mut group = criterion.benchmark_group("key");
    for (name, generator, count) in [
        ("4x4", of_size(4), 1000),
        ("6x6", of_size(6), 1000),
        ("diagonal", VariantGenerator::new(diagonal, 1), 300),
        ("jigsaw", of_size(9).jigsaw(true), 300),
        ("killer", of_size(9).killer(true), 300),
        ("16x16", of_size(16), 30),
    ] {
        let made = Vec::from_iter((0..).filter_map(|it| generator.attempt(it)).take(count));
        let solve =
            |(puzzle, solution): (Variant, _)| Variant::new(solution, puzzle.rules().clone());
        let solved = Vec::from_iter(made.iter().cloned().flat_map(solve));
        let puzzles = Vec::from_iter(made.into_iter().map(|it| it.0));
        group.throughput(Throughput::Elements(count as u64));
        for (name, all) in [(name.to_owned(), puzzles), (format!("{name}-solved"), solved)] {
            let key = |it| _ = black_box(Sudoku::key(it, Equivalence::Symmetry, None));
            group.bench_function(name, |bencher| bencher.iter(|| all.iter().for_each(key)));
        }
    }
}

fn checks(criterion: &mut Criterion) {
    let ((puzzles, solutions), mut solver) = (batch(0), Solver::new());
    let (puzzles, solutions) = (&puzzles[..1000], &solutions[..1000]);
    let mut group = criterion.benchmark_group("check");
    group.throughput(Throughput::Elements(1000));
    group.bench_function("minimal", |bencher| {
        bencher.iter(|| solver.spare_clues(puzzles, Symmetry::None));
    });
    group.bench_function("score", |bencher| {
        let right = |(puzzle, solution)| Score::new(puzzle, solution, None).blanks_right();
        bencher.iter(|| puzzles.iter().zip(solutions).map(right).sum::<usize>());
    });
}

/// Shows that each million takes as long as the first, and that all ten fit in a gigabyte.
fn ten_million() {
    let mut puzzles = puzzles(8).map(|(puzzle, _)| puzzle);
    let mut set = PuzzleSet::new(Equivalence::Symmetry);
    for millions in 1..=10 {
        let mut time = Duration::ZERO;
        while set.len() < millions * 1_000_000 {
            let batch: Vec<_> = puzzles.by_ref().take(BATCH).collect();
            let start = Instant::now();
            set.insert_batch(&batch);
            time += start.elapsed();
        }
        println!("million {millions:2}: {time:.0?}");
    }
    if let Some(bytes) = peak_memory() {
        println!("peak memory: {} MB", bytes / 1_000_000);
        assert!(bytes < 1_000_000_000);
    }
}

/// Only Linux tells it this way.
fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(1024 * kilobytes.parse::<u64>().ok()?)
}

criterion_group!(benches, canon, dedupe, keys, checks);

fn main() {
    if env::args().any(|argument| argument == "ten-million") { ten_million() } else { benches() }
}
