//! Counting and listing solutions.

use std::collections::HashSet;

use ninefold::internal::Random;
use ninefold::{Candidates, Grid, Solver};
use rayon::ThreadPoolBuilder;

use crate::solver::solvers;
use crate::{reference, samples};

#[test]
fn counts_and_lists_agree_with_the_reference() {
    let grids = samples::grids(6, 90);
    let all = |grid: &Grid| match reference::has_conflict(grid) {
        true => Vec::new(),
        false => reference::solutions(&Candidates::from(grid), usize::MAX),
    };
    let mut expected: Vec<_> = grids.iter().map(all).collect();
    expected.iter_mut().for_each(|solutions| solutions.sort());
    assert!(expected.iter().any(|solutions| solutions.len() > 500));
    for mut solver in solvers() {
        let counts = solver.count_batch(&grids, u64::MAX);
        for ((grid, count), expected) in grids.iter().zip(counts).zip(&expected) {
            assert_eq!((count.solutions(), count.is_complete()), (expected.len() as u64, true));
            let mut listed: Vec<_> = solver.solutions(grid).collect();
            listed.sort();
            assert_eq!(&listed, expected, "{grid}");
        }
    }
}

#[test]
fn a_count_is_complete_up_to_its_limit_exactly() {
    let grid = samples::partial_grid(&mut Random::new(7, 0), 27);
    let all = reference::solutions(&Candidates::from(&grid), usize::MAX).len() as u64;
    assert!(all > 2);
    for limit in [0, 1, all - 1, all, all + 1] {
        let count = Solver::new().count(&grid, limit);
        assert_eq!((count.solutions(), count.is_complete()), (all.min(limit), limit >= all));
    }
}

#[test]
fn large_counts_agree_with_the_solutions_that_are_listed() {
    let mut solver = Solver::new();
    let grids = (0..16).map(|stream| samples::partial_grid(&mut Random::new(3, stream), 23));
    let listed = grids.map(|grid| (grid, solver.solutions(&grid).take(150_000).count() as u64));
    let large = Vec::from_iter(listed.filter(|it| (5000..150_000).contains(&it.1)));
    assert!(large.len() >= 4 && large.iter().any(|it| it.1 > 70_000), "{large:?}");
    for (&(grid, all), mut solver) in
        large.iter().zip(solvers().collect::<Vec<_>>().into_iter().cycle())
    {
        for limit in [all - 1, all, u64::MAX] {
            let count = solver.count(&grid, limit);
            assert_eq!((count.solutions(), count.is_complete()), (all.min(limit), limit >= all));
        }
    }
    assert_eq!(solver.count(&Grid::EMPTY, 300_000).solutions(), 300_000);
}

#[test]
fn more_puzzles_than_tasks_are_all_counted() {
    let few = samples::grids(8, 30);
    let mut solver = Solver::new();
    let alone: Vec<_> = few.iter().map(|grid| solver.count(grid, 100)).collect();
    assert_eq!(solver.count_batch(&few.repeat(100), 100), alone.repeat(100));
}

#[test]
fn the_order_depends_on_neither_the_threads_nor_the_back_end() {
    let list = |solver: &mut Solver, threads| -> Vec<Grid> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solver.solutions(&Grid::EMPTY).take(40_000).collect())
    };
    let first = list(&mut Solver::new(), 1);
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), 40_000);
    assert!(first.iter().all(|grid| grid.solves(&Grid::EMPTY)));
    for (mut solver, threads) in solvers().zip(2..) {
        assert!(list(&mut solver, threads) == first, "{} on {threads} threads", solver.backend());
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_counts_match() {
    let lines = samples::shared_lines("counts/tdoku_test_puzzles.txt");
    let fields = |line: &String| {
        let fields: Vec<_> = line.split(':').collect();
        (fields[0].parse::<Grid>().unwrap(), fields[1].parse::<u64>().unwrap())
    };
    let (grids, published): (Vec<_>, Vec<_>) = lines.iter().map(fields).unzip();
    assert_eq!(grids.len(), 43);
    for mut solver in solvers() {
        let counts = solver.count_batch(&grids, u64::MAX);
        assert_eq!(counts.iter().map(|count| count.solutions()).collect::<Vec<_>>(), published);
    }
}
